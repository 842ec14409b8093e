from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_arrays, as_axes, as_axis, as_flag
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import has_empty_slices
from ..._types import Array, ArrayLike, Axes
from .._slices import check_not_empty, reduced_shape
from .operands import as_initial, as_mask


@op
def nanmin(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """Find the least of `initial` and the elements that `where` selects, passing over NaN.

    A slice of nothing but NaN gives NaN. An empty slice, or `where`, needs `initial`. Complex
    numbers are ordered by real part first.

    Examples
    --------
    >>> xops.nanmin([[3, np.nan], [2, np.nan]], axis=0)
    array([ 2., nan])
    """
    return _reduce(call, a, axis, keepdims, initial, where, largest=False)


@op
def nanmax(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    *,
    keepdims: bool = False,
    initial: ArrayLike | None = None,
    where: ArrayLike | None = None,
) -> Array:
    """As `nanmin`, for the greatest.

    Examples
    --------
    >>> xops.nanmax([[3, np.nan], [2, np.nan]], axis=0, initial=0)
    array([3., 0.])
    """
    return _reduce(call, a, axis, keepdims, initial, where, largest=True)


@op
def nanargmin(
    call: Call, a: ArrayLike, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """Find the first index of the least element, passing over NaN. With no axis, it is flat.

    A slice of nothing but NaN raises, and the check waits for a GPU. Under tracing it gives 0.

    On Dask, the input is read twice.

    Examples
    --------
    >>> xops.nanargmin([[np.nan, 4], [2, 3]], axis=1)
    array([1, 0])
    """
    return _locate(call, a, axis, keepdims, largest=False)


@op
def nanargmax(
    call: Call, a: ArrayLike, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """As `nanargmin`, for the greatest. Its check also waits for a GPU.

    On Dask, the input is read twice.

    Examples
    --------
    >>> xops.nanargmax([[np.nan, -np.inf], [3, 3]], axis=1)
    array([1, 0])
    """
    return _locate(call, a, axis, keepdims, largest=True)


def _reduce(
    call: Call, a: Any, axis: Any, keepdims: Any, initial: Any, where: Any, largest: bool
) -> Array:
    backend, (a, where) = as_arrays(call, a=a, where=where)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    xp, mask = backend.xp, as_mask(call, backend, where, a)
    if initial is None:
        if mask is not None:
            raise call.value_error("where needs initial, since a mask may leave nothing")
        check_not_empty(call, a, axes)
        return _extreme(backend, a, axes, keepdims, largest)
    initial = as_initial(call, backend, initial, a, a.dtype)
    candidates = [xp.broadcast_to(initial, reduced_shape(a, axes, keepdims))]
    if not has_empty_slices(a, axes):
        a = a if mask is None else xp.where(mask, a, initial)
        candidates.append(_extreme(backend, a, axes, keepdims, largest))
    return _extreme(backend, xp.stack(candidates), (0,), False, largest)


def _locate(call: Call, a: Any, axis: Any, keepdims: Any, largest: bool) -> Array:
    backend, a = as_array(call, "a", a)
    axis = None if axis is None else as_axis(call, axis, a.ndim)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    check_not_empty(call, a, axes)
    xp, traits, a = backend.xp, backend.traits[a.dtype], backend.detach(a)
    if not traits.is_inexact:
        a = backend.cast(a, xp.int8) if traits.kind == "b" else a
        return (xp.argmax if largest else xp.argmin)(a, axis=axis, keepdims=keepdims)
    problem = "a must have an element that is not NaN in each slice"
    return prims.nan_position(
        backend, a, axis, keepdims, largest, lambda: call.value_error(problem)
    )


def _extreme(
    backend: Backend, a: Array, axes: tuple[int, ...], keepdims: bool, largest: bool
) -> Array:
    xp, kind = backend.xp, backend.traits[a.dtype].kind
    if kind == "b":
        return (xp.any if largest else xp.all)(a, axis=axes, keepdims=keepdims)
    if kind in "iu":
        return (xp.max if largest else xp.min)(a, axis=axes, keepdims=keepdims)
    return prims.nan_extreme(backend, a, axes, keepdims, largest)
