"""Sorting by several keys, with one sort of as many of their leading bits as fit 64 bits.

Only the elements that still tie are sorted again, by the bits that come next.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from .._primitives.groups import Request
from .blocks import blocks
from .groups import distinct
from .keys import Values, has_few_values, integer_keys, offsets_from, presortedness
from .packing import by_packing, flat_sources, packing_pays, tied_places

_WORD_BITS = 64
_LEAST_ROOM = 8  # with fewer free bits than this, another key is not worth reading


def lexical_order(keys: Sequence[Values], axis: int, *, descending: bool = False) -> Values | None:
    rows = [key.swapaxes(axis, -1) for key in keys]
    if len(rows) < 2 or not all(map(packing_pays, rows)) or all(map(presortedness, rows)):
        # NumPy's `lexsort` is fast on presorted keys, since it merges runs.
        return None if descending else np.lexsort(keys[::-1], axis)
    unread = (~integer_keys(key) if descending else key for key in rows)
    words = np.zeros(rows[0].shape, np.uint64)
    spill = _append_bits(words, 0, unread)
    order, repeats = by_packing(words, find_repeats=spill is not None)

    latest, places = order, None
    while spill is not None and repeats.any():
        tied = tied_places(repeats)
        places = tied if places is None else places.take(tied)
        spill = spill.take(flat_sources(latest, tied))
        # The leading bits number the runs of ties, so that each is sorted within its own range.
        words = np.cumsum(~repeats.take(tied), dtype=np.uint64)
        later = (key.take(flat_sources(order, places)) for key in unread)
        spill = _append_bits(words, int(words[-1]).bit_length(), chain([spill], later))
        latest, repeats = by_packing(words, find_repeats=spill is not None)
        order.reshape(-1)[places] = order.take(places.take(latest))
    return order.swapaxes(axis, -1)


def _append_bits(words: Values, taken: int, keys: Iterator[Values]) -> Values | None:
    """Shift keys into the words until those are full, and return what is left of the last."""
    for key in keys:
        room = _WORD_BITS - taken
        if room < _LEAST_ROOM:
            return key
        digits = _digits(key)
        bits = int(digits.max()).bit_length()
        spilled = max(bits - room, 0)
        flat_words, flat_digits = words.reshape(-1), digits.reshape(-1)
        for block in blocks(words.size):
            flat_words[block] <<= bits - spilled
            flat_words[block] |= flat_digits[block] >> spilled
        if spilled:
            digits &= (1 << spilled) - 1
            return digits
        taken += bits
    return None


def _digits(key: Values) -> Values:
    """New unsigned integers that order as the key does, in few bits."""
    keys = integer_keys(key)
    digits = offsets_from(keys.min(), keys)
    flat = digits.reshape(-1)
    if has_few_values(flat) and flat.max() > flat.size:
        ranks: Values = distinct(flat, Request(inverse=True)).inverse
        return ranks.view(np.uintp).reshape(key.shape)
    return digits
