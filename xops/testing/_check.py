"""Checking that a function gives NumPy's answer on every backend."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import numpy as np

from .._backends import backend_of
from .._interop import backend_name, namespace
from .._trees import leaves
from ._autograd import varies
from ._compare import Comparison
from ._compilers import COMPILERS
from ._discovery import ALIASES, BACKENDS, Backend
from ._run import Findings, Plan, Run, changed_inputs
from ._subject import Subject

_Row = tuple[str, str, str]


class Verdict(NamedTuple):
    backend: str
    outcome: str
    message: str = ""
    aspects: tuple[tuple[str, str], ...] = ()
    """The outcome of each of the report's aspects that was checked."""


witnesses: list[list[Verdict]] = []
"""Every call of `check` appends its verdicts to each of these lists, for the pytest plugin."""

requests: list[set[str]] = [set(BACKENDS)]
"""A stack, whose top names the backends that the test runner was asked to run."""


def check(
    f: Callable[..., Any],
    /,
    *args: Any,
    backends: str | Iterable[str] | None = None,
    reference: Callable[..., Any] | None = None,
    grad: bool | Literal[1, 2] = False,
    vmap: bool = False,
    compile: bool | Literal["dynamic"] = False,
    dtypes: Any = None,
    rtol: float | None = None,
    atol: float | None = None,
) -> None:
    """Assert that ``f(*args)`` gives NumPy's result on every installed backend.

    It looks for differences in values, dtype and shape, and for errors, changed inputs, Dask arrays
    that are computed too early, and arrays made on the wrong device. The last check needs no GPU.

    Given a function from `xops.primitive`, or a `functools.partial` of one, it also compares each
    kernel with the body, and the derivative rule with finite differences.

    Parameters
    ----------
    f : callable
        The function to test. It returns arrays, alone or in tuples, lists, dicts and dataclasses.
    *args
        The arguments of `f`. NumPy arrays, also inside such containers, are copied to each backend,
        and there must be at least one. Everything else is passed as it is.
    backends : str or list of str, optional
        The backends to run on, such as "torch-cpu", or "torch" for all of a library's devices. By
        default, all that are installed. Under pytest, those that ``--xops-backend`` leaves out are
        not run.
    reference : callable, optional
        An independent implementation. It is called with the NumPy arguments, and its values must
        match those of `f`.
    grad : bool or 2, default False
        Whether to compare PyTorch's and JAX's gradients with finite differences, in double
        precision. With 2, second derivatives are compared too.
    vmap : bool, default False
        Whether to also run under `xops.vmap` on PyTorch and JAX. With `grad`, the gradient is
        checked there too.
    compile : bool or "dynamic", default False
        Whether to also run under ``torch.compile(fullgraph=True)`` and ``jax.jit``. With `grad`,
        the gradient is checked there too. With "dynamic", PyTorch must handle other sizes without
        compiling again.
    dtypes : dtype or list of dtypes, optional
        Check the values again with the floating inputs cast to each of these. If no input is
        floating, all are cast.
    rtol, atol : float, optional
        The relative and absolute tolerances, as in `xops.testing.assert_close`. By default they
        suit the dtype.

    Raises
    ------
    AssertionError
        If any check fails. The message has a table of what differs on each backend.
    TypeError
        If `f` or `reference` is not callable, or an array in `args` is not NumPy's.
    ValueError
        If `args` has no array, or no floating one for `grad`; if a named backend is unknown or
        unavailable; or if another option has an invalid value.

    See Also
    --------
    xops.testing.assert_close : Compares two results that you already have.

    Examples
    --------
    >>> from xops.testing import check
    >>> check(lambda x: xops.diff(x, axis=0), np.eye(3))
    """
    __tracebackhide__ = True
    subject, comparison = _subject(f, args), Comparison(rtol, atol)
    plan, selected = _plan(subject, reference, grad, vmap, compile), _selected(backends)
    can_transform = any(backend.library in COMPILERS for backend in selected)
    if (grad or compile or vmap) and not can_transform and requests[-1] == set(BACKENDS):
        message = "check: grad, vmap and compile do nothing without PyTorch or JAX"
        warnings.warn(message, stacklevel=2)

    errors: list[Exception] = []
    rows = _everywhere(subject, plan, comparison, selected, errors)
    for dtype in _dtypes(dtypes):
        values = Plan(0, False, False, reference)
        found = _everywhere(subject.in_dtype(dtype), values, comparison, selected, errors)
        rows += [(backend, aspect, f"in {dtype}, {detail}") for backend, aspect, detail in found]
    if rows:
        name = getattr(f, "__name__", "the function")
        cause = errors[0] if errors else None
        raise AssertionError(f"{name} is not portable\n{_table(rows)}") from cause


