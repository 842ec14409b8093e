"""Recurrences, fills and moving statistics, in at most two launches for each scan."""

import math
from functools import partial
from typing import Any

from .._primitives import recurrences
from .._primitives.backend import Backend
from .._tracing.graph import Node, cast, where
from .._types import Array
from .card import Card
from .launches import Fold, State, scanned
from .statistics import MAX, MEAN, MIN, SPREAD, SUM, WIDE_SPREAD, Statistic
from .symbols import Memory

__all__ = ["fill_forward", "linear_recurrence", "rolling_reduce", "rolling_source"]

_STATISTICS = {"sum": SUM, "mean": MEAN, "max": MAX, "min": MIN}


def as_rows(card: Card, x: Array) -> Array:
    return card.xp.reshape(x, (-1, x.shape[-1]))


def linear_recurrence(card: Card, a: Array, b: Array, initial: Array) -> Array:
    initial = card.xp.broadcast_to(initial, (*b.shape[:-1], 1))
    rows = [as_rows(card, x) for x in (a, b, initial)]
    return card.xp.reshape(scanned(card, _recurrence, *rows[1].shape, *rows)[0], b.shape)


def _recurrence(backend: Backend, a: Memory, b: Memory, initial: Memory) -> Fold:
    def enter(lane: Node, k: Node) -> State:
        gain, value = cast(a[lane, k], "float64"), cast(b[lane, k], "float64")
        value = where(k == 0, gain * initial[lane, 0] + value, value)
        return [value, *recurrences.in_range(backend, [gain], 0.0)]

    combine = partial(recurrences.combined_steps, backend)
    return Fold(enter, combine, lambda state, *_: [cast(state[0], b.dtype)])


def fill_forward(card: Card, x: Array, limit: int | None) -> Array:
    rows, length = as_rows(card, x), x.shape[-1]
    reach = length if limit is None else min(limit, length)
    return card.xp.reshape(scanned(card, _latest_number, *rows.shape, rows, reach)[0], x.shape)


def _latest_number(backend: Backend, x: Memory, reach: Node) -> Fold:
    return Fold(
        lambda lane, k: [where(x[lane, k] == x[lane, k], k, -1)],
        lambda a, b: [backend.xp.maximum(a[0], b[0])],
        lambda latest, lane, k: [x[lane, where(k - latest[0] <= reach, latest[0], k)]],
    )


def rolling_reduce(
    card: Card, x: Array, window: int, reduce: str, min_count: int, ddof: int
) -> Array:
    if not card.backend.traits[x.dtype].is_inexact:
        return None
    statistic = _STATISTICS.get(reduce, SPREAD if x.dtype == card.xp.float32 else WIDE_SPREAD)
    least = max(min_count, {"sum": 0, "var": ddof + 1, "std": ddof + 1}.get(reduce, 1))
    options = statistic, float(least), float(ddof), reduce == "var"
    return _over_windows(card, _statistic_of, x, window, *options)


def _statistic_of(
    x: Memory, statistic: Statistic, least: Node, ddof: Node, is_square: bool
) -> Fold:
    def leave(state: State, *_: Node) -> State:
        result = where(state[0] >= least, statistic.result(state, ddof), math.nan)
        return [cast(result * result if is_square else result, x.dtype)]

    def enter(row: Node, k: Node) -> State:
        return statistic.enter(x[row, k], (k >= 0) & (x[row, k] == x[row, k]))

    return Fold(enter, statistic.combine, leave)


def rolling_source(card: Card, x: Array, window: int, largest: bool) -> Array:
    return _over_windows(card, _place_of_extreme, x, window, largest)


def _place_of_extreme(x: Memory, largest: bool) -> Fold:
    def enter(row: Node, k: Node) -> State:
        value = x[row, k] if largest else -x[row, k]
        is_value = (k >= 0) & (value == value)
        return [where(is_value, value, math.nan), row * x.shape[1] + where(k >= 0, k, 0)]

    def combine(a: State, b: State) -> State:
        is_first = (a[0] > b[0]) | (b[0] != b[0])
        return [where(is_first, *pair) for pair in zip(a, b, strict=True)]

    return Fold(enter, combine, lambda state, *_: state[1:])


def _over_windows(card: Card, fold: Any, x: Array, window: int, *args: Any) -> Array:
    """Reduce each moving window as the end of one block joined to the start of the next.

    The portable form uses the same method. `fold(x, *args)` gives a `Fold` whose `enter` takes a
    row and a position. A negative position stands for a missing value.
    """
    rows, window = as_rows(card, x), min(window, x.shape[-1])
    blocks = -(-x.shape[-1] // window)
    common = len(rows) * blocks, window, fold, rows, blocks, window, args
    older = tuple(scanned(card, _one_side, *common, None))
    joined = card.xp.reshape(scanned(card, _one_side, *common, older)[0], (len(rows), -1))
    return card.xp.reshape(joined[:, : x.shape[-1]], x.shape)


def _one_side(
    backend: Backend, fold: Any, x: Memory, blocks: Node, window: Node, args: Any, older: Any
) -> Fold:
    """The fold for one of the two scans of `_over_windows`.

    If `older` is None, it scans backwards from each block boundary. Otherwise `older` holds the
    results of that scan, and it scans forwards and joins the two.
    """
    enter, combine, leave = fold(x, *args)

    def backwards(lane: Node, k: Node) -> State:
        return enter(lane // blocks, where(k > 0, lane % blocks * window - k, -1))  # type: ignore[no-any-return]

    def forwards(lane: Node, k: Node) -> State:
        return enter(lane // blocks, lane % blocks * window + k)  # type: ignore[no-any-return]

    def joined(state: State, lane: Node, k: Node) -> State:
        return leave(combine([part[lane, window - 1 - k] for part in older], state))  # type: ignore[no-any-return]

    if older is None:
        return Fold(backwards, lambda a, b: combine(b, a), lambda state, *_: state)
    return Fold(forwards, combine, joined)
