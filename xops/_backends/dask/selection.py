"""Exact order statistics of slices that span many chunks, by radix selection.

Values become unsigned keys that sort in the same order. The wanted key is found one digit at a
time: each pass over the array counts the next digit among the keys that share the digits found so
far.
"""

import math
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ... import _primitives as prims
from ..._primitives.selection import slices_last
from ..._primitives.tuning import limits
from ..._shapes import extent
from ..._types import Array
from ..registry import NUMPY
from .graphs import chunkwise, each_chunk, folded, from_tasks, key, new_name
from .passes import Rereader

Values: TypeAlias = NDArray[Any]


class Search(NamedTuple):
    """The state of the search for each rank. Both fields have shape (ranks, *slices)."""

    prefixes: Values
    """The digits found so far."""
    ranks: Values
    """The wanted rank among the keys that begin with those digits."""


def order_statistics(x: Array, ranks: Array, axes: tuple[int, ...]) -> Array:
    others = [axis for axis in range(x.ndim) if axis not in axes]
    width = _digit_width(x, ranks, axes, others)
    if width is None:
        labels = ["rank", *others]
        select = partial(_select, axes)
        return chunkwise(select, labels, (x, range(x.ndim)), (ranks, labels), dtype=x.dtype)

    ranks = ranks.rechunk([-1, *(x.chunks[a] if n > 1 else -1 for a, n in _pairs(others, ranks))])
    every, rereader, search = range(x.ndim), Rereader(x), None
    for shift in range(8 * x.itemsize - width, -1, -width):
        count = partial(_count_digits, axes, shift, width)
        if search is None:
            counts = each_chunk(count, x, x.chunks, None)
        else:
            operands = (rereader.after(search), every), (search, every)
            counts = chunkwise(count, every, *operands, dtype=None)
        search = _narrowed(folded(_total, counts, axes), search, ranks, others, width)
    chunks = [ranks.chunks[0], *(x.chunks[axis] for axis in others)]
    return each_chunk(partial(_values, x.dtype), search, chunks, x.dtype)


def _pairs(others: list[int], ranks: Array) -> list[tuple[int, int]]:
    return list(zip(others, ranks.shape[1:], strict=True))


def _digit_width(x: Array, ranks: Array, axes: tuple[int, ...], others: list[int]) -> int | None:
    """How many bits a pass settles; None where it is better to bring each slice together."""
    if x.dtype.kind == "c" or all(x.numblocks[axis] == 1 for axis in axes):
        return None
    if not all(extent(x, axis) for axis in others) or not extent(ranks, 0):
        return None
    searches = ranks.shape[0] * math.prod(x.chunksize[axis] for axis in others)
    widths = [width for width in (16, 8) if width <= 8 * x.itemsize]
    return next((width for width in widths if searches << width <= limits.counters), None)


def _narrowed(counts: Array, search: Array, ranks: Array, others: list[int], width: int) -> Array:
    def task_at(index: tuple[int, ...]) -> Any:
        if search is not None:
            return partial(_narrow, width), key(counts, index), key(search, index)
        place = [index[axis] if length > 1 else 0 for axis, length in _pairs(others, ranks)]
        return partial(_begin, width), key(counts, index), key(ranks, (0, *place))

    sources = [counts, ranks if search is None else search]
    return from_tasks(new_name("narrow"), task_at, counts.chunks, None, sources)


def _count_digits(
    axes: tuple[int, ...], shift: int, width: int, chunk: Values, search: Search | None = None
) -> Values:
    """Counts of shape (ranks, *slices, digits). At first, one row serves every rank."""
    slices = slices_last(NUMPY, chunk, axes)
    shape = slices.shape[:-1]
    rows = slices.reshape(math.prod(shape), slices.shape[-1])
    prefixes, served = np.zeros((1, len(rows)), np.uint8), np.zeros(1, np.intp)
    if search is not None:
        prefixes, served = np.unique(
            search.prefixes.astype(f"u{chunk.itemsize}").reshape(-1, len(rows)),
            axis=0,
            return_inverse=True,
        )
    counts = np.zeros((len(prefixes), len(rows) << width), np.intp)
    firsts = np.arange(len(rows)) << width
    step = max(limits.block // 4 // len(rows), 16)
    for start in range(0, rows.shape[1], step):
        keys = _keys(rows[:, start : start + step]) >> shift
        if search is None:
            np.add.at(counts[0], (keys.astype(np.intp) + firsts[:, None]).reshape(-1), 1)
            continue
        found = np.flatnonzero(prims.membership(NUMPY, keys >> width, prefixes.reshape(-1)))
        if not found.size:
            continue
        row, keys = found // keys.shape[1], keys.reshape(-1)[found]
        cells = firsts[row] + (keys & ((1 << width) - 1)).astype(np.intp)
        for table, wanted in zip(counts, prefixes, strict=True):
            np.add.at(table, cells[keys >> width == wanted[row]], 1)
    return counts[served.reshape(-1)].reshape(-1, *shape, 1 << width)


def _total(counts: list[Values]) -> Any:
    return sum(counts[1:], counts[0])


def _begin(width: int, counts: Values, ranks: Values) -> Search:
    return _narrow(width, counts, Search(np.zeros((), np.uint64), ranks))


def _narrow(width: int, counts: Values, search: Search) -> Search:
    is_before = counts.cumsum(axis=-1) <= search.ranks[..., None]
    digits = np.minimum(is_before.sum(axis=-1), (1 << width) - 1).astype(np.uint64)
    ranks = search.ranks - (counts * is_before).sum(axis=-1)
    # An empty slice has no element at any rank.
    ranks = np.where(counts.any(axis=-1), ranks, -1)
    return Search(search.prefixes << width | digits, ranks)


def _keys(x: Values) -> Values:
    bits = x.view(f"u{x.itemsize}")
    top = 1 << (8 * x.itemsize - 1)
    if x.dtype.kind != "f":
        return bits ^ top if x.dtype.kind == "i" else bits
    keys: Values = (x.view(f"i{x.itemsize}") >> (8 * x.itemsize - 1)).view(bits.dtype)
    keys |= top
    keys ^= bits
    keys[np.isnan(x)] = 2 * top - 1
    return keys


def _values(dtype: np.dtype[Any], search: Search) -> Values:
    if (search.ranks < 0).any():
        return _of_nothing(search.ranks.shape, dtype)
    keys = search.prefixes.astype(f"u{dtype.itemsize}")
    top = 1 << (8 * dtype.itemsize - 1)
    if dtype.kind == "f":
        keys = np.where(keys >= top, keys ^ top, ~keys)
    return (keys ^ top if dtype.kind == "i" else keys).view(dtype)


def _select(axes: tuple[int, ...], x: Values, ranks: Values) -> Any:
    if x.size:
        return prims.order_statistics(NUMPY, x, ranks, axes)
    others = [length for axis, length in enumerate(x.shape) if axis not in axes]
    return _of_nothing((len(ranks), *others), x.dtype)


def _of_nothing(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Values:
    """The statistics of slices whose length was unknown, and has turned out to be zero."""
    if dtype.kind not in "fc" and 0 not in shape:
        raise ValueError(f"an empty slice of {dtype} has no median or quantile")
    return np.full(shape, np.nan if dtype.kind in "fc" else 0, dtype)