def _plan(subject: Subject, reference: Any, grad: Any, vmap: bool, compile: Any) -> Plan:
    if grad not in (0, 1, 2):
        raise ValueError(f"check: grad must be True, False or 2, got {grad!r}")
    if compile not in (False, True, "dynamic"):
        raise ValueError(f"check: compile must be True, False or 'dynamic', got {compile!r}")
    if reference is not None and not callable(reference):
        raise TypeError(f"check: reference must be a function, got {type(reference).__name__}")
    has_floats = any(map(varies, subject.inputs))
    if grad and not has_floats:
        raise ValueError("check: grad=True needs a floating array among the arguments, got none")
    has_rule = subject.primitive is not None and subject.primitive.rule is not None
    return Plan(int(grad) or int(has_rule and has_floats), compile, vmap, reference)


def _dtypes(dtypes: Any) -> list[np.dtype[Any]]:
    if dtypes is None:
        return []
    is_one = isinstance(dtypes, (str, type, np.dtype))
    return [np.dtype(dtype) for dtype in ([dtypes] if is_one else dtypes)]


def _everywhere(
    subject: Subject,
    plan: Plan,
    comparison: Comparison,
    selected: Sequence[Backend],
    errors: list[Exception],
) -> list[_Row]:
    __tracebackhide__ = True
    # NumPy gives the expected result even where it is not itself under test.
    tests_numpy = "numpy" in requests[-1]
    blamed = ["numpy"] if tests_numpy else [backend.name for backend in selected]
    with _failing_on(blamed):
        arrays = subject.copies(np, None)
        expected = subject(arrays)
    on_numpy = Run(subject, comparison, namespace(np), "cpu", errors).findings(plan, expected)
    if tests_numpy:
        on_numpy["values"] += changed_inputs(subject, arrays)
    elif on_numpy["values"]:  # NumPy's result is wrong, so there is nothing to compare with
        return [row for name in blamed for row in _witnessed(name, on_numpy)]
    rows = _witnessed("numpy", on_numpy) if tests_numpy else []
    if any(aspect == "kernel" for aspect, _ in on_numpy["values"]):
        return rows
    for backend in [backend for backend in selected if backend.library != "numpy"]:
        with backend.loaded() as (module, device):
            run = Run(subject, comparison, namespace(module), device, errors)
            if lacking := [x.dtype for x in subject.inputs if not hasattr(run.xp, x.dtype.name)]:
                _tell(Verdict(backend.name, "unsupported", f"it has no {lacking[0]}"))
            else:
                rows += _witnessed(backend.name, run.findings(plan, expected))
    return rows


def _tell(verdict: Verdict) -> None:
    for witness in witnesses:
        witness.append(verdict)


def _witnessed(backend: str, findings: Findings) -> list[_Row]:
    found = [difference for differences in findings.values() for difference in differences]
    message = "\n".join(f"{aspect}: {detail}" for aspect, detail in found)
    aspects = tuple([(name, "failed" if own else "passed") for name, own in findings.items()])
    _tell(Verdict(backend, "failed" if found else "passed", message, aspects))
    return [(backend, *difference) for difference in found]


@contextmanager
def _failing_on(backends: Iterable[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        for backend in backends:
            _tell(Verdict(backend, "failed", f"on NumPy, {type(error).__name__}: {error}"))
        raise


def _subject(f: Callable[..., Any], args: tuple[Any, ...]) -> Subject:
    if not callable(f):
        raise TypeError(f"check: f must be a function, got {type(f).__name__}")
    arrays = leaves(args, lambda x: backend_of(x) is not None)
    for x in arrays:
        if not isinstance(x, np.ndarray):
            raise TypeError(f"check: arrays must be NumPy's, got one of {backend_name(x)}")
    if not arrays:
        raise ValueError("check: the arguments must include a NumPy array, to copy to each backend")
    return Subject(f, args)


def _selected(backends: str | Iterable[str] | None) -> list[Backend]:
    if backends is None:
        wanted = [backend for name, backend in BACKENDS.items() if name in requests[-1]]
        return [backend for backend in wanted if not backend.why_unavailable]
    aliases, names = [backends] if isinstance(backends, str) else list(backends), set()
    if not aliases:
        raise ValueError("check: backends must name at least one backend, got none")
    for alias in aliases:
        if alias not in ALIASES:
            raise ValueError(f"check: backends takes names from {list(ALIASES)}, got {alias!r}")
        requested = requests[-1].intersection(ALIASES[alias])
        available = {name for name in requested if not BACKENDS[name].why_unavailable}
        if requested and not available:
            reason = BACKENDS[min(requested)].why_unavailable
            raise ValueError(f"check: backends names {alias}, but {reason}")
        names |= available
    return [backend for name, backend in BACKENDS.items() if name in names]


def _table(rows: Sequence[_Row]) -> str:
    rows = [("backend", "what", "how"), *rows]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(f"  {name:{first}}  {what:{second}}  {how}" for name, what, how in rows)
