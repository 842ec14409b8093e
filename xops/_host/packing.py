"""A stable argsort from NumPy's SIMD sort, by packing each key above its index in one integer."""

from typing import NamedTuple

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values, offsets_from

_LARGEST = 1 << 30  # with more elements, the recursion in `_settle_ties` might not end


class Ordering(NamedTuple):
    order: Values
    repeats: Values
    """If requested: whether each key, in sorted order, equals the one before it in its row."""


def packing_pays(rows: Values) -> bool:
    is_long = limits.packing <= rows.size <= _LARGEST and rows.shape[-1] >= limits.packing_row
    return is_long and rows.dtype.kind != "c"


def by_packing(keys: Values, *, find_repeats: bool = False) -> Ordering:
    """The stable order of integers along the last axis.

    If a key and its index need more than 64 bits, the key's low bits are dropped, and then used to
    settle ties in a second pass.
    """
    least, index_bits = keys.min(), _index_bits(keys)
    word_bits = (int(keys.max()) - int(least)).bit_length() + index_bits
    dropped_bits = max(word_bits - 64, 0)

    words = np.empty(keys.shape, "u4" if word_bits <= 32 else "u8")
    for block in blocks(keys.shape[-1]):
        part = words[..., block]
        # `offsets_from` would make a temporary, which for short rows is as large as the input.
        np.subtract(keys[..., block], least, out=part, dtype=part.dtype, casting="unsafe")
        if dropped_bits:
            part >>= dropped_bits
        part <<= index_bits
        part |= np.arange(block.start, block.stop, dtype=words.dtype)
    words.sort()

    repeats = _repeats(words, index_bits) if dropped_bits or find_repeats else np.zeros(0, np.bool)
    words &= (1 << index_bits) - 1
    found = Ordering(words.view(f"i{words.itemsize}").astype(np.intp, copy=False), repeats)
    if dropped_bits and repeats.any():
        _settle_ties(found, keys, least, dropped_bits)
    return found


def tied_places(repeats: Values) -> Values:
    """The flat positions of all the elements that belong to a run of two or more equal keys."""
    flat = repeats.reshape(-1)
    is_tied = flat.copy()
    is_tied[:-1] |= flat[1:]
    return np.flatnonzero(is_tied)


def flat_sources(order: Values, places: Values) -> Values:
    """For the flat positions `places` in the sorted array, the flat positions in the original."""
    length = order.shape[-1]
    sources: Values = order.take(places)
    if order.size > length:
        sources += places // length * length
    return sources


def _index_bits(rows: Values) -> int:
    return int(rows.shape[-1] - 1).bit_length()


def _repeats(words: Values, index_bits: int) -> Values:
    flat, repeats = words.reshape(-1), np.empty(words.size, np.bool)
    for block in blocks(flat.size - 1):
        np.less(flat[1:][block] ^ flat[block], 1 << index_bits, out=repeats[1:][block])
    repeats[:: words.shape[-1]] = False
    return repeats.reshape(words.shape)


def _settle_ties(found: Ordering, keys: Values, least: np.integer, dropped_bits: int) -> None:
    """Reorder, by the bits that were dropped, each run of keys that tied without them."""
    order, repeats = found.order.reshape(-1), found.repeats.reshape(-1)
    places = tied_places(repeats)
    continues = repeats.take(places)
    low_bits = offsets_from(least, keys.take(flat_sources(found.order, places)))
    low_bits &= (1 << dropped_bits) - 1
    if not (continues[1:] & (low_bits[1:] < low_bits[:-1])).any():
        repeats[places[1:]] = continues[1:] & (low_bits[1:] == low_bits[:-1])
        return
    runs = (~continues).astype(np.uint64)
    np.cumsum(runs, out=runs)
    runs <<= dropped_bits
    low_bits |= runs
    del runs  # when most keys tie, each of these is as large as the input
    sources, repeats[places] = by_packing(low_bits, find_repeats=True)
    del low_bits
    sources = places.take(sources)
    order[places] = order.take(sources)
