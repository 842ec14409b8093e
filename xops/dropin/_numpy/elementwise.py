"""Calling a ufunc on wrappers.

`apply_plainly` is a fast path for the most common call. `apply` handles the general one: it asks
NumPy which dtypes to compute in, casts the operands, runs the loop, and honours `out`, `where` and
`order`.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ..._dtypes import PYTHON_TYPES
from ..._types import Array, DType
from .._storage.array import Scalar, Value, Weak, fresh, fresh_or_scalar, ndarray, read
from .._storage.miniature import is_in_c_order, miniature, rehearsed, strides_like
from .._storage.scope import HOST, NUMERIC, NotNumeric, Place, Unsupported
from .._storage.values import PLAIN, arrays_in, as_value, natives, place_for, unshared
from .._storage.writing import assign, ready_for_write, store
from .errors import as_numpy_would, check_floating_point, is_checking
from .loops import COMPARISONS, Loop, loop_for, may_pass_through
from .sparing import spared

_BOOL = np.dtype(bool)
# For these, the namespace adds only argument checks, which a wrapper's data always passes. So the
# fast path calls the backend's function directly.
_ONLY_CHECKED = COMPARISONS | {"add", "subtract", "multiply", "divide", "negative", "sin", "cos"}
_ONLY_CHECKED |= {"tan", "exp", "log", "sqrt"}


def apply_plainly(ufunc: np.ufunc, args: tuple[Any, ...]) -> Value | None:
    """Call a ufunc on floats of one place and dtype, in C order. Return None for other calls."""
    inputs, place, dtype, has_number = [], None, None, False
    for x in args:
        kind = type(x)
        if kind is ndarray or kind is Scalar:
            buffer = x._buffer
            if x._layout is None and x._lens is None and buffer.strides is None:
                x = buffer.data
            elif is_in_c_order(x):
                x = read(x)
            else:
                return None
            if place is None:
                place, dtype = buffer.place, x.dtype
            elif buffer.place is not place or x.dtype != dtype:
                return None
        elif kind is float or kind is int:
            has_number = True
        else:
            return None
        inputs.append(x)
    if place is None or (plain := _plain_loop(ufunc, place, dtype, len(args))) is None:
        return None
    if is_checking() or (place is HOST and place_for(arrays_in(args)) is not HOST):
        return None
    loop, rounded = plain
    if has_number:
        inputs = [rounded(x) if type(x) is float or type(x) is int else x for x in inputs]
    try:
        if place.backend.watcher(inputs):
            pairs = zip(args, inputs, strict=True)
            inputs = [x._buffer.for_backward(y) if isinstance(x, Value) else y for x, y in pairs]
            return fresh_or_scalar(place, spared(place, ufunc.__name__, loop, inputs))
        return fresh_or_scalar(place, loop(*inputs))
    except (RuntimeError, TypeError):
        return None  # `apply` repeats the call, and raises the right error


@cache
def _plain_loop(ufunc: np.ufunc, place: Place, own: DType, count: int) -> tuple[Loop, Any] | None:
    """The loop for the fast path, and a function that rounds a Python number to its dtype.

    The result is None unless the ufunc takes floats of dtype `own` without a cast.
    """
    name, dtype = ufunc.__name__, place.numpy_dtypes[own]
    if dtype.kind != "f" or ufunc.nin != count or ufunc.nout > 1 or may_pass_through(name):
        return None
    if not {f"{dtype.char * count}->{result}" for result in (dtype.char, "?")} & set(ufunc.types):
        return None
    rounded = float if dtype.char == "d" else lambda x: dtype.type(x).item()
    if place is HOST and not ufunc.signature and name != "floor_divide":
        return ufunc, rounded
    is_direct = name in _ONLY_CHECKED and place.backend.transforms.differentiates
    return getattr(place.backend.xp, name) if is_direct else loop_for(place, name, dtype), rounded


def apply(
    ufunc: np.ufunc,
    /,
    *args: Any,
    out: Any = None,
    where: Any = True,
    dtype: Any = None,
    casting: str = "same_kind",
    order: str = "K",
    subok: bool = True,
    **options: Any,
) -> Any:
    """Call a ufunc with any of NumPy's options, or raise `Unsupported`."""
    inputs, outs = args[: ufunc.nin], args[ufunc.nin :] or out
    if outs is None and PLAIN.issuperset(map(type, args)) and type(where) is bool:
        given = {} if dtype is None else {"dtype": dtype}
        return ufunc(*args, casting=casting, **given, **options)
    if len(inputs) < ufunc.nin or set(options) - ({"axis"} if ufunc is np.vecdot else set()):
        raise Unsupported("xops does not support this combination of arguments")
    operands = [x if isinstance(x, Value) or type(x) in PLAIN else as_value(x) for x in inputs]
    targets = _targets(ufunc, outs)
    dtypes = _resolved(ufunc, operands, targets, dtype, casting)
    mask = None if where is True else as_value(where, _BOOL)
    arrays = [x for x in (*operands, mask, *targets) if isinstance(x, Value)]
    place = place_for(arrays)
    results = _computed(ufunc, place, operands, dtypes, mask, options)
    check_floating_point(ufunc, operands, options if mask is None else {"where": mask, "out": None})

    if outs is None and mask is None and len(results) == 1 and results[0].ndim < 2:
        return fresh_or_scalar(place, results[0])
    model = None
    if order != "K" or not all(map(is_in_c_order, arrays)):
        models = [miniature(x) if isinstance(x, Value) else x for x in operands]
        model = rehearsed(ufunc, *models, order=order, **options)
        model = model[0] if isinstance(model, tuple) else model
    finished = [
        _finished(place, result, target, mask, model)
        for result, target in zip(results, targets, strict=True)
    ]
    if outs is not None:
        given_outs = outs if isinstance(outs, tuple) else (outs,)
        finished[: len(given_outs)] = [
            new if old is None else old if old is not ... else fresh(place, read(new))
            for old, new in zip(given_outs, finished, strict=False)
        ]
    return finished[0] if ufunc.nout == 1 else tuple(finished)


