from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axes, as_axis, as_flag
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.mapping import Reduction
from ..._primitives.precision import without_half, working_dtype
from ..._types import Array, ArrayLike, Axes, DType, DTypeLike
from .operands import as_initial, as_mask, as_result_dtype, filled, in_play


@op
def nansum(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Add `initial` and the elements that `where` selects, counting NaN as 0.

    Without `dtype`, narrow integers widen as they do in `sum`.

    Examples
    --------
    >>> xops.nansum([[1, np.nan], [2, 4]], axis=0)
    array([3., 4.])
    """
    return _total(call, a, axis, dtype, keepdims, initial, where, identity=0)


@op
def nanprod(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    dtype: DTypeLike | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Multiply `initial` and the elements that `where` selects, counting NaN as 1.

    Examples
    --------
    >>> xops.nanprod([[3, np.nan], [2, 4]], axis=0)
    array([6., 4.])
    """
    return _total(call, a, axis, dtype, keepdims, initial, where, identity=1)


@op
def nancumsum(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Take running sums, counting NaN as 0. With no axis, `a` is flattened.

    Examples
    --------
    >>> xops.nancumsum([1, np.nan, 2])
    array([1., 1., 3.])
    """
    return _running_total(call, a, axis, dtype, identity=0)


@op
def nancumprod(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Take running products, counting NaN as 1. With no axis, `a` is flattened.

    Examples
    --------
    >>> xops.nancumprod([3, np.nan, 2])
    array([3., 3., 6.])
    """
    return _running_total(call, a, axis, dtype, identity=1)


def _total(
    call: Call,
    a: Any,
    axis: Any,
    dtype: Any,
    keepdims: Any,
    initial: Any,
    where: Any,
    identity: int,
) -> Array:
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    xp, mask = backend.xp, as_mask(call, backend, where, a)
    dtype = as_result_dtype(call, backend, dtype, a)
    dtype = _result_dtype(backend, a, dtype)
    reduce, merge = (xp.sum, "add") if identity == 0 else (xp.prod, "multiply")

    def total(a: Array, mask: Array | None) -> Array:
        return reduce(_terms(backend, a, mask, dtype, identity), axis=axes, keepdims=keepdims)

    # One piece's product could overflow where another's is zero.
    is_ordered = identity == 1 and dtype is not None and backend.traits[dtype].is_inexact
    how = Reduction(axes, keepdims, merge, whole=axes if is_ordered else ())
    if identity == 0 and mask is None and backend.traits[a.dtype].is_inexact and a.dtype == dtype:
        result = prims.nan_total(backend, a, axes, keepdims, working_dtype(backend, dtype), False)
    else:
        result = prims.reduce_pieces(backend, total, [a, mask], how)
    dtype = result.dtype if dtype is None else dtype
    if initial is not None:
        initial = as_initial(call, backend, initial, a, dtype)
        result = getattr(xp, merge)(result, backend.cast(initial, result.dtype))
    return backend.cast(result, dtype)


def _running_total(call: Call, a: Any, axis: Any, dtype: Any, identity: int) -> Array:
    backend, a = as_array(call, "a", a)
    xp = backend.xp
    if axis is None or a.ndim == 0:
        a = xp.reshape(a, (-1,))
    axis = 0 if axis is None else as_axis(call, axis, a.ndim)
    dtype = _result_dtype(backend, a, as_result_dtype(call, backend, dtype, a))
    terms = _terms(backend, a, None, dtype, identity)
    result = (xp.cumulative_sum if identity == 0 else xp.cumulative_prod)(terms, axis=axis)
    return result if dtype is None else backend.cast(result, dtype)


def _result_dtype(backend: Backend, a: Array, dtype: DType | None) -> DType | None:
    """None stands for whatever integers widen to."""
    return a.dtype if dtype is None and backend.traits[a.dtype].is_inexact else dtype


def _terms(
    backend: Backend, a: Array, mask: Array | None, dtype: DType | None, identity: int
) -> Array:
    """What to accumulate."""
    a = filled(backend, a, in_play(backend, a, mask), identity)
    if dtype is not None:
        a = backend.cast(a, dtype)
    if backend.traits[a.dtype].kind == "b":
        a = backend.cast(a, backend.xp.int8)
    return without_half(backend, a)
