"""Reductions that read their input once."""

import math
from typing import Any

from .._primitives.backend import Backend
from .._primitives.selection import slices_last
from .._primitives.squares import Terms
from .._tracing.graph import Node, cast, where
from .._types import Array, DType
from .card import Card
from .launches import Fold, State, each, reduced
from .statistics import MEAN, SPREAD, SUM, Statistic
from .symbols import At, Memory

__all__ = [
    "euclidean_length",
    "log_softmax",
    "logsumexp",
    "nan_total",
    "variance",
    "variance_gradient",
]

Axes = tuple[int, ...]


def _along(card: Card, fold: Any, x: Array, axes: Axes, keepdims: bool, *args: Any) -> list[Array]:
    rows = slices_last(card.backend, x, axes)
    rows = card.xp.reshape(rows, (-1, rows.shape[-1]))
    kept = [
        (1 if axis in axes else n) for axis, n in enumerate(x.shape) if keepdims or axis not in axes
    ]
    return [card.xp.reshape(y, tuple(kept)) for y in reduced(card, fold, *rows.shape, rows, *args)]


def _summary(
    backend: Backend, x: Memory, statistic: Statistic, skips_nan: bool, finish: Any, *args: Any
) -> Fold:
    def enter(*at: Node) -> State:
        return statistic.enter(x[at], x[at] == x[at] if skips_nan else True)

    return Fold(enter, statistic.combine, lambda state, *_: finish(backend, state, *args))


def nan_total(
    card: Card, x: Array, axes: Axes, keepdims: bool, dtype: DType, is_mean: bool
) -> Array:
    if x.dtype != dtype:
        return None
    options = MEAN if is_mean else SUM, card.dtype_name(x)
    return _along(card, _summary, x, axes, keepdims, SUM, True, _total, *options)[0]


def _total(backend: Backend, state: State, statistic: Statistic, dtype: str) -> list[Node]:
    return [cast(statistic.result(state, 0), dtype)]


def _suits_squares(card: Card, x: Array, kept: Array | None, terms: Terms) -> bool:
    return kept is None and terms.centred and x.dtype == terms.dtype == card.xp.float32


def variance(
    card: Card,
    x: Array,
    kept: Array | None,
    terms: Terms,
    correction: float,
    keepdims: bool,
    skips_nan: bool = False,
) -> Array:
    if not _suits_squares(card, x, kept, terms):
        return None
    options = _spread, float(correction), terms.rooted
    return _along(card, _summary, x, terms.axes, keepdims, SPREAD, skips_nan, *options)[0]


def _is_defined(backend: Backend, count: Node, correction: Node) -> Node:
    return (count > correction) & (count > 0)


def _spread(backend: Backend, state: State, correction: Node, is_root: bool) -> list[Node]:
    root = where(
        _is_defined(backend, state[0], correction), SPREAD.result(state, correction), math.nan
    )
    return [cast(root if is_root else root * root, "float32")]


def variance_gradient(
    card: Card,
    g: Array,
    y: Array,
    x: Array,
    kept: Array | None,
    terms: Terms,
    correction: float,
    skips_nan: bool,
) -> Array:
    if not _suits_squares(card, x, kept, terms):
        return None
    totals = _along(card, _summary, x, terms.axes, True, SPREAD, skips_nan, _count_and_mean)
    options = float(correction), terms.rooted, skips_nan
    return each(card, _pull, x.shape, g, y, x, *totals, *options)[0]


def _count_and_mean(backend: Backend, state: State) -> State:
    return state[:2]


def _pull(backend: Backend, at: At, *args: Any) -> Node:
    (g, y, x, count, mean), (correction, is_root, skips_nan) = [a[at] for a in args[:5]], args[5:]
    rate = g / (count - correction)
    pull = (x - mean) * (where(y == 0, 0.0, rate / y) if is_root else 2 * rate)
    is_defined = _is_defined(backend, count, correction)
    if skips_nan:
        return cast(where(is_defined & (x == x), pull, 0.0), "float32")
    return cast(where(is_defined, pull, math.nan), "float32")


def euclidean_length(card: Card, x: Array, axes: Axes) -> Array:
    return _along(card, _length, x, axes, False)[0] if x.dtype == card.xp.float32 else None


def _length(backend: Backend, x: Memory) -> Fold:
    return Fold(
        lambda *at: [cast(x[at], "float64") ** 2],
        lambda a, b: [a[0] + b[0]],
        lambda state, *_: [cast(backend.xp.sqrt(state[0]), "float32")],
    )


def logsumexp(card: Card, x: Array, axes: Axes, keepdims: bool) -> Array:
    return _along(card, _exponentials, x, axes, keepdims, True)[0]


def log_softmax(card: Card, x: Array, axes: Axes) -> Array:
    return each(card, _less_both, x.shape, x, *_along(card, _exponentials, x, axes, True, False))[0]


def _less_both(backend: Backend, at: At, x: Memory, peak: Memory, log: Memory) -> Node:
    return cast((x[at] - peak[at]) - log[at], x.dtype)


def _exponentials(backend: Backend, x: Memory, is_sum: bool) -> Fold:
    """Track the maximum, and the sum of `exp(x - maximum)` over all the other elements.

    The maximum's own term is 1. It is left out, since adding it would round small terms away.
    """
    xp = backend.xp

    def combine(a: State, b: State) -> State:
        is_ahead = (a[0] > b[0]) | xp.isnan(a[0])
        (peak, rest), (lesser, others) = [
            [where(is_ahead, *pair) for pair in zip(*pairs, strict=True)]
            for pairs in ((a, b), (b, a))
        ]
        return [peak, rest + (1 + others) * xp.exp(where(peak == lesser, 0.0, lesser - peak))]

    def leave(state: State, *_: Node) -> State:
        peak, log = state[0], xp.log1p(state[1])
        return [cast(peak + log, x.dtype)] if is_sum else [peak, log + (peak - peak)]

    return Fold(lambda *at: [cast(x[at], "float64"), cast(0, "float64")], combine, leave)
