"""Updates and totals by index."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .._dtypes import Traits
from .._shapes import element_count
from .._types import Array, DType
from .associative import scan
from .backend import Backend
from .precision import widest
from .primitive import primitive
from .sorting import argsort, searchsorted

_ON_NUMBERS = {"sum": "add", "prod": "multiply", "min": "minimum", "max": "maximum"}
_ON_BOOLS = {"sum": "logical_or", "prod": "logical_and", "min": "logical_and", "max": "logical_or"}


@primitive
def scatter(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    """A new array in which slice `indices[i]` of `x`, along axis 0, is combined with `values[i]`.

    The indices are 1-d, of the index dtype and in range. The values have the dtype of `x` and one
    slice for each index. `reduce` is "set" (the last wins), "sum", "prod", "min" or "max".
    """
    xp = backend.xp
    if element_count(values) == 0:
        return xp.asarray(x, copy=True)
    if backend.traits[x.dtype].is_half and reduce in ("sum", "prod"):
        wide, values = backend.cast(x, xp.float32), backend.cast(values, xp.float32)
        return backend.cast(scatter(backend, wide, indices, values, reduce), x.dtype)

    order = argsort(backend, indices, 0)
    indices, values = xp.take(indices, order), xp.take(values, order, axis=0)
    slots = xp.arange(x.shape[0], dtype=indices.dtype, device=backend.device(indices))
    run_ends = xp.clip(searchsorted(backend, indices, slots, "right") - 1, min=0)
    touched = _as_column(backend, xp.take(indices, run_ends) == slots, x.ndim)
    if reduce == "set":
        return xp.where(touched, xp.take(values, run_ends, axis=0), x)
    combine = combiner(backend, reduce, x.dtype)
    with backend.quiet():
        totals = _scan_runs(backend, indices, values, combine)
        return xp.where(touched, combine(x, xp.take(totals, run_ends, axis=0)), x)


@scatter.vjp
def _(
    backend: Backend, g: Array, _: None, x: Array, indices: Array, values: Array, how: str
) -> Any:
    return (g, None, lambda: backend.xp.take(g, indices, axis=0)) if how == "sum" else ()


def combiner(backend: Backend, reduce: str, dtype: DType) -> Callable[[Array, Array], Array]:
    """The standard's function of two arrays that a reduction repeats."""
    names = _ON_BOOLS if backend.traits[dtype].kind == "b" else _ON_NUMBERS
    function: Callable[[Array, Array], Array] = getattr(backend.xp, names[reduce])
    return function


def _scan_runs(
    backend: Backend, keys: Array, values: Array, combine: Callable[[Array, Array], Array]
) -> Array:
    """Running totals that restart with each sorted key, so that runs share no rounding error."""

    def extend(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        (earlier_key, total), (key, value) = earlier, later
        return key, backend.xp.where(earlier_key == key, combine(total, value), value)

    return scan(backend.xp, extend, (_as_column(backend, keys, values.ndim), values), 0)[1]


def _as_column(backend: Backend, x: Array, ndim: int) -> Array:
    return backend.xp.reshape(x, (x.shape[0], *(1,) * (ndim - 1)))


@primitive
def scatter_over(backend: Backend, x: Array, indices: Array, values: Array, reduce: str) -> Array:
    """As `scatter`, for an `x` that `Backend.can_overwrite` allows a kernel to reuse."""
    return scatter(backend, x, indices, values, reduce)


@primitive
def reduce_by_index(
    backend: Backend, indices: Array, values: Array, reduce: str, length: int | None, least: int = 0
) -> Array:
    """For each index below `length`, the reduction of its slices of `values`.

    Where sizes may be unknown, `length` may be None: it then turns out to be one more than the
    greatest index, or `least` if that is more.
    """
    start = identity(reduce, backend.traits[values.dtype])
    start = backend.scalar(start, values.dtype, backend.device(values))
    start = backend.xp.broadcast_to(start, (length, *values.shape[1:]))
    return scatter(backend, start, indices, values, reduce)


@primitive
def mean_by_index(backend: Backend, indices: Array, values: Array, length: int | None) -> Array:
    """In the dtype of `values`, which is floating. An index that never occurs gets NaN."""
    xp, sizes = backend.xp, count_by_index(backend, indices, length, values.ndim)
    totals = reduce_by_index(backend, indices, widest(backend, values), "sum", length)
    means = totals / backend.cast(xp.clip(sizes, min=1), totals.dtype)
    return backend.cast(xp.where(sizes == 0, math.nan, means), values.dtype)


@mean_by_index.vjp
def _(backend: Backend, g: Array, _: None, indices: Array, values: Array, length: int) -> Any:
    sizes = backend.xp.clip(count_by_index(backend, indices, length, g.ndim), min=1)
    shares = widest(backend, g) / widest(backend, sizes)
    return None, backend.xp.take(backend.cast(shares, g.dtype), indices, axis=0)


def count_by_index(backend: Backend, indices: Array, length: int | None, ndim: int) -> Array:
    """How often each index occurs, along the first of `ndim` axes."""
    one = backend.scalar(1, indices.dtype, backend.device(indices))
    ones = backend.xp.broadcast_arrays(one, indices)[0]
    return reduce_by_index(backend, indices, ones, "sum", length)[(..., *[None] * (ndim - 1))]


def identity(reduce: str, traits: Traits) -> float:
    """What a reduction gives for no elements."""
    if reduce in ("sum", "prod"):
        return int(reduce == "prod")
    least, greatest = (-math.inf, math.inf) if traits.is_inexact else traits.bounds
    return greatest if reduce == "min" else least
