"""Plans for forwarded calls: all that can be decided without the values in the arrays.

A plan runs NumPy's function once on miniatures, to learn the result's dtype and memory order, and
whether it is a scalar. It can then run the op for any call of the same form.
"""

import warnings
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..._types import Array
from .._storage.array import Value, Weak, fresh, fresh_or_scalar
from .._storage.hosting import call_on_host
from .._storage.miniature import miniature, rehearsed, sketch, strides_like
from .._storage.refusal import refusal
from .._storage.scope import HOST, NUMERIC, Place, Unsupported
from .._storage.values import (
    PLAIN,
    detached,
    is_readable,
    mapped,
    natives,
    on_host,
    place_for,
    unshared,
)
from .errors import as_numpy_would, check_floating_point, is_checking
from .signatures import Signatures
from .sparing import MIXING, spared

_LONGEST_FORM = 16
_NEED_MANY_POINTS = ("corrcoef", "cov", "nanstd", "nanvar", "polyfit", "std", "var")
"""These would warn that a miniature has too few data points."""
_TOTALS = """
    cumprod cumsum cumulative_prod cumulative_sum nancumprod nancumsum nanprod nansum prod sum trace
    linalg.trace
"""


def form_of(arguments: Sequence[Any], operands: list[Value]) -> tuple[Any, ...] | None:
    """The form of these arguments as a hashable key, or None if it cannot be found quickly.

    The wrappers among the arguments are appended to `operands`.
    """
    form: list[Any] = []
    for x in arguments:
        kind = type(x)
        if isinstance(x, Value):
            operands.append(x)
            form.append((kind, sketch(x)))
        elif kind in PLAIN or isinstance(x, (type, np.dtype)):
            form.append((kind, x, x == 0 and repr(x)))  # the repr tells -0.0 from 0.0
        elif kind in (list, tuple) and len(x) <= _LONGEST_FORM and (inner := form_of(x, operands)):
            form.append((kind, inner))
        else:
            return None
    return tuple(form)


@dataclass(frozen=True)
class _Slot:
    """A placeholder for an operand in a template of arguments."""

    at: int


class Plan:
    """How to run calls of one form: the casts, the op's arguments and a model of the result."""

    def __init__(
        self, signatures: Signatures, given: dict[str, Any], rest: Any, data: list[str] | None
    ) -> None:
        """Plan a call from its named arguments, `given`, and its unnamed ones, `rest`.

        The arguments that `data` names are widened to the result's precision, as is `rest`. If
        `data` is None, nothing is widened.
        """
        operands: list[Value] = []
        widened: list[int] = []

        def slotted(tree: Any, is_data: bool) -> Any:
            start = len(operands)
            tree = mapped(lambda x: slot(x) if isinstance(x, Value) else x, tree)
            widened.extend(range(start, len(operands)) if is_data else ())
            return tree

        def slot(x: Value) -> _Slot:
            operands.append(x)
            return _Slot(len(operands) - 1)

        given = {name: slotted(x, name in (data or ())) for name, x in given.items()}
        rest = slotted(rest, data is not None)
        # Copy the containers, since the plan is cached and the caller may change its lists.
        rest, given = _filled((rest, given), list(map(_Slot, range(len(operands)))))
        self._original, self._find = signatures.original, signatures.find
        self._for_numpy = signatures.for_numpy(given, rest)
        args, options = _filled(self._for_numpy, list(map(miniature, operands)))
        self._path = signatures.path
        is_noisy = self._path in _NEED_MANY_POINTS
        with warnings.catch_warnings(action="ignore") if is_noisy else nullcontext():
            self._model = model = rehearsed(self._original, *args, **options)
        self._for_op = mapped(_as_python, signatures.for_op(given, rest))
        self._dtypes: list[np.dtype[Any] | None] = [None] * len(operands)
        result = getattr(model[0] if isinstance(model, (tuple, list)) else model, "dtype", None)
        for at in widened if result in NUMERIC else ():
            dtype = _widened(operands[at], result, is_alone=len(widened) == 1)
            self._dtypes[at] = None if dtype is None or dtype == operands[at].dtype else dtype
        self._is_integer_total = (
            self._path in _TOTALS.split()
            and all(x.dtype.kind in "iu" for x in operands)
            and result is not None
            and result.kind in "iu"
        )
        self._is_in_order = self._for_op == (list(map(_Slot, range(len(operands)))), {})
        """Whether the op takes just the operands, which is quicker than filling a template."""

    def run(self, operands: list[Value]) -> Any:
        place = place_for(operands)
        arrays = natives(operands, place, self._dtypes)
        try:
            if self._path in MIXING:
                result = spared(place, self._path, partial(self._computed, place), arrays)
            else:
                result = self._computed(place, *arrays)
        except (IndexError, RuntimeError, TypeError, ValueError) as error:
            raise self._as_numpys(error, operands, *_filled(self._for_op, arrays, place)) from None
        if is_checking():
            check_floating_point(self._original, *_filled(self._for_numpy, operands))
        if self._is_integer_total:
            self._check_total_fits(place, result, operands)
        return _finished(place, result, self._model, arrays)

    def _computed(self, place: Place, *arrays: Array) -> Any:
        args: Any = map(place.backend.untraced, arrays)
        if self._is_in_order:
            return self._find(place.xp)(*args)
        args, options = _filled(self._for_op, list(args), place)
        return self._find(place.xp)(*args, **options)

    def _check_total_fits(self, place: Place, total: Array, operands: list[Value]) -> None:
        """Refuse an integer total that overflowed because the device lacks NumPy's 64 bits."""
        dtype = place.numpy_dtypes[total.dtype]
        if dtype == getattr(self._model, "dtype", dtype) or not all(map(is_readable, operands)):
            return
        args, options = _filled(self._for_numpy, [on_host(x, "a total") for x in operands])
        if not np.array_equal(self._original(*args, **options), place.backend.to_numpy(total)):
            problem = (
                f"the result of {self._path} does not fit {dtype}, the device's widest integer"
            )
            raise refusal(problem, "convert to floats first or, on JAX, enable x64")

    def _as_numpys(self, error: Exception, operands: list[Value], args: Any, options: Any) -> Any:
        """The error that NumPy raises for these values, since code may catch it by class."""
        if all(map(is_readable, operands)):
            args, options = _filled(self._for_numpy, list(map(detached, operands)))
            try:
                call_on_host(self._original, args, options)
            except Exception as numpys:
                return numpys
            return Unsupported("the backend raised this error: " + str(error).partition("\n")[0])
        if isinstance(error, (IndexError, ValueError)):
            return error
        return as_numpy_would(error, self._find(HOST.xp), *args, **options)


