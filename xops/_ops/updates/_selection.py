"""Any NumPy index, reduced to a form that every backend can apply.

An index is applied in three steps:

1. Its slices and integers cut out the *region*, which keeps every axis and has positive steps.
2. The axes that its arrays (the *pickers*) select from move to the front, which gives the *block*.
3. The pickers select from the block. The *picks* are NumPy's result, except that axes may still
have to be reordered or reversed.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ..._args import Place, as_integer, check_known_sizes
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._backends import backend_of
from ..._call import Call
from ..._primitives.writing import WHOLE
from ..._types import Array, Shape
from .._indices import BadIndexError, as_indices, out_of_range
from ._operands import broadcast_values


class Picker(NamedTuple):
    """An array in an index: a mask over adjacent axes, or integers into those axes flattened."""

    axes: tuple[int, ...]
    array: Array
    is_mask: bool


class Selection:
    """A parsed index into `x`: a slice for each axis, and the pickers."""

    def __init__(self, call: Call, place: Place, x: Array, entries: tuple[Any, ...]) -> None:
        self.backend = place.backend
        self.slices: tuple[slice, ...] = ()
        self.pickers: list[Picker] = []
        self.lengths: Shape = ()
        """The lengths of the result's axes that come from slices and None."""
        self.position = 0
        """The place in `lengths` at which the axes of the index arrays are inserted."""
        self.rest: Shape = ()
        """The block's shape, without the leading axes that the pickers select from."""
        self._reversed: tuple[int, ...] = ()

        self._parse(call, x, [_read_entry(call, place, entry) for entry in entries])
        self.picked = tuple([axis for picker in self.pickers for axis in picker.axes])
        self._order = (*self.picked, *[axis for axis in range(x.ndim) if axis not in self.picked])

    @property
    def lone_mask(self) -> Array | None:
        """The index's only array, if that is a mask."""
        only = len(self.pickers) == 1 and self.pickers[0].is_mask
        return self.pickers[0].array if only else None

    @property
    def is_row_list(self) -> bool:
        """Whether the index is ``x[indices]`` with 1-d integers, so that no axis has to move."""
        if self.picked != (0,) or len(self.pickers) > 1 or self.lengths != self.rest:
            return False
        _, array, is_mask = self.pickers[0]
        return not is_mask and array.ndim == 1 and all(part == WHOLE for part in self.slices)

    def block(self, x: Array) -> Array:
        return self._permuted(x[(*self.slices, ...)], self._order)

    def region(self, block: Array) -> Array:
        return self._permuted(block, [self._order.index(axis) for axis in range(block.ndim)])

    def result(self, picks: Array, shape: Shape) -> Array:
        """Arrange the picks as NumPy's result. The index arrays broadcast to `shape`."""
        picks = self.backend.xp.reshape(self._flipped(picks), (*shape, *self.lengths))
        return self._permuted(picks, _swapped_runs(picks.ndim, len(shape), self.position))

    def picks(self, call: Call, values: Array, shape: Shape) -> Array:
        """The inverse of `result`, for values that broadcast to its shape."""
        before, after = self.lengths[: self.position], self.lengths[self.position :]
        values = broadcast_values(call, self.backend, values, (*before, *shape, *after))
        values = self._permuted(values, _swapped_runs(values.ndim, self.position, len(shape)))
        return self._flipped(self.backend.xp.reshape(values, (*shape, *self.rest)))

    def _flipped(self, picks: Array) -> Array:
        if not self._reversed:
            return picks
        first = picks.ndim - len(self.rest)
        return self.backend.xp.flip(picks, axis=tuple([first + axis for axis in self._reversed]))

    def _permuted(self, x: Array, order: Any) -> Array:
        order = tuple(order)
        return x if order == tuple(range(x.ndim)) else self.backend.xp.permute_dims(x, order)

    def _parse(self, call: Call, x: Array, entries: list[Any]) -> None:
        spare = x.ndim - sum([_axes_used(entry) for entry in entries])
        ellipses = sum([entry is Ellipsis for entry in entries])
        if spare < 0:
            raise _bad(call, f"covers {x.ndim - spare} axes, but x has shape {tuple(x.shape)}")
        if ellipses > 1:
            raise _bad(call, f"may hold at most one Ellipsis, got {ellipses}")

        # As in NumPy, integers count as advanced indices when placing the axes of index arrays.
        advanced = []
        for number, entry in enumerate(entries if ellipses else [*entries, ...]):
            if entry is None:
                self.lengths += (1,)
            elif entry is Ellipsis:
                for _ in range(spare):
                    self._add_slice(call, x, WHOLE)
            elif isinstance(entry, slice):
                self._add_slice(call, x, entry)
            else:
                advanced.append(number)
                together = number - advanced[0] == len(advanced) - 1
                self.position = len(self.lengths) if together else 0
                if isinstance(entry, Picker):
                    self._add_picker(call, x, entry)
                else:
                    self._add_integer(call, x, entry)

    def _add_slice(self, call: Call, x: Array, entry: slice) -> None:
        entry, length, is_reversed = _forwards(call, entry, x.shape[len(self.slices)])
        if is_reversed:
            self._reversed += (len(self.rest),)
        self.slices += (entry,)
        self.lengths += (length,)
        self.rest += (length,)

    def _add_integer(self, call: Call, x: Array, entry: int) -> None:
        length = x.shape[len(self.slices)]
        check_known_sizes(call, length)
        if not -length <= entry < length:
            raise out_of_range(call, "index", entry, length)
        self.slices += (spaced(entry % length, 1, 1),)
        self.rest += (1,)

    def _add_picker(self, call: Call, x: Array, entry: Picker) -> None:
        first, count = len(self.slices), len(entry.axes)
        covered = tuple(x.shape[first : first + count])
        check_known_sizes(call, *covered, *entry.array.shape)
        if entry.is_mask and tuple(entry.array.shape) != covered:
            shape = tuple(entry.array.shape)
            raise _bad(call, f"holds a mask of shape {shape} for axes of shape {covered}")
        self.pickers.append(Picker(tuple(range(first, first + count)), entry.array, entry.is_mask))
        self.slices += (WHOLE,) * count


