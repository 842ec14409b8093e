"""The bodies of `median`, `quantile`, `percentile` and their forms that skip NaN."""

import math
from typing import Any

from ... import _primitives as prims
from ..._args import as_array, as_axes, as_flag, check_kind
from ..._backends import Backend
from ..._call import Call
from ..._primitives.blending import interpolated
from ..._primitives.mapping import Reduction
from ..._primitives.moments import count_true
from ..._primitives.precision import floating_dtype, index_dtype
from ..._shapes import has_empty_slices, is_array, with_axes_kept
from ..._types import Array, ArrayLike
from .._slices import aligned_weights, as_weights, nans, reduced_shape, slice_size
from .levels import arrays_and_levels
from .methods import as_method, bracket, halfway
from .weighted import weighted_quantiles

_WEIGHTED_METHODS = ("inverted_cdf", "averaged_inverted_cdf")


def median_of(call: Call, a: ArrayLike, axis: Any, keepdims: bool, *, skip_nan: bool) -> Array:
    backend, a = as_array(call, "a", a)
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    dtype = floating_dtype(backend, a)
    if has_empty_slices(a, axes):
        return nans(backend, reduced_shape(a, axes, keepdims), dtype, a)
    skip_nan = skip_nan and backend.traits[a.dtype].is_inexact
    count = _count(backend, a, axes, skip_nan)
    last = backend.xp.maximum(count - 1, 0) if is_array(count) else count - 1
    ends = [_as_ranks(backend, a, axes, rank) for rank in (last // 2, count // 2)]
    low, high = _select(backend, a, axes, ends, last, skip_nan)
    result = backend.cast(halfway(backend, low, high), dtype)[0, ...]
    return with_axes_kept(result, axes, a.ndim) if keepdims else result


def quantiles_of(
    call: Call,
    a: ArrayLike,
    q: ArrayLike,
    axis: Any,
    method_name: str,
    keepdims: bool,
    weights: ArrayLike | None,
    *,
    whole: int,
    skip_nan: bool,
) -> Array:
    method = as_method(call, method_name)
    backend, (a, weights), levels = arrays_and_levels(
        call, q, whole, method.jumps, a=a, weights=weights
    )
    check_kind(call, "a", backend, a, "biuf")
    axes, keepdims = as_axes(call, axis, a.ndim), as_flag(call, "keepdims", keepdims)
    if weights is not None:
        if method_name not in _WEIGHTED_METHODS:
            raise call.value_error(
                f"with weights, method must be one of {_WEIGHTED_METHODS}, got {method_name!r}"
            )
        weights = as_weights(call, "weights", backend, weights)
        a, weights = aligned_weights(call, backend, a, weights, axes)
    shape, dtype = (*levels.shape, *reduced_shape(a, axes, keepdims)), floating_dtype(backend, a)
    if has_empty_slices(a, axes):
        return nans(backend, shape, dtype, a)

    def between(low: Array, high: Array, fraction: Array) -> Array:
        return backend.cast(interpolated(backend, low, high, fraction), dtype)

    if weights is not None:
        result = weighted_quantiles(
            call, backend, a, weights, levels, axes, averaged=method.interpolates, skip_nan=skip_nan
        )
    else:
        count = _count(backend, a, axes, skip_nan)
        lower, upper, fraction = bracket(backend, a, method, levels, count, a.ndim - len(axes))
        if method.interpolates:
            low, high = _select(backend, a, axes, [lower, upper], count - 1, skip_nan)
            result = prims.reduce_pieces(backend, between, [low, high, fraction], Reduction(()))
        else:
            (result,) = _select(backend, a, axes, [lower], count - 1, skip_nan)
    return backend.xp.reshape(backend.cast(result, dtype) if method.interpolates else result, shape)


def _count(backend: Backend, a: Array, axes: tuple[int, ...], skip_nan: bool) -> int | Array:
    """The number of elements in each slice, not counting NaNs that are skipped."""
    if skip_nan and backend.traits[a.dtype].is_inexact:
        return count_true(backend, a == a, axes)
    return slice_size(backend, a, axes)


def _as_ranks(backend: Backend, a: Array, axes: tuple[int, ...], rank: int | Array) -> Array:
    """One rank, or one for each slice, laid out for `order_statistics`."""
    if is_array(rank):
        return backend.xp.expand_dims(rank, axis=0)
    shape = (1,) * (1 + a.ndim - len(axes))
    return backend.xp.full(shape, rank, dtype=index_dtype(backend, a), device=backend.device(a))


def _select(
    backend: Backend,
    a: Array,
    axes: tuple[int, ...],
    groups: list[Array],
    last: int | Array,
    skip_nan: bool,
) -> list[Array]:
    """The elements at each group of ranks. All the groups have the same length.

    Unless NaN is skipped, the first group is set to NaN in slices that hold one. NaN sorts last, so
    the element of rank `last` shows which those are.
    """
    xp, size = backend.xp, groups[0].shape[0]
    spoils = not skip_nan and backend.traits[a.dtype].is_inexact
    ranks = xp.concat([*groups, _as_ranks(backend, a, axes, last)] if spoils else groups)
    found = prims.order_statistics(backend, a, ranks, axes)
    first, *rest = [found[size * group : size * (group + 1), ...] for group in range(len(groups))]
    return [xp.where(xp.isnan(found[-1:, ...]), math.nan, first) if spoils else first, *rest]
