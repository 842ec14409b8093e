"""NumPy's unstable SIMD sort, and a way round the step in it that some processors stall on.

With AVX-512, NumPy sorts up to 256 elements in registers and splits anything longer with a
compressing store. AMD's Zen 4 runs that store in microcode, so there a sample sort does the
splitting instead.
"""

import functools
import time
from collections.abc import Iterator

import numpy as np

from .blocks import BLOCK_LENGTH, blocks
from .sort_keys import Values, offsets_from

IN_REGISTERS = 256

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
    scrambled = np.sin(np.arange(16 * IN_REGISTERS) ** 2)
    short_rows = scrambled.reshape(-1, IN_REGISTERS)
    return _seconds_to_sort(scrambled) > _STALL_FACTOR * _seconds_to_sort(short_rows)


def _seconds_to_sort(x: Values) -> float:
    times = []
    for _ in range(5):  # not `timeit`, which switches the garbage collector off for all threads
        start = time.perf_counter()
        np.sort(x)
        times.append(time.perf_counter() - start)
    return min(times)


def sort_rows(x: Values, out: Values) -> None:
    """Sort real values along the last axis into `out`, which may be `x` or have a wider dtype."""
    if x.shape[-1] < _SHORTEST_DEALT or out.itemsize < 4 or not splitting_stalls():
        _sort_plainly(x, out)
        return
    for index in np.ndindex(x.shape[:-1]):
        row = np.ascontiguousarray(x[index], out.dtype)
        ordered = out[index] if out[index].flags.c_contiguous else np.empty_like(row)
        _sample_sort(row, ordered)
        out[index] = ordered


def _sort_plainly(x: Values, out: Values) -> None:
    out[...] = x
    out.sort()


def _sample_sort(x: Values, out: Values) -> None:
    sample = np.sort(x[:: len(x) // IN_REGISTERS + 1 | 1])
    if np.count_nonzero(sample[:-1] < sample[1:]) < _FEW_VALUES:
        _sort_plainly(x, out)
    elif len(x) > _LONGEST_SPREAD or not _sort_by_spreading(x, sample, out):
        stop = 0
        for pile in _deal(x, sample[np.arange(1, _BUCKETS) * len(sample) // _BUCKETS]):
            bucket = np.concatenate(pile)
            start, stop = stop, stop + len(bucket)
            # Each level must halve the length, so that a misleading sample still costs n log n.
            recurs = _SHORTEST_DEALT // 2 <= len(bucket) <= len(x) // 2
            (_sample_sort if recurs else _sort_plainly)(bucket, out[start:stop])


def _deal(x: Values, splitters: Values) -> Iterator[tuple[Values, ...]]:
    """The pieces of each bucket that the splitters part, with NaN in the last, as copies."""
    numbers = np.arange(1, len(splitters) + 1, dtype=np.uint8)
    hands, dealt = [], np.empty(len(x), x.dtype)
    with np.errstate(all="ignore"):
        # Rounding keeps the order, and single precision halves the cost of a comparison.
        if len(np.unique(splitters.astype(np.float32))) == len(np.unique(splitters)):
            splitters = splitters.astype(np.float32)
        for block in blocks(len(x), 2 * BLOCK_LENGTH):
            keys = x[block].astype(splitters.dtype, copy=False)
            buckets = np.full(len(keys), len(splitters), np.uint8)
            for splitter in splitters:
                buckets -= (keys < splitter).view(np.uint8)
            order = buckets.argsort(stable=True)  # by radix
            cuts = buckets.searchsorted(numbers, sorter=order)
            hands.append(np.split(x[block].take(order, out=dealt[block], mode="clip"), cuts))
    return zip(*hands, strict=True)


def _sort_by_spreading(x: Values, sample: Values, out: Values) -> bool:
    """Order by cells of equal width, then within them. False if the values are too uneven."""
    least = x.min()

    def offsets(values: Values) -> Values:
        return values - least if x.dtype.kind == "f" else offsets_from(least, values).astype(float)

    def cells(values: Values) -> Values:
        scaled = offsets(values)
        scaled *= scale
        return scaled.astype(np.uint16)

    with np.errstate(all="ignore"):
        scale = _LAST_CELL / offsets(x.max(keepdims=True))[0]
        if not 0 < scale < np.inf:
            return False
        # From the pairs in the sample that share a cell, estimate how crowded a typical cell is.
        clashes = np.count_nonzero((np.diff(cells(sample)) == 0) & (sample[:-1] < sample[1:]))
        if 4 * clashes * len(x) > _REACH * len(sample) ** 2:
            return False
        order = cells(x).argsort(stable=True)
    x.take(order, out=out, mode="clip")
    return _sort_locally(out)


def _sort_locally(x: Values) -> bool:
    """Sort short stretches, then across their seams. False if some element had too far to go."""
    stop = len(x) // IN_REGISTERS * IN_REGISTERS
    x[:stop].reshape(-1, IN_REGISTERS).sort()
    x[IN_REGISTERS - _REACH : stop - _REACH].reshape(-1, IN_REGISTERS)[:, : 2 * _REACH].sort()
    x[stop - _REACH :].sort()
    return bool((x[:-1] <= x[1:]).all())
