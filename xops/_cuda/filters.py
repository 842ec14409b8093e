"""Recursive filters, by `lfilter.h`."""

import math
from functools import cache

from .._primitives.tuning import limits
from .._tracing.printer import c_type
from .._types import Array
from .card import THREADS, Card
from .launches import header, program
from .scans import as_rows
from .symbols import Arguments

__all__ = ["lfilter"]

_MOST_ORDER = 32  # a thread holds the state and the coefficients in its registers
_WORDS = 26


def lfilter(card: Card, b: Array, a: Array, x: Array, state: Array) -> tuple[Array, Array] | None:
    """Decline fewer than two feedback terms: the portable form then uses other GPU kernels."""
    order = state.shape[-1]
    if len(a) < 3 or order > _MOST_ORDER:
        return None
    states = card.xp.broadcast_to(state, (*x.shape[:-1], order))
    inputs = Arguments(card, tuple([as_rows(card, each) for each in (b, a, x, states)]))
    lanes, length = inputs.arrays[2].shape
    # This chunk length balances the sequential work within a chunk against that across chunks.
    chunk = max(math.isqrt(length * order), limits.thread_run)
    chunks = -(-length // chunk)
    y, final = card.empty(x.shape, card.dtype_name(x)), card.empty(states.shape, "float64")
    ends, carries = [card.empty((n, order), "float64") for n in (lanes * chunks, 2 * order)]

    def launch(number: int, threads: int, *touched: Array) -> None:
        addresses = [card.layout(each)[0] for each in (y, final, ends, carries)]
        words = [number, chunk, *inputs.words, *addresses]
        card.launch(_source(order, card.dtype_name(x)), -(-threads // THREADS), words, touched)

    if chunks > 1:
        launch(0, lanes * chunks + order, x, ends)
    if chunks > 2:
        launch(1, lanes, ends, ends)
    launch(2, lanes * chunks, x, ends, y, final)
    return y, final


@cache
def _source(order: int, dtype: str) -> str:
    settings = f"constexpr int kOrder = {order};\nusing Sample = {c_type(dtype)};"
    return program([settings, header("lfilter.h")], _WORDS)
