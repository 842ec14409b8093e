"""A stable argsort from NumPy's SIMD sort, run on words that hold a key above its index."""

import numpy as np

from ...._types import Array
from ...base import Backend
from ..blocks import blocks
from ..sort_keys import Values, integer_keys, offsets_from, presortedness
from ..vector_sort import sort_rows

__all__ = ["argsort"]

_SMALL = 2048
SHORTEST_ROW = 12
_BINADE = 1 << 52
_CROWDED_ROW = 1 << 24  # from here, the index leaves so few bits that many doubles would tie
_LONGEST_ROW = 1 << 30  # beyond which settling ties would not leave ever shorter keys


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if x.dtype.kind != "c" and _SMALL <= x.size <= _LONGEST_ROW and x.shape[axis] >= SHORTEST_ROW:
        rows = x.swapaxes(axis, -1)
        state = presortedness(rows)
        if state == "ascending" and not descending:
            order = np.arange(rows.shape[-1])
            return np.tile(order, (*rows.shape[:-1], 1)).swapaxes(axis, -1) if x.ndim > 1 else order
        if state is None:
            keys = integer_keys(rows)
            if x.dtype == np.float64 and rows.shape[-1] > _CROWDED_ROW:
                _close_gap_around_zero(keys)
            return by_packing(~keys if descending else keys).swapaxes(axis, -1)
    if descending:
        return x.shape[axis] - 1 - np.flip(np.flip(x, axis).argsort(axis, stable=True), axis)
    return x.argsort(axis, stable=True)


def _close_gap_around_zero(keys: Values) -> None:
    """Most of the range of the keys is usually taken up by tiny floats that do not occur."""
    parts = [keys[..., block] for block in blocks(keys.shape[-1])]
    # Unsigned, a zero wraps round to the top.
    nearest = min((np.abs(part) - 1).view(np.uint64).min() for part in parts).view(np.int64)
    gap = max(nearest - _BINADE, 0)  # what is left keeps zero from tying with its neighbours
    for part in parts:
        part -= np.sign(part) * gap


def by_packing(keys: Values) -> Values:
    """The stable order of integers along the last axis. Low bits that do not fit come second."""
    length = keys.shape[-1]
    least = keys.min()
    index_bits = (length - 1).bit_length()
    word_bits = (int(keys.max()) - int(least)).bit_length() + index_bits
    dropped_bits = max(word_bits - 64, 0)

    words = np.empty(keys.shape, "u4" if word_bits <= 32 else "u8")
    for block in blocks(length):
        part = words[..., block]
        # `offsets_from` would make a temporary, which for short rows is as large as the input.
        np.subtract(keys[..., block], least, out=part, dtype=part.dtype, casting="unsafe")
        if dropped_bits:
            part >>= dropped_bits
        part <<= index_bits
        part |= np.arange(block.start, block.stop, dtype=words.dtype)
    sort_rows(words, words)

    follows_tie = _follows_tie(words, index_bits) if dropped_bits else np.zeros(0, np.bool)
    words &= (1 << index_bits) - 1
    order = words.view(f"i{words.itemsize}").astype(np.intp, copy=False)
    ties = np.count_nonzero(follows_tie)
    # So many ties are usually between equal keys, which is quicker to confirm all at once.
    if ties and not (ties > keys.size // 4 and _is_in_order(keys, order)):
        _settle_ties(order.reshape(-1), follows_tie, keys, least, dropped_bits)
    return order


def _follows_tie(words: Values, index_bits: int) -> Values:
    """For each word in turn, whether it holds the same key as the one before it in its row."""
    flat, follows = words.reshape(-1), np.empty(words.size, np.bool)
    for block in blocks(flat.size - 1):
        np.less(flat[1:][block] ^ flat[block], 1 << index_bits, out=follows[1:][block])
    follows[:: words.shape[-1]] = False
    return follows


def _is_in_order(keys: Values, order: Values) -> bool:
    ordered = keys.take(order) if keys.ndim == 1 else np.take_along_axis(keys, order, axis=-1)
    return bool((ordered[..., 1:] >= ordered[..., :-1]).all())


def _settle_ties(
    order: Values, follows_tie: Values, keys: Values, least: np.integer, dropped_bits: int
) -> None:
    """Reorder, by the bits that were dropped, each run of keys that tied without them."""
    length = keys.shape[-1]
    is_tied = follows_tie.copy()
    is_tied[:-1] |= follows_tie[1:]
    (places,) = is_tied.nonzero()
    continues = follows_tie.take(places)
    sources = order.take(places)
    if order.size > length:
        sources += places // length * length
    tied_keys = keys.take(sources)
    del sources  # when most keys tie, each of these is as large as the input
    low_bits = offsets_from(least, tied_keys)
    del tied_keys
    low_bits &= (1 << dropped_bits) - 1
    if (continues[1:] & (low_bits[1:] < low_bits[:-1])).any():
        runs = (~continues).astype(np.uint64)
        np.cumsum(runs, out=runs)
        runs <<= dropped_bits
        low_bits |= runs
        del runs
        sources = by_packing(low_bits)
        del low_bits
        sources = places.take(sources)
        order[places] = order.take(sources)
