"""Searching by cells, which spares most values the mispredicted branches of a bisection.

Rounding cannot mislead a search: entries and values get their cells from one function, which never
decreases. So only a value that shares its cell with entries must be compared with them.
"""

import math
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._primitives.tuning import limits
from .keys import Values

Side: TypeAlias = Literal["left", "right"]

_CELLS_PER_ENTRY = 128
_GEOMETRIC_SKEW = 100

_STEP_BITS = 16
_STEP = 1 << _STEP_BITS
_ROUNDER = 1.5 * 2**52  # around here, the low bits of a float count whole numbers


def table_pays(ordered: Values, values: Values) -> bool:
    return (
        values.size >= max(limits.search_table, 4 * ordered.size)
        and ordered.size > 0
        and ordered.dtype.kind in "iuf"
    )


class EvenSteps:
    """Evenly spaced floats need no table: the high bits of a cell count the entries before it."""

    depth = 1

    def __init__(self, ordered: Values, side: Side) -> None:
        self._precedes = np.less if side == "right" else np.less_equal
        self._last_passed = np.concatenate([[np.nan], ordered], dtype=ordered.dtype)
        with np.errstate(all="ignore"):
            first, last = np.float64(ordered[0]), np.float64(ordered[-1])
            self._scale = _STEP * (ordered.size - 1) / (last - first)
            self._shift = _ROUNDER - first * self._scale
            # How far each entry's mark is from a whole number of steps
            strays = self._marks(ordered) - _STEP * np.arange(1, ordered.size + 1)
            self._origin, self._spread = strays.min(), np.ptp(strays)
        self.fits = self._spread < _STEP / 64 and abs(self._origin - _ROUNDER) < 2 * _STEP
        """Whether the entries are even enough for `find` to be used."""

    def find(self, values: Values, out: NDArray[np.intp] | None = None) -> NDArray[np.intp]:
        cells = self._cells(values)
        undecided = cells.astype(np.uint16) <= int(self._spread)
        found = cells if out is None else out
        np.right_shift(cells, _STEP_BITS, out=found)
        count = np.count_nonzero(undecided)
        if 6 * count > values.size:
            found -= self._precedes(values, self._last_passed.take(found))
        elif count:
            (where,) = undecided.nonzero()
            found[where] -= self._precedes(values[where], self._last_passed.take(found[where]))
        return found

    def _marks(self, values: Values) -> NDArray[np.float64]:
        marks: NDArray[np.float64] = np.multiply(values, self._scale, dtype=np.float64)
        marks += self._shift
        return marks

    def _cells(self, values: Values) -> NDArray[np.int64]:
        """Values beyond the entries, and NaN, get the last cell of the first or last step."""
        lowest = self._origin + (_STEP - 1)
        highest = lowest + _STEP * (self._last_passed.size - 1)
        with np.errstate(all="ignore"):
            marks = self._marks(values)
            if not marks.max() <= highest:
                np.fmin(marks, highest, out=marks)
            if marks.min() < lowest:
                np.maximum(marks, lowest, out=marks)
        cells: NDArray[np.int64] = marks.view(np.int64)
        cells -= self._origin.view(np.int64)
        return cells


def _may_be_even(ordered: Values) -> bool:
    """Whether these are floats whose first step is about the average one."""
    if ordered.dtype.kind != "f" or ordered.size < 2:
        return False
    first, second, last = ordered.item(0), ordered.item(1), ordered.item(-1)
    return math.isclose(second - first, (last - first) / (ordered.size - 1), rel_tol=0.01)


