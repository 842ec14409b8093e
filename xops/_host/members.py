"""Membership by comparing, by table, by hashing or by searching, whichever suits the input.

Each algorithm takes the needles and returns a `Finder`, which is then run block by block.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values

Finder: TypeAlias = Callable[[Values, NDArray[np.bool]], object]
"""Writes into its second argument whether each value of its first is a needle."""

_SLOTS_PER_NEEDLE = 16
_SHARED_SLOT = 0x9E3779B1  # any key will do: what lands in such a slot is looked up again
# Odd, with well-mixed bits, and one for each level of hashing.
_MULTIPLIERS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93)


def membership(x: Values, needles: Values) -> Any:
    if x.size * needles.size <= limits.few_pairs:
        return np.logical_or.reduce(np.equal.outer(needles, x), axis=0)
    found = np.empty(x.shape, np.bool)
    find_members(x.reshape(-1), needles, found.reshape(-1))
    return found


def find_members(x: Values, needles: Values, found: NDArray[np.bool]) -> None:
    """Fill `found`. All three arrays are 1-d."""
    if needles.size > 8 * x.size:
        # Indexing the short side is cheaper, and leaves only the needles that matter.
        relevant = np.empty(needles.size, np.bool)
        find_members(needles, x, relevant)
        needles = needles[relevant]
    if x.dtype.kind == "b":
        needles = np.array([needles.all(), needles.any()]) if needles.size else needles
    elif x.dtype.kind == "f" and not _suit_comparing(needles):
        x, needles = _bits(x), _bit_patterns(needles)
    if _suit_comparing(needles):
        finder, block_length = by_comparing(needles), 2 * limits.block
    else:
        finder = _by_lookup(needles, x.size, budget=x.nbytes + needles.nbytes)
        # A lookup takes about 20 bytes of temporaries per element.
        block_length = min(limits.block, max(x.nbytes // 24, 2048))
    for block in blocks(x.size, block_length):
        finder(x[block], found[block])


def _suit_comparing(needles: Values) -> bool:
    """Comparing takes a byte of memory per needle and element, and NumPy emulates float16."""
    return (
        needles.size <= min(2 * needles.itemsize, limits.few_needles) and needles.dtype.char != "e"
    )


def _by_lookup(needles: Values, lookups: int, budget: int) -> Finder:
    """Index the needles in about `budget` bytes."""
    if needles.dtype.kind == "c":
        return by_searching(needles)
    least, greatest = int(needles.min()), int(needles.max())
    if greatest - least <= max(min(budget, 8 * lookups + 64 * needles.size), 1 << 16):
        return by_table(needles, least, greatest)
    return by_hashing(needles, budget)


def _bits(x: Values) -> Values:
    return x.view(f"u{x.itemsize}")


def _bit_patterns(needles: Values) -> Values:
    """Every bit pattern that equals a floating needle: none for NaN, and two for zero."""
    patterns = needles[needles == needles]
    if not patterns.all():
        patterns = np.concatenate([patterns, np.array([0.0, -0.0], needles.dtype)])
    return _bits(patterns)


def by_comparing(needles: Values) -> Finder:
    column = needles[:, None]

    def find(x: Values, found: NDArray[np.bool]) -> None:
        np.logical_or.reduce(column == np.ascontiguousarray(x), axis=0, out=found)

    return find


def by_table(needles: Values, least: int, greatest: int) -> Finder:
    """Flag each integer from `least` to `greatest`, with one more entry for all the others."""
    origin = needles.dtype.type(least)
    table = np.zeros(greatest - least + 2, np.bool)
    for block in blocks(needles.size):
        table[_bits(needles[block] - origin).astype(np.intp)] = True
    outside = min(table.size - 1, 2 ** (8 * needles.itemsize) - 1)

    def find(x: Values, found: NDArray[np.bool]) -> None:
        offsets = _bits(x - origin)  # what lies below the origin wraps round to the top
        offsets.clip(offsets.dtype.type(0), offsets.dtype.type(outside), out=offsets)
        table.take(_as_indices(offsets), out=found, mode="wrap")

    return find


def by_hashing(needles: Values, budget: int, level: int = 0) -> Finder:
    """Keep each needle in the slot that it hashes to, so that one comparison decides.

    Needles that share a slot move on to another level, and at last to a search, so that even
    adversarial input takes O(n log n).
    """
    if _suit_comparing(needles):
        return by_comparing(needles)
    if level == len(_MULTIPLIERS):
        return by_searching(needles)
    keys = _bits(needles)
    width = 8 * keys.itemsize
    slot_bits = max(min(2 * _SLOTS_PER_NEEDLE * keys.size, budget // keys.itemsize), 256)
    slot_bits = min(slot_bits.bit_length() - 1, width - 1)
    multiplier = keys.dtype.type(_MULTIPLIERS[level] >> (64 - width) | 1)
    shift = keys.dtype.type(width - slot_bits)

    def slots_of(keys: Values) -> Values:
        hashes = keys * multiplier
        hashes >>= shift
        return _as_indices(hashes)

    # An empty slot holds some needle, which no other value can equal.
    table = np.full(1 << slot_bits, keys[0])
    for block in blocks(keys.size):
        table[slots_of(keys[block])] = keys[block]
    for block in blocks(keys.size):
        slots = slots_of(keys[block])
        table[slots.compress(table.take(slots) != keys[block])] = _SHARED_SLOT
    displaced = [
        keys[block].compress(table.take(slots_of(keys[block])) == _SHARED_SLOT)
        for block in blocks(keys.size)
    ]
    find_displaced = by_hashing(np.concatenate(displaced), budget // 2, level + 1)

    def find(x: Values, found: NDArray[np.bool]) -> None:
        x = _bits(x)
        occupants = table.take(slots_of(x), mode="wrap")
        np.equal(occupants, x, out=found)
        (undecided,) = (occupants == _SHARED_SLOT).nonzero()
        if undecided.size:
            verdicts = np.empty(undecided.size, np.bool)
            find_displaced(x[undecided], verdicts)
            found[undecided] = verdicts

    return find


def by_searching(needles: Values) -> Finder:
    ordered = np.sort(needles)

    def find(x: Values, found: NDArray[np.bool]) -> None:
        np.equal(ordered.take(ordered.searchsorted(x), mode="clip"), x, out=found)

    return find


def _as_indices(small_unsigned: Values) -> Values:
    if small_unsigned.itemsize == np.intp().itemsize:
        return small_unsigned.view(np.intp)
    return small_unsigned.astype(np.intp)
