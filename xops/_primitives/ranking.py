"""Ranks and runs within rows."""

from .._types import Array
from .backend import Backend
from .compaction import compact
from .ordering import positions, run_numbers, run_starts, unsorted
from .precision import widest
from .primitive import primitive
from .running import running_extreme
from .sorting import argsort


@primitive
def ranks(backend: Backend, rows: Array, method: str) -> Array:
    """As `rankdata` along the last axis, except that NaNs get ranks above all the others."""
    order = argsort(backend, rows, rows.ndim - 1)
    return unsorted(backend, _ascending_ranks(backend, rows, order, method), order)


def _ascending_ranks(backend: Backend, rows: Array, order: Array, method: str) -> Array:
    xp = backend.xp
    if method == "ordinal":
        return _ordinals(backend, rows)
    starts = run_starts(backend, xp.take_along_axis(rows, order, axis=-1))
    if method == "dense":
        return run_numbers(backend, starts) + 1
    ordinals, starts = xp.reshape(_ordinals(backend, rows), (-1,)), xp.reshape(starts, (-1,))

    def of_each_run(marks: Array) -> Array:
        return compact(backend, ordinals, marks, ordinals.shape[0])

    if method == "min":
        ranks = of_each_run(starts)
    else:
        ranks = of_each_run(xp.roll(starts, -1))
        if method == "average":
            ranks = widest(backend, ranks + of_each_run(starts)) / 2
    return xp.reshape(xp.take(ranks, run_numbers(backend, starts)), rows.shape)


def _ordinals(backend: Backend, rows: Array) -> Array:
    return backend.xp.broadcast_to(positions(backend, rows, rows.shape[-1]) + 1, rows.shape)


@primitive
def longest_run(backend: Backend, rows: Array) -> Array:
    """Where the first of each row's longest runs of equal values ends."""
    _, latest_start = running_extreme(backend, run_starts(backend, rows), rows.ndim - 1, True)
    streaks = positions(backend, rows, rows.shape[-1]) - latest_start
    return backend.xp.argmax(streaks, axis=-1, keepdims=True)