def _filled(template: Any, arrays: Sequence[Any], place: Place | None = None) -> Any:
    """Put `arrays` into a template's slots. Given a place, also convert dtypes to its own."""

    def fill(x: Any) -> Any:
        if type(x) is _Slot:
            return arrays[x.at]
        if type(x) is list or type(x) is tuple:
            return type(x)(map(fill, x))
        if type(x) is dict:
            return {key: fill(item) for key, item in x.items()}
        return place.dtype(x) if place is not None and isinstance(x, np.dtype) else x

    args, options = template
    return list(map(fill, args)), options and fill(options)


def _as_python(x: Any) -> Any:
    return x.item() if isinstance(x, np.generic) else x


def _widened(x: Value, result: Any, is_alone: bool) -> np.dtype[Any] | None:
    """The dtype to cast an operand to for a result of dtype `result`, or None to leave it."""
    if result.kind in "iu" and is_alone and x.dtype.kind != "b":
        return None
    if result.kind == "c" and x.dtype.kind != "c":
        result = np.finfo(result).dtype
    is_weak = type(x) is Weak and result.kind == "f"
    return result if is_weak or np.can_cast(x.dtype, result) else None


def _finished(place: Place, result: Any, model: Any, others: list[Array]) -> Any:
    """Wrap an op's result, with the dtype, memory order and container type of `model`.

    A result that shares memory with one of `others` is copied.
    """
    if isinstance(result, (tuple, list)):
        fits = isinstance(model, (tuple, list)) and len(model) == len(result)
        models = model if fits else [None] * len(result)
        parts = [_finished(place, *pair, others) for pair in zip(result, models, strict=True)]
        kind = type(model if fits else result)
        return getattr(kind, "_make", kind)(parts)
    if not hasattr(result, "dtype"):
        return result
    own, dtype = place.numpy_dtypes[result.dtype], getattr(model, "dtype", None)
    if (
        dtype is not own
        and dtype in NUMERIC
        and dtype != own
        and (own.kind != "c" or dtype.kind == "c")
    ):
        result = place.backend.cast(result, place.dtype(dtype))
    result = unshared(place, result, others)
    others.append(result)
    if isinstance(model, np.ndarray) and model.ndim == result.ndim:
        return fresh(place, result, strides_like(model, result.shape))
    return fresh_or_scalar(place, result)
