"""Reductions and scans. A reduction takes one axis, several or None, and a mask as `where`."""

from typing import Any

from .._args import as_array
from .._backends import Backend
from .._call import Call, op
from .._shapes import element_count
from .._types import Array, ArrayLike, Axes, DTypeLike
from ._operands import (
    array_and_axes,
    as_mask,
    beside,
    flattened_if_none,
    masked,
    optional_dtype,
    required_dtype,
)


def _initial(call: Call, backend: Backend, x: Array, initial: ArrayLike) -> Array:
    """`initial` as a 0-d array in the dtype of `x`."""
    if isinstance(initial, (int, float, complex)):
        return backend.xp.asarray(initial, dtype=x.dtype, device=backend.device(x))
    initial = beside(call, x, "initial", initial)
    if initial.ndim:
        raise call.value_error(f"initial must be a scalar, got shape {tuple(initial.shape)}")
    return backend.cast(initial, x.dtype)


def _total(
    call: Call, x: Any, axis: Any, dtype: Any, keepdims: bool, initial: Any, where: Any
) -> Array:
    backend, x, axis = array_and_axes(call, x, axis)
    xp = backend.xp
    if where is not None:
        x = masked(backend, x, as_mask(call, backend, x, where), 0 if call.name == "sum" else 1)
    if dtype is not None:
        dtype = required_dtype(call, backend, dtype)
    result = getattr(xp, call.name)(x, axis=axis, dtype=dtype, keepdims=keepdims)
    if initial is None:
        return result
    combine = xp.add if call.name == "sum" else xp.multiply
    return combine(result, _initial(call, backend, result, initial))


@op
def sum(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Add up the elements of `x` over `axis`, or by default over all axes.

    `initial` is a scalar that is added to each sum. `where` is a mask that broadcasts to the shape
    of `x`, and selects the elements to include. Unless `dtype` is given, narrow integers widen to
    the default integer's width, and keep their signedness.

    Notes
    -----
    In float32 and narrower, xops keeps rounding errors from building up in long sums. On PyTorch,
    unsigned integers add up in uint64, and ``axis=()`` reduces no axis.
    """
    return _total(call, x, axis, dtype, keepdims, initial, where)


@op
def prod(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Multiply the elements of `x` over `axis`, or by default over all axes.

    `initial` is a scalar that multiplies each product. `where` is a mask that broadcasts to the
    shape of `x`, and selects the elements to include. Narrow integers widen as in `sum`.

    Notes
    -----
    Half precision is multiplied in float32. On PyTorch, unsigned integers multiply in uint64, and
    ``axis=()`` reduces no axis.
    """
    return _total(call, x, axis, dtype, keepdims, initial, where)


def _extreme(call: Call, x: Any, axis: Any, keepdims: bool, initial: Any, where: Any) -> Array:
    backend, x, axis = array_and_axes(call, x, axis)
    xp = backend.xp
    reduce = getattr(xp, call.name)
    if initial is None:
        if where is not None:
            raise call.value_error("`where` needs `initial`, since the mask may select no element")
        return reduce(x, axis=axis, keepdims=keepdims)
    initial = _initial(call, backend, x, initial)
    if element_count(x) == 0:
        return xp.where(xp.any(x, axis=axis, keepdims=keepdims), initial, initial)
    if where is not None:
        x = xp.where(as_mask(call, backend, x, where), x, initial)
    combine = xp.maximum if call.name == "max" else xp.minimum
    return combine(reduce(x, axis=axis, keepdims=keepdims), initial)


@op
def max(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Find the greatest element of `x` over `axis`, or by default over all axes.

    A NaN among the elements gives NaN. `initial` is a scalar that counts as one more element, which
    allows empty input. `where` is a mask that broadcasts to the shape of `x`, and selects the
    elements to include. It needs `initial`.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits, and ``axis=()`` reduces no axis.

    Examples
    --------
    >>> xops.numpy.max([[1, 4], [3, 2]], axis=0)
    array([3, 4])
    """
    return _extreme(call, x, axis, keepdims, initial, where)


@op
def min(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Find the least element of `x` over `axis`, or by default over all axes.

    A NaN among the elements gives NaN. `initial` is a scalar that counts as one more element, which
    allows empty input. `where` is a mask that broadcasts to the shape of `x`, and selects the
    elements to include. It needs `initial`.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits, and ``axis=()`` reduces no axis.

    Examples
    --------
    >>> xops.numpy.min([[1, 4], [3, 2]], axis=0)
    array([1, 2])
    """
    return _extreme(call, x, axis, keepdims, initial, where)


def _truth(call: Call, x: Any, axis: Any, keepdims: bool, where: Any) -> Array:
    backend, x, axis = array_and_axes(call, x, axis)
    if where is not None:
        x = masked(backend, x, as_mask(call, backend, x, where), call.name == "all")
    return getattr(backend.xp, call.name)(x, axis=axis, keepdims=keepdims)


@op
def all(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """Test whether every element of `x` is true, or nonzero, over `axis` or over all axes.

    `where` is a mask that broadcasts to the shape of `x`, and selects the elements to include.
    """
    return _truth(call, x, axis, keepdims, where)


@op
def any(
    call: Call,
    x: ArrayLike,
    /,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    where: ArrayLike | None = None,
) -> Array:
    """Test whether some element of `x` is true, or nonzero, over `axis` or over all axes.

    `where` is a mask that broadcasts to the shape of `x`, and selects the elements to include.
    """
    return _truth(call, x, axis, keepdims, where)


@op
def count_nonzero(
    call: Call, x: ArrayLike, /, axis: Axes | None = None, *, keepdims: bool = False
) -> Array:
    """Count the elements of `x` that are true, or nonzero, over `axis` or over all axes.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits, and ``axis=()`` reduces no axis.
    """
    return _truth(call, x, axis, keepdims, None)


def _scan(call: Call, x: Any, axis: Any, dtype: Any, include_initial: bool) -> Array:
    backend, x = as_array(call, "x", x)
    if axis is None and x.ndim > 1:
        raise call.value_error(f"axis must be given for an array of shape {tuple(x.shape)}")
    x, axis = flattened_if_none(call, backend, x, axis if x.ndim else None)
    scan, dtype = getattr(backend.xp, call.name), optional_dtype(call, backend, dtype)
    return scan(x, axis=axis, dtype=dtype, include_initial=include_initial)


@op
def cumulative_sum(
    call: Call,
    x: ArrayLike,
    /,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    *,
    include_initial: bool = False,
) -> Array:
    """Compute the running sum of `x` along `axis`, which may be omitted only for a vector.

    With `include_initial`, the result starts with a 0 and is one element longer.

    Notes
    -----
    In float32 and narrower, xops keeps rounding errors from building up in long sums. On PyTorch,
    unsigned integers add up in uint64.
    """
    return _scan(call, x, axis, dtype, include_initial)


@op
def cumulative_prod(
    call: Call,
    x: ArrayLike,
    /,
    axis: int | None = None,
    dtype: DTypeLike | None = None,
    *,
    include_initial: bool = False,
) -> Array:
    """Compute the running product of `x` along `axis`, which may be omitted only for a vector.

    With `include_initial`, the result starts with a 1 and is one element longer.

    Notes
    -----
    Half precision is multiplied in float32. On PyTorch, unsigned integers multiply in uint64. On
    JAX, narrow integers widen as they do in `prod`.
    """
    return _scan(call, x, axis, dtype, include_initial)
