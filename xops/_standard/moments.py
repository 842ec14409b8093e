"""Means and variances, with `axis` and `where` as in the other reductions."""

import math
from typing import Any

from .. import _primitives as prims
from .._args.arrays import as_constant
from .._backends import Backend
from .._call import Call, op
from .._primitives.precision import floating_dtype, working_dtype
from .._primitives.squares import Terms, as_divisor
from .._shapes import listed
from .._types import Array, ArrayLike, Axes, DType, DTypeLike
from ._operands import array_and_axes, as_mask, masked, required_dtype
from ._precision import narrowed


def _dtypes(call: Call, backend: Backend, x: Array, dtype: Any) -> tuple[Array, DType, DType]:
    """Return `x` rounded to `dtype`, the dtype to compute in, and the dtype of the result."""
    own = backend.traits[x.dtype]
    if dtype is not None:
        dtype = required_dtype(call, backend, dtype)
        wanted = backend.traits[dtype]
        if wanted.kind == "c" or (wanted.kind == "f" and own.kind != "c"):
            x = backend.cast(x, dtype)
    elif own.is_inexact:
        dtype = backend.dtypes[own.component.name]
    else:
        dtype = backend.default_dtype("real floating", backend.device(x))
    return x, working_dtype(backend, floating_dtype(backend, x)), dtype


def _masked_mean(backend: Backend, x: Array, mask: Array, axis: Any, keepdims: bool) -> Array:
    xp = backend.xp
    total = xp.sum(masked(backend, x, mask, 0), axis=axis, keepdims=keepdims)
    count = xp.count_nonzero(mask, axis=axis, keepdims=keepdims)
    return xp.where(count > 0, total / as_divisor(backend, count, total), math.nan)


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
    """Compute the arithmetic mean of `x` over `axis`, or by default over all axes.

    `dtype` is the dtype of the result, to which `x` is rounded first if it is a floating one.
    `where` is a mask that broadcasts to the shape of `x`, and selects the elements to include. The
    mean of no elements is NaN.

    Notes
    -----
    Integers are added in the widest floating dtype, and the result has the backend's default one.
    In float32 and narrower, xops keeps rounding errors from building up in long sums.
    """
    backend, x, axis = array_and_axes(call, x, axis)
    if dtype is None and where is None and backend.traits[x.dtype].is_inexact:
        return backend.xp.mean(x, axis=axis, keepdims=keepdims)
    x, working, dtype = _dtypes(call, backend, x, dtype)
    x = backend.cast(x, working)
    if where is None:
        result = backend.xp.mean(x, axis=axis, keepdims=keepdims)
    else:
        result = _masked_mean(backend, x, as_mask(call, backend, x, where), axis, keepdims)
    return narrowed(backend, result, dtype)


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
    backend, x, axis = array_and_axes(call, x, axis)
    x, working, dtype = _dtypes(call, backend, x, dtype)
    mask = None if where is None else as_mask(call, backend, x, where)
    terms = Terms(listed(axis, x.ndim), working, centred=True, rooted=call.name == "std")
    correction = as_constant(call, "correction", correction or ddof)
    return backend.cast(prims.variance(backend, x, mask, terms, correction, keepdims), dtype)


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
    """Compute the variance of `x` over `axis`, or by default over all axes.

    The sum of squared deviations is divided by the number of elements minus `correction`, which
    NumPy calls `ddof`. `dtype` is the dtype of the result, to which `x` is rounded first if it is a
    floating one. `where` is a mask that broadcasts to the shape of `x`, and selects the elements to
    include.

    Notes
    -----
    If no degrees of freedom are left, the result is NaN, not infinity. xops rescales where it must,
    so that squares neither overflow nor underflow. Integers are computed in the widest floating
    dtype, and the result has the backend's default one.
    """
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
    """Compute the standard deviation of `x` over `axis`, or by default over all axes.

    It is the square root of `var`, whose divisor is the number of elements minus `correction`,
    which NumPy calls `ddof`. `dtype` is the dtype of the result, to which `x` is rounded first if
    it is a floating one. `where` is a mask that broadcasts to the shape of `x`, and selects the
    elements to include.

    Notes
    -----
    If no degrees of freedom are left, the result is NaN, not infinity. xops rescales where it must,
    so that squares neither overflow nor underflow. Integers are treated as in `var`. The gradient
    for constant input is 0.
    """
    return _spread(call, x, axis, dtype, correction, ddof, keepdims, where)
