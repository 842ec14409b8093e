"""NumPy's unstable SIMD sort, and a way round the step in it that some processors stall on.

With AVX-512, NumPy sorts up to 256 elements in registers and splits anything longer with a
compressing store. AMD's Zen 4 runs that store in microcode, so there a sample sort does the
splitting instead.
"""

import functools
import timeit

import numpy as np

from .blocks import BLOCK_LENGTH, blocks
from .sort_keys import Values, offsets_from

NETWORK_LENGTH = 256

_STALL_FACTOR = 5  # about 9 on Zen 4, and under 2 with AVX2
_SHORTEST_DEALT = 8192
_LONGEST_SPREAD = 6 * BLOCK_LENGTH
_BUCKETS = 16
_FEW_VALUES = 4  # NumPy splits these too seldom for the stall to matter
_LAST_CELL = np.iinfo(np.uint16).max
_REACH = 32  # how many elements may share a cell, and still be put right


@functools.cache
def splitting_stalls() -> bool:
    """Timed, once, since NumPy tells neither the processor's model nor which sort it chose."""
    scrambled = np.sin(np.arange(16 * NETWORK_LENGTH) ** 2)
    whole, in_registers = (
        min(timeit.repeat(functools.partial(np.sort, x), number=1, repeat=5))
        for x in (scrambled, scrambled.reshape(-1, NETWORK_LENGTH))
    )
    return whole > _STALL_FACTOR * in_registers


def sort_in_place(rows: Values) -> None:
    """Sort real values along the last axis, as `rows.sort()` does."""
    if rows.shape[-1] < _SHORTEST_DEALT or rows.itemsize < 4 or not splitting_stalls():
        rows.sort()
        return
    for index in np.ndindex(rows.shape[:-1]):
        _sample_sort(rows[index])


def _sample_sort(x: Values) -> None:
    sample = np.sort(x[:: len(x) // NETWORK_LENGTH + 1 | 1])
    if np.count_nonzero(sample[:-1] < sample[1:]) < _FEW_VALUES:
        x.sort()
    elif len(x) > _LONGEST_SPREAD or not _sort_by_spreading(x, sample):
        for bucket in _deal(x, sample[np.arange(1, _BUCKETS) * len(sample) // _BUCKETS]):
            # Each level must halve the length, so that a misleading sample still costs n log n.
            if _SHORTEST_DEALT // 2 <= len(bucket) <= len(x) // 2:
                _sample_sort(bucket)
            else:
                bucket.sort()


def _deal(x: Values, splitters: Values) -> list[Values]:
    """Rearrange `x` into the buckets that the splitters part, with NaN in the last."""
    numbers = np.arange(1, len(splitters) + 1, dtype=np.uint8)
    hands = []
    for block in blocks(len(x), 2 * BLOCK_LENGTH):
        values = np.ascontiguousarray(x[block])
        buckets = np.full(len(values), len(splitters), np.uint8)
        for splitter in splitters:
            buckets -= (values < splitter).view(np.uint8)
        order = buckets.argsort(stable=True)  # by radix
        cuts = buckets.searchsorted(numbers, sorter=order)
        hands.append(np.split(values.take(order, mode="clip"), cuts))
    piles = list(zip(*hands, strict=True))
    places = np.split(x, np.cumsum([sum(map(len, pile)) for pile in piles[:-1]]))
    return [np.concatenate(pile, out=place) for pile, place in zip(piles, places, strict=True)]


def _sort_by_spreading(x: Values, sample: Values) -> bool:
    """Order by cells of equal width, then within them. False if the values are too uneven."""
    least = x.min()

    def offsets(values: Values) -> Values:
        return values - least if x.dtype.kind == "f" else offsets_from(least, values)

    with np.errstate(all="ignore"):
        scale = _LAST_CELL / offsets(x.max(keepdims=True))[0]
        if not 0 < scale < np.inf:
            return False
        cells = (offsets(sample) * scale).astype(np.uint16)
        clashes = np.count_nonzero((cells[:-1] == cells[1:]) & (sample[:-1] < sample[1:]))
        if 4 * clashes * len(x) > _REACH * len(sample) ** 2:
            return False
        order = (offsets(x) * scale).astype(np.uint16).argsort(stable=True)
    x[...] = x.take(order, mode="clip")
    return _sort_locally(x)


def _sort_locally(x: Values) -> bool:
    """Sort short stretches, then across their seams. False if some element had too far to go."""
    stop = len(x) // NETWORK_LENGTH * NETWORK_LENGTH
    x[:stop].reshape(-1, NETWORK_LENGTH).sort()
    x[NETWORK_LENGTH - _REACH : stop - _REACH].reshape(-1, NETWORK_LENGTH)[:, : 2 * _REACH].sort()
    x[stop - _REACH :].sort()
    return bool((x[:-1] <= x[1:]).all())