def _targets(ufunc: np.ufunc, outs: Any) -> list[Any]:
    """One wrapper or None for each output, from the argument `out`."""
    if outs is None or outs is ...:
        return [None] * ufunc.nout
    given = list(outs) if isinstance(outs, tuple) else [outs]
    if any(isinstance(x, (Scalar, np.generic, int, float, list)) for x in given):
        raise TypeError("return arrays must be of ArrayType")
    return [None if x is None else as_value(x) for x in given] + [None] * (ufunc.nout - len(given))


def promoting_as(x: Any) -> Any:
    """How `x` takes part in promotion: as its dtype, or as a Python type if it is weak."""
    kind = type(x)
    if kind is Weak:
        return float
    if kind is ndarray or kind is Scalar or isinstance(x, np.generic):
        return x.dtype
    if kind not in PYTHON_TYPES:
        raise NotNumeric(f"the argument {x!r} is not a number")
    return _BOOL if kind is bool else kind


def _resolved(
    ufunc: np.ufunc, operands: Sequence[Any], targets: Sequence[Any], dtype: Any, casting: Any
) -> tuple[np.dtype[Any], ...]:
    """The dtypes of the inputs and outputs of the loop that NumPy would choose."""
    kinds = (*map(promoting_as, operands), *[x if x is None else x.dtype for x in targets])
    if dtype is None:
        return ufunc.resolve_dtypes(kinds, casting=casting)
    if np.dtype(dtype) not in NUMERIC:
        raise Unsupported(f"xops does not support the dtype {np.dtype(dtype)}")
    signature = (*[None] * ufunc.nin, *[np.dtype(dtype)] * ufunc.nout)
    return ufunc.resolve_dtypes(kinds, signature=signature, casting=casting)


def _computed(
    ufunc: np.ufunc,
    place: Place,
    operands: Sequence[Any],
    dtypes: Sequence[np.dtype[Any]],
    mask: Value | None,
    options: dict[str, Any],
) -> list[Array]:
    """Cast the operands and run the loop. Return a backend's array for each output."""
    name = ufunc.__name__
    arrays = [x for x in operands if isinstance(x, Value)] or [as_value(operands[0], dtypes[0])]
    is_exact = name in COMPARISONS and all(x.dtype.kind in "iu" for x in arrays)
    is_exact = is_exact and dtypes[0].kind != "c"
    positions = [at for at, x in enumerate(operands) if isinstance(x, Value)] or [0]
    cast = natives(arrays, place, [None if is_exact else dtypes[at] for at in positions])
    inputs = [
        cast[positions.index(at)] if at in positions else _number(x, dtypes[at], is_exact)
        for at, x in enumerate(operands)
    ]
    if mask is not None:  # replace the excluded elements, which could put NaN in the gradient
        (chosen,) = natives([mask], place, [_BOOL])
        for at in positions:
            inputs[at] = place.xp.where(chosen, inputs[at], place.xp.ones_like(inputs[at]))
    if is_exact and len(arrays) == 1:
        inputs = _within_range(place, inputs, positions[0], arrays[0].dtype)
    loop = loop_for(place, name, dtypes[0])
    try:
        found = spared(place, name, partial(loop, **options), inputs)
    except (RuntimeError, TypeError) as error:
        raise as_numpy_would(error, getattr(HOST.xp, name), *inputs, **options) from None
    if may_pass_through(name):
        found = unshared(place, found, cast)
    results = list(found) if ufunc.nout > 1 else [found]
    for at, dtype in enumerate(dtypes[ufunc.nin :]):
        if place.numpy_dtypes[results[at].dtype] != dtype:
            results[at] = place.backend.cast(results[at], place.dtype(dtype))
    return results


def _within_range(place: Place, inputs: list[Any], at: int, dtype: np.dtype[Any]) -> list[Any]:
    """Rewrite a comparison with a Python integer that does not fit the array's dtype.

    Every element then compares in the same way, so ones are compared with 2 if the integer is too
    large, and with 0 if it is too small.
    """
    number, limits = inputs[1 - at], np.iinfo(dtype)
    if type(number) is not int or limits.min <= number <= limits.max:
        return inputs
    return [place.xp.ones_like(inputs[at]), 2 * (number > 0)][:: 1 - 2 * at]


def _number(x: Any, dtype: np.dtype[Any], is_exact: bool) -> Any:
    """A scalar as the Python number that the loop would see."""
    if is_exact:
        return x.item() if isinstance(x, np.generic) else x
    return x if type(x) is float and dtype.char == "d" else dtype.type(x).item()


def _finished(
    place: Place, result: Array, target: Value | None, mask: Value | None, model: Any
) -> Value:
    """Wrap one result, or write it into `target` wherever `mask` is true."""
    if target is None:
        return fresh_or_scalar(place, result, strides_like(model, result.shape))
    value = fresh(place, result)
    if np.broadcast_shapes(value.shape, target.shape) != target.shape:
        raise ValueError(
            f"non-broadcastable output operand with shape {target.shape} doesn't match the "
            f"broadcast shape {value.shape}"
        )
    if mask is not None:
        operands = natives([mask, value, target], place, [_BOOL, target.dtype, None])
        value = fresh(place, place.xp.where(*operands))
    if value.dtype == target.dtype and ready_for_write(target, [value])[0] is place:
        store(target, read(value), is_fresh=True)
    else:
        assign(target, value)
    return target
