"""The shape of each primitive whose portable form needs known sizes, or loops over them."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from ... import _primitives as prims
from ..._primitives.backend import without_backend
from ..._primitives.groups import Groups, Request
from ..._primitives.products import WHOLE_PRODUCTS
from ..._primitives.tallies import Dimension
from ..registry import NUMPY
from . import standard
from .array import ShapeArray
from .rules import rule_for
from .sizes import Size, broadcast, least, plus, replaced, without

_ON_NUMPY = SimpleNamespace(
    **{name: partial(getattr(prims, name), NUMPY) for name in prims.__all__}
)
_rule = rule_for(_ON_NUMPY)


@_rule
def sort(x: ShapeArray, axis: int, **options: bool) -> ShapeArray:
    return ShapeArray(x.shape, x.dtype)


@_rule
def argsort(x: ShapeArray, axis: int, **options: bool) -> ShapeArray:
    return ShapeArray(x.shape, np.intp)


@_rule
def searchsorted(ordered: ShapeArray, values: ShapeArray, side: str = "left") -> ShapeArray:
    return ShapeArray(values.shape, np.intp)


def search_rows(ordered: ShapeArray, values: ShapeArray, side: str = "left") -> ShapeArray:
    return ShapeArray(values.shape, np.intp)


@_rule
def membership(x: ShapeArray, needles: ShapeArray) -> ShapeArray:
    return ShapeArray(x.shape, bool)


@_rule
def scatter(x: ShapeArray, indices: ShapeArray, values: ShapeArray, reduce: str) -> ShapeArray:
    return ShapeArray(x.shape, x.dtype)


def running_extreme(x: ShapeArray, axis: int, largest: bool) -> tuple[ShapeArray, ShapeArray]:
    return ShapeArray(x.shape, x.dtype), ShapeArray(x.shape, np.intp)


def top_indices(x: ShapeArray, k: int, largest: bool) -> ShapeArray:
    return ShapeArray(replaced(x.shape, -1, k), np.intp)


def order_statistics(x: ShapeArray, ranks: ShapeArray, axes: tuple[int, ...]) -> ShapeArray:
    return ShapeArray((ranks.shape[0], *without(x.shape, axes)), x.dtype)


def diagonal_view(x: ShapeArray, offset: int, axis1: int, axis2: int) -> Any:
    linalg: Any = standard.linalg
    return linalg.diagonal(standard.moveaxis(x, (axis1, axis2), (-2, -1)), offset=offset)


def window_view(x: ShapeArray, length: int, axis: int) -> ShapeArray:
    return ShapeArray((*replaced(x.shape, axis, plus(x.shape[axis], 1 - length)), length), x.dtype)


@rule_for(_ON_NUMPY, settles_sizes=True)
def compact(
    x: ShapeArray, mask: ShapeArray, size: Size = None, fill: ShapeArray | None = None
) -> ShapeArray:
    if size is None:
        size = standard.nonzero(mask)[0].size
    return ShapeArray(replaced(x.shape, 0, size), x.dtype)


@rule_for(_ON_NUMPY, settles_sizes=True)
def grouping(x: ShapeArray, request: Request) -> Groups:
    count = 0 if request.size is None and x.shape[0] == 0 else request.size
    per_group, per_element = ShapeArray((count,), np.intp), ShapeArray(x.shape[:1], np.intp)
    values = ShapeArray(replaced(x.shape, 0, count), x.dtype)
    return Groups(values, per_group, per_element, per_group)


def tally(dimensions: Sequence[Dimension], weights: ShapeArray | None) -> ShapeArray:
    shape = tuple(dimension.starts.size for dimension in dimensions)
    return ShapeArray(shape, np.intp if weights is None else weights.dtype)


def convolution(x: ShapeArray, taps: ShapeArray, mode: str) -> ShapeArray:
    if x.size is None or taps.size is None:  # either may be the shorter
        return ShapeArray((None,), x.dtype)
    overhang = {"full": taps.size - 1, "same": 0, "valid": 1 - taps.size}[mode]
    return ShapeArray((x.size + overhang,), x.dtype)


def distances(x: ShapeArray, y: ShapeArray, p: float) -> ShapeArray:
    return ShapeArray((*broadcast(x.shape[:-2], y.shape[:-2]), x.shape[-2], y.shape[-2]), x.dtype)


def neighbour_differences(x: ShapeArray, n: int, axis: int) -> ShapeArray | None:
    """No known length cuts the `n` steps short, and `n` may be huge."""
    return x if x.shape[axis] is None else None


def _like(x: ShapeArray, *options: Any) -> ShapeArray:
    return ShapeArray(x.shape, x.dtype)


def long_formula(formula: Any, *arrays: ShapeArray) -> ShapeArray:
    return ShapeArray(broadcast(*[x.shape for x in arrays]), arrays[0].dtype)


def traced_loop(cond: Any, body: Any, state: Sequence[ShapeArray], max_steps: int | None) -> Any:
    return body([_like(x) for x in state])


def lfilter(b: ShapeArray, a: ShapeArray, x: ShapeArray, state: ShapeArray) -> Any:
    return _like(x), _like(state)


def local_median(x: ShapeArray, extents: Sequence[int], taps: Any = None) -> ShapeArray:
    shape = [plus(length, 1 - reach) for length, reach in zip(x.shape, extents, strict=True)]
    return ShapeArray(tuple(shape), x.dtype)


def correlation(x: ShapeArray, weights: Any) -> ShapeArray:
    return local_median(x, weights.shape)


def surround(x: ShapeArray, widths: Sequence[tuple[int, int]], *_: Any) -> ShapeArray | None:
    shape = tuple([plus(length, sum(pair)) for length, pair in zip(x.shape, widths, strict=True)])
    return ShapeArray(shape, x.dtype) if None in shape else None


def solve_triangular(a: ShapeArray, b: ShapeArray, lower: bool) -> ShapeArray:
    return _like(b)


def lu(a: ShapeArray) -> tuple[ShapeArray, ...]:
    rank = least(*a.shape[-2:])
    factors = [ShapeArray(replaced(a.shape, axis, rank), a.dtype) for axis in (-1, -2)]
    return ShapeArray(a.shape[:-1], np.intp), *factors


def draws(key: ShapeArray, draw: Any, shape: tuple[Size, ...], dtype: Any) -> ShapeArray:
    return ShapeArray(shape, dtype)


_LIKE_THEIR_INPUT = """
    ewm_mean exponential fill_forward linear_recurrence real_transform rolling_quantile
    rolling_reduce
"""

KERNELS = {
    **WHOLE_PRODUCTS,
    **dict.fromkeys(_LIKE_THEIR_INPUT.split(), lambda _, x, *options: _like(x)),
    **without_backend(correlation, draws, lfilter, local_median, long_formula, lu),
    **without_backend(search_rows, solve_triangular, surround, traced_loop),
    **without_backend(
        argsort, compact, convolution, diagonal_view, distances, grouping, membership
    ),
    **without_backend(neighbour_differences, order_statistics, running_extreme, scatter),
    **without_backend(searchsorted, sort, tally, top_indices, window_view),
}
