"""Checking that a function gives NumPy's answer on every backend."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from .._backends import backend_of
from .._helpers import backend_name, namespace, to_numpy
from .._trees import leaves
from .._types import Array, Device, Namespace
from ._autograd import AUTOGRADS, Autograd, varies
from ._compare import Comparison, Difference
from ._compilers import COMPILERS
from ._discovery import ALIASES, BACKENDS, Backend
from ._gradients import GradientCheck
from ._subject import Subject

_MESSAGE_LENGTH = 200


class Verdict(NamedTuple):
    backend: str
    outcome: str
    message: str = ""


witnesses: list[list[Verdict]] = []
"""Each of these lists is told what every call of `check` finds."""

requests: list[set[str]] = [set(BACKENDS)]
"""The last of these names the backends that the test runner was asked to run."""


def check(
    f: Callable[..., Any],
    /,
    *args: Any,
    backends: str | Iterable[str] | None = None,
    grad: bool = False,
    compile: bool = False,
    rtol: float | None = None,
    atol: float | None = None,
) -> None:
    """Assert that ``f(*args)`` gives NumPy's result on every installed backend.

    The `AssertionError` has a table of what differs: values, dtype, shape, an error, a changed
    input, or an array made on the wrong device, which is found without a GPU.

    Parameters
    ----------
    f : callable
        It returns arrays, alone or in tuples, lists and dicts.
    *args
        NumPy arrays, also inside tuples, lists and dicts, are copied to each backend. The rest is
        passed as it is.
    backends : str or list of str, optional
        Names such as "torch-cpu", or "torch" for all of a library's devices. Under pytest, those
        that ``--xops-backend`` leaves out are not run.
    grad : bool
        Also compare PyTorch's and JAX's gradients with finite differences, in double precision.
    compile : bool
        Also run under ``torch.compile(fullgraph=True)`` and ``jax.jit``; with `grad`, the gradient
        too.
    rtol, atol : float, optional
        As in `assert_close`.

    Examples
    --------
    >>> from xops.testing import check
    >>> check(lambda x: xops.diff(x, axis=0), np.eye(3))
    """
    __tracebackhide__ = True
    subject, comparison = _subject(f, args), Comparison(rtol, atol)
    if grad and not any(map(varies, subject.inputs)):
        raise ValueError("check: grad=True needs a floating array among the arguments, got none")
    selected = _selected(backends)
    can_transform = any(backend.library in COMPILERS for backend in selected)
    if (grad or compile) and not can_transform and requests[-1] == set(BACKENDS):
        warnings.warn("check: grad and compile do nothing without PyTorch or JAX", stacklevel=2)

    # NumPy gives the expected result even where it is not itself under test.
    tests_numpy = "numpy" in requests[-1]
    with _failing_on(["numpy"] if tests_numpy else [backend.name for backend in selected]):
        arrays = subject.copies(np, None)
        expected = subject(arrays)
    rows = _witnessed("numpy", list(_changed_inputs(subject, arrays))) if tests_numpy else []
    errors: list[Exception] = []
    for backend in selected:
        if backend.library != "numpy":
            with backend.loaded() as (module, device):
                run = _Run(subject, expected, comparison, namespace(module), device, errors)
                if lacking := [
                    x.dtype for x in subject.inputs if not hasattr(run.xp, x.dtype.name)
                ]:
                    _tell(Verdict(backend.name, "unsupported", f"it has no {lacking[0]}"))
                else:
                    rows += _witnessed(backend.name, run.differences(grad, compile))
    if rows:
        name = getattr(f, "__name__", "the function")
        cause = errors[0] if errors else None
        raise AssertionError(f"{name} is not portable\n{_table(rows)}") from cause


def _tell(verdict: Verdict) -> None:
    for witness in witnesses:
        witness.append(verdict)


def _witnessed(backend: str, found: list[Difference]) -> list[tuple[str, str, str]]:
    message = "\n".join(f"{aspect}: {detail}" for aspect, detail in found)
    _tell(Verdict(backend, "failed" if found else "passed", message))
    return [(backend, *difference) for difference in found]


@contextmanager
def _failing_on(backends: Iterable[str]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        for backend in backends:
            _tell(Verdict(backend, "failed", f"on NumPy, {type(error).__name__}: {error}"))
        raise


class _Run:
    """The checks on one backend."""

    def __init__(
        self,
        subject: Subject,
        expected: Any,
        comparison: Comparison,
        xp: Namespace,
        device: Device,
        errors: list[Exception],
    ) -> None:
        self.subject, self.expected, self.errors = subject, expected, errors
        self.xp, self.device, self.library = xp, device, backend_name(xp)
        self.comparison = replace(comparison, place=(self.library, device))

    def differences(self, grad: bool, compile: bool) -> list[Difference]:
        found = self._attempt("error", self._eager())
        if found:
            return found  # the other checks would only repeat it
        found = self._attempt("device", self._on_another_device())
        if self.library not in AUTOGRADS:
            return found
        transformed = self._attempt("gradient", self._slopes(compile=False)) if grad else []
        if compile:
            transformed += self._attempt("compile", self._compiled())
        if grad and compile and not transformed:
            transformed = self._attempt("compile", self._slopes(compile=True))
        return found + transformed

    def _attempt(self, aspect: str, differences: Iterator[Difference]) -> list[Difference]:
        try:
            return list(differences)
        except Exception as error:
            self.errors.append(error)
            message = str(error).strip().partition("\n")[0][:_MESSAGE_LENGTH]
            return [Difference(aspect, f"{type(error).__name__}: {message}")]

    def _eager(self) -> Iterator[Difference]:
        arrays = self.subject.copies(self.xp, self.device)
        yield from self.comparison.differences(self.subject(arrays), self.expected)
        yield from _changed_inputs(self.subject, arrays)

    def _on_another_device(self) -> Iterator[Difference]:
        if self.library == "torch" and self.device.type == "cpu":
            from ._devices import wrong_device

            if problem := wrong_device(self.subject):
                yield Difference("device", f"simulated: {problem}")
        elif self.library == "array_api_strict":
            other = self.xp.__array_namespace_info__().devices()[1]
            result = self.subject(self.subject.copies(self.xp, other))
            comparison = replace(self.comparison, place=(self.library, other))
            yield from comparison.differences(result, self.expected)

    def _compiled(self) -> Iterator[Difference]:
        result = COMPILERS[self.library](self.subject)(self.subject.copies(self.xp, self.device))
        for aspect, detail in self.comparison.differences(result, self.expected):
            yield Difference("compile", f"{aspect}: {detail}")

    def _slopes(self, *, compile: bool) -> Iterator[Difference]:
        inputs = self.subject.inputs
        # PyTorch compiles a backward pass with its function, and JAX the gradient as a function.
        jit = compile and self.library == "jax"
        function = COMPILERS[self.library](self.subject) if compile and not jit else self.subject
        autograd = Autograd(function, inputs, self.xp, self.device, jit=jit)
        floats = {f"array {n}": x for n, x in enumerate(inputs, 1) if varies(x)}
        point = [x.astype(np.result_type(x, np.float64)) for x in floats.values()]
        for slope in GradientCheck(autograd, point).wrong_slopes():
            detail = slope.describe(list(floats))
            yield (
                Difference("compile", f"gradient: {detail}")
                if compile
                else Difference("gradient", detail)
            )


def _subject(f: Callable[..., Any], args: tuple[Any, ...]) -> Subject:
    if not callable(f):
        raise TypeError(f"check: f must be a function, got {type(f).__name__}")
    arrays = leaves(args, lambda x: backend_of(x) is not None)
    for x in arrays:
        if not isinstance(x, np.ndarray):
            raise TypeError(f"check: arrays must be NumPy's, got one of {backend_name(x)}")
    if not arrays:
        raise ValueError("check: the arguments must include a NumPy array, to carry the backend")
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


def _changed_inputs(subject: Subject, arrays: Sequence[Array]) -> Iterator[Difference]:
    for position, (before, after) in enumerate(zip(subject.inputs, arrays, strict=True), 1):
        if not np.array_equal(to_numpy(after), before, equal_nan=True):
            yield Difference("input", f"array {position} was changed")


def _table(rows: Sequence[tuple[str, str, str]]) -> str:
    rows = [("backend", "what", "how"), *rows]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(f"  {name:{first}}  {what:{second}}  {how}" for name, what, how in rows)