def _is_geometric(ordered: Values) -> bool:
    """Whether these are finite floats from zero up, of which half crowd at the bottom."""
    if ordered.dtype.kind != "f" or not 0 <= ordered[0] <= ordered[-1] < np.inf:
        return False
    return 0 < _GEOMETRIC_SKEW * float(ordered[ordered.size // 2]) < float(ordered[-1])


def _rough_logarithms(values: Values) -> Values:
    """A float's bits grow like its logarithm and, unlike `np.log`, are sure never to decrease."""
    with np.errstate(all="ignore"):
        clamped = np.maximum(values, 0, dtype=np.float32)
    logarithms: Values = np.abs(clamped, out=clamped).view(np.int32).astype(np.float32)
    return logarithms


class SearchTable:
    """The range of a sorted array, cut into cells that each know how many entries precede it.

    The cells are equal, on a logarithmic scale if the entries call for one.
    """

    def __init__(self, ordered: Values, side: Side, lookups: int) -> None:
        self._ordered = ordered = np.ascontiguousarray(ordered)
        self._passes = np.less_equal if side == "right" else np.less
        self._is_geometric = _is_geometric(ordered)
        marks = _rough_logarithms(ordered) if self._is_geometric else ordered
        self._float = np.float32 if marks.dtype in (np.float16, np.float32) else np.float64
        count = min(_CELLS_PER_ENTRY * ordered.size, max(limits.block, 2 * ordered.size))
        count = min(count, max(lookups // 4, 16), 1 << 22)
        are_single = self._fit_cells(marks, count)

        occupancy = np.bincount(self._cells(ordered).clip(0), minlength=self._nan_cell + 1)
        preceding = np.cumsum(occupancy) - occupancy
        self.depth = 0 if are_single else int(occupancy.max()).bit_length()
        """How many comparisons the most crowded cell takes."""
        if are_single:
            self._table = preceding + occupancy if side == "right" else preceding
        else:  # a cell that cannot answer by itself holds the complement, which is negative
            self._table = np.where(occupancy > 0, ~preceding, preceding)
        self._nan_position = None
        if ordered.dtype.kind == "f" and np.isnan(ordered[-1]):
            self._nan_position = ordered.searchsorted(ordered[-1], side)
        elif occupancy[-1] or self._is_geometric:
            self._nan_position = np.intp(ordered.size)

    def find(self, values: Values, out: NDArray[np.intp] | None = None) -> NDArray[np.intp]:
        found: NDArray[np.intp] = self._table.take(self._cells(values), out=out, mode="clip")
        if not self.depth:
            return found
        undecided = found < 0
        count = np.count_nonzero(undecided)
        if 3 * count > values.size:
            self._bisect(values, np.maximum(found, ~found, out=found))
        elif count:
            (where,) = undecided.nonzero()
            found[where] = self._bisect(values[where], ~found[where])
        return found

    def _fit_cells(self, marks: Values, count: int) -> bool:
        """Spread cells over the finite marks of the entries, and leave an empty one at each end.

        Return whether each cell between those holds a single integer.
        """
        finite = marks[np.isfinite(marks)]
        low, high = (float(finite[0]), float(finite[-1])) if finite.size else (0.0, 0.0)
        are_single = marks.dtype.kind != "f" and high - low <= count and abs(low) < 2**52
        info = np.finfo(self._float)
        width = (high / count - low / count) or abs(low) / count or 1 / count
        width = 1 if are_single else max(width, float(info.tiny))
        self._origin = self._float(max(low - 2 * width, -float(info.max)))
        self._scale = self._float(1 / width)
        self._nan_cell = count + 4
        return are_single

    def _cells(self, values: Values) -> NDArray[np.intp]:
        """Cells before the first may come out negative, however far before they lie."""
        if self._is_geometric:
            values = _rough_logarithms(values)
        with np.errstate(all="ignore"):
            offsets = np.subtract(values, self._origin, dtype=self._float)
            offsets *= self._scale
            if not offsets.max() <= self._nan_cell:
                np.fmin(offsets, self._float(self._nan_cell), out=offsets)
            cells: NDArray[np.intp] = offsets.astype(np.intp)
        return cells

    def _bisect(self, values: Values, found: NDArray[np.intp]) -> NDArray[np.intp]:
        """Advance from the first entry of each cell, in place and without a branch."""
        for level in reversed(range(self.depth)):
            stride = 1 << level
            passed = self._passes(self._ordered[stride - 1 :].take(found, mode="clip"), values)
            found += passed * stride if level else passed
        np.minimum(found, self._ordered.size, out=found)
        if self._nan_position is not None:
            found[np.isnan(values)] = self._nan_position
        return found


Table: TypeAlias = EvenSteps | SearchTable


def search_table(ordered: Values, side: Side, lookups: int) -> Table:
    if _may_be_even(ordered) and (steps := EvenSteps(ordered, side)).fits:
        return steps
    return SearchTable(ordered, side, lookups)
