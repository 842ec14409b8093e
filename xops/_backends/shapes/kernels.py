"""Kernels that return only shapes and dtypes.

They come from each primitive's shape rule, or are written here if its portable form needs known
sizes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from ... import _primitives as prims
from ..._primitives.backend import Backend
from ..._primitives.groups import Groups, Request
from ..._primitives.primitive import PRIMITIVES, Outline, register, without_backend
from ..._primitives.products import take_products_whole
from ..._primitives.tallies import Dimension
from ..._trees import map_leaves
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
def scatter(x: ShapeArray, indices: ShapeArray, values: ShapeArray, reduce: str) -> ShapeArray:
    return ShapeArray(x.shape, x.dtype)


def running_extreme(x: ShapeArray, axis: int, largest: bool) -> tuple[ShapeArray, ShapeArray]:
    return ShapeArray(x.shape, x.dtype), ShapeArray(x.shape, np.intp)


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


def neighbour_differences(x: ShapeArray, n: int, axis: int) -> ShapeArray | None:
    """Skip the portable form's `n` steps on an axis of unknown length, since `n` may be huge."""
    return x if x.shape[axis] is None else None


def _like(x: ShapeArray, *options: Any) -> ShapeArray:
    return ShapeArray(x.shape, x.dtype)


def long_formula(function: Any, *arrays: ShapeArray) -> ShapeArray:
    return ShapeArray(broadcast(*[x.shape for x in arrays]), arrays[0].dtype)


def traced_loop(cond: Any, body: Any, state: Sequence[ShapeArray], max_steps: int | None) -> Any:
    return body([_like(x) for x in state])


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


def rolling_quantile(x: ShapeArray, *options: Any) -> ShapeArray:
    return _like(x)


def _by_shape_rule(rule: Callable[..., Any], backend: Backend, *args: Any) -> Any:
    def array(outline: Outline) -> ShapeArray:
        return ShapeArray(*outline)

    return map_leaves(array, rule(backend, *args), lambda x: isinstance(x, Outline))


for _primitive in PRIMITIVES.values():
    if _primitive.shape_rule:
        _primitive.kernel("shapes")(partial(_by_shape_rule, _primitive.shape_rule))

take_products_whole("shapes")
register(
    "shapes",
    *without_backend(argsort, compact, diagonal_view, draws, grouping, long_formula, lu),
    *without_backend(neighbour_differences, order_statistics, rolling_quantile),
    *without_backend(running_extreme, scatter, search_rows, searchsorted, solve_triangular),
    *without_backend(sort, surround, tally, traced_loop, window_view),
)
