"""A stable order from NumPy's SIMD sort, run on words that hold a key above its index."""

from typing import NamedTuple

import numpy as np

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values, integer_keys, offsets_from

_LARGEST = 1 << 30  # beyond which settling ties would not leave ever shorter keys
_BINADE = 1 << 52
_CROWDED_BITS = 24  # with more of a word spent on other things, many doubles would tie


class Ordering(NamedTuple):
    order: Values
    repeats: Values
    """If asked for: in that order, whether each key equals the one before it in its row."""


def packing_pays(rows: Values) -> bool:
    is_long = limits.packing <= rows.size <= _LARGEST and rows.shape[-1] >= limits.packing_row
    return is_long and rows.dtype.kind != "c"


def packable_keys(rows: Values, bits_taken: int = 0) -> Values:
    """`integer_keys` to be packed beside their index, and below `bits_taken` other bits."""
    keys = integer_keys(rows)
    if rows.dtype == np.float64 and bits_taken + _index_bits(rows) > _CROWDED_BITS:
        _close_gap_around_zero(keys)
    return keys


def by_packing(keys: Values, *, find_repeats: bool = False) -> Ordering:
    """The stable order of integers along the last axis. Low bits that do not fit come second."""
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
    ties = np.count_nonzero(repeats) if dropped_bits else 0
    # So many ties are usually between equal keys, which is quicker to confirm all at once.
    if ties and not (ties > keys.size // 4 and _confirm(found, keys)):
        _settle_ties(found, keys, least, dropped_bits)
    return found


def tied_places(repeats: Values) -> Values:
    """The flat positions of the runs of two or more."""
    flat = repeats.reshape(-1)
    is_tied = flat.copy()
    is_tied[:-1] |= flat[1:]
    return np.flatnonzero(is_tied)


def flat_sources(order: Values, places: Values) -> Values:
    """The flat positions of the elements that go to some flat positions."""
    length = order.shape[-1]
    sources: Values = order.take(places)
    if order.size > length:
        sources += places // length * length
    return sources


def _index_bits(rows: Values) -> int:
    return int(rows.shape[-1] - 1).bit_length()


def _close_gap_around_zero(keys: Values) -> None:
    """Most of the range of the keys is usually taken up by tiny floats that do not occur."""
    parts = [keys[..., block] for block in blocks(keys.shape[-1])]
    # Unsigned, a zero wraps round to the top.
    nearest = min((np.abs(part) - 1).view(np.uint64).min() for part in parts).view(np.int64)
    gap = max(nearest - _BINADE, 0)  # what is left keeps zero from tying with its neighbours
    for part in parts:
        part -= np.sign(part) * gap


def _repeats(words: Values, index_bits: int) -> Values:
    flat, repeats = words.reshape(-1), np.empty(words.size, np.bool)
    for block in blocks(flat.size - 1):
        np.less(flat[1:][block] ^ flat[block], 1 << index_bits, out=repeats[1:][block])
    repeats[:: words.shape[-1]] = False
    return repeats.reshape(words.shape)


def _confirm(found: Ordering, keys: Values) -> bool:
    """Whether the order holds for the whole keys. If so, the repeats are made exact."""
    order = found.order
    ordered = keys.take(order) if keys.ndim == 1 else np.take_along_axis(keys, order, axis=-1)
    if (ordered[..., 1:] < ordered[..., :-1]).any():
        return False
    np.equal(ordered[..., 1:], ordered[..., :-1], out=found.repeats[..., 1:])
    return True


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