def _forwards(call: Call, entry: slice, length: int) -> tuple[slice, int, bool]:
    """The same positions with a positive step, their number, and whether that reverses them."""
    if entry == WHOLE:
        return entry, length, False
    check_known_sizes(call, length)
    bounds = [
        None if bound is None else as_integer(call, "each part of a slice", bound)
        for bound in (entry.start, entry.stop, entry.step)
    ]
    if bounds[2] == 0:
        raise call.value_error(f"a slice's step must not be zero, got {entry}")
    # Older PyTorch compilers cannot trace `slice.indices` (seen in 2.10).
    positions = range(length)[slice(*bounds)]
    start, step, count = positions.start, positions.step, len(positions)
    if step < 0 and count > 1:
        return spaced(start + (count - 1) * step, count, -step), count, True
    return spaced(start, count, step), count, False


def spaced(start: int, count: int, step: int) -> slice:
    """A slice of `count` positions. It stops right after the last, as some backends require."""
    if count < 2:
        return slice(start, start + 1, 1) if count else slice(0, 0, 1)
    return slice(start, start + (count - 1) * step + 1, step)


def span(x: Array, axes: tuple[int, ...]) -> int:
    """The length of some axes when they are flattened into one."""
    length: int = math.prod([x.shape[axis] for axis in axes])
    return length


def is_basic(entry: Any) -> bool:
    return entry is None or entry is Ellipsis or type(entry) is int or isinstance(entry, slice)


def _read_entry(call: Call, place: Place, entry: Any) -> Any:
    """Normalise one entry of an index to None, Ellipsis, a slice, an int or a `Picker`.

    A picker's axes count from 0 here, and `Selection` later shifts them into place.
    """
    backend = place.backend
    if is_basic(entry):
        return entry
    if backend_of(entry) is None:
        if isinstance(entry, (bool, np.bool)):  # adds an axis of length 1 or 0, and uses none
            dtype = backend.default_dtype("indexing", place.device)
            return Picker((), backend.xp.zeros(int(entry), dtype=dtype, device=place.device), False)
        if hasattr(entry, "__index__"):
            return as_integer(call, "index", entry)
        if not hasattr(entry, "__len__"):
            raise call.type_error(
                "index must hold integers, slices, None, Ellipsis and integer or bool arrays, "
                f"got {describe(entry)}"
            )
    array = convert(call, "index", entry, place)
    if backend.traits[array.dtype].kind == "b":
        return Picker(tuple(range(array.ndim)), array, True)
    return Picker((0,), as_indices(call, "index", backend, array), False)


def _axes_used(entry: Any) -> int:
    if isinstance(entry, Picker):
        return len(entry.axes)
    return 0 if entry is None or entry is Ellipsis else 1


def _swapped_runs(ndim: int, first: int, second: int) -> tuple[int, ...]:
    """The permutation that exchanges the leading `first` axes with the next `second` axes."""
    return (*range(first, first + second), *range(first), *range(first + second, ndim))


def _bad(call: Call, problem: str) -> Exception:
    return BadIndexError(f"{call.name}: index {problem}")
