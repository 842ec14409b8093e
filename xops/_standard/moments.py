"""Means and variances, with `axis` and `where` as in the other reductions."""

import math
from typing import Any

from .._backends import Backend
from .._call import Call, op
from .._shapes import slice_length
from .._types import Array, ArrayLike, Axes, DType, DTypeLike
from ._operands import array_and_axes, as_mask, masked, required_dtype
from ._precision import narrowed, widened


def _for_moments(call: Call, backend: Backend, x: Array, dtype: Any) -> tuple[Array, DType | None]:
    """The array to compute on, and the dtype to give the result if that is another."""
    if dtype is None:
        return widened(backend, x)
    dtype = required_dtype(call, backend, dtype)
    if backend.traits[x.dtype].kind == "c" and backend.traits[dtype].kind != "c":
        return x, dtype
    x = backend.cast(x, dtype) if backend.traits[dtype].is_inexact else x
    return widened(backend, x)[0], dtype


def _masked_mean(
    backend: Backend, x: Array, mask: Array, axis: Any, keepdims: bool, correction: float = 0
) -> Array:
    xp = backend.xp
    total = xp.sum(masked(backend, x, mask, 0), axis=axis, keepdims=keepdims)
    real = backend.dtypes[backend.traits[x.dtype].component.name]
    count = backend.cast(xp.count_nonzero(mask, axis=axis, keepdims=keepdims), real) - correction
    with backend.quiet():
        return total / xp.where(count > 0, count, math.nan)


@op
def mean(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """The arithmetic mean. Integers add up in the widest float, and give the default one."""
    backend, x, axis = array_and_axes(call, x, axis)
    if dtype is not None or backend.traits[x.dtype].kind not in "fc":
        x, dtype = _for_moments(call, backend, x, dtype)
    if where is None:
        result = backend.xp.mean(x, axis=axis, keepdims=keepdims)
    else:
        x, half = widened(backend, x)
        result = _masked_mean(backend, x, as_mask(call, backend, x, where), axis, keepdims)
        result = narrowed(backend, result, half)
    return result if dtype is None else narrowed(backend, result, dtype)


def _leaves_no_freedom(x: Array, axis: Any, correction: float) -> bool:
    length = slice_length(x, axis)
    return length is not None and length <= correction


def _spread(
    call: Call,
    x: Any,
    axis: Any,
    dtype: Any,
    correction: float,
    ddof: float,
    keepdims: bool,
    where: Any,
) -> Array:
    if ddof and correction:
        raise call.value_error("ddof is another name for correction, but both were given")
    correction = correction or ddof
    backend, x, axis = array_and_axes(call, x, axis)
    if dtype is not None or backend.traits[x.dtype].kind not in "fc":
        x, dtype = _for_moments(call, backend, x, dtype)
    xp = backend.xp
    if where is None and correction and _leaves_no_freedom(x, axis, correction):
        where = True  # that path gives the standard's NaN, where libraries follow NumPy's infinity
    if where is None:
        result = getattr(xp, call.name)(x, axis=axis, correction=correction, keepdims=keepdims)
    else:
        x, half = widened(backend, x)
        mask = as_mask(call, backend, x, where)
        deviations = xp.where(mask, x - _masked_mean(backend, x, mask, axis, True), 0)
        squares = xp.real(deviations * xp.conj(deviations))
        result = _masked_mean(backend, squares, mask, axis, keepdims, correction)
        result = narrowed(backend, xp.sqrt(result) if call.name == "std" else result, half)
    return result if dtype is None else narrowed(backend, result, dtype)


@op
def var(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    correction: float = 0.0,
    ddof: float = 0,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """The variance, over the count less `correction` (or `ddof`); NaN if that leaves nothing."""
    return _spread(call, x, axis, dtype, correction, ddof, keepdims, where)


@op
def std(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    correction: float = 0.0,
    ddof: float = 0,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """The standard deviation: the square root of `var`."""
    return _spread(call, x, axis, dtype, correction, ddof, keepdims, where)
