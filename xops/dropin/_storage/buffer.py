"""The memory that an array and its views share: one array of a backend.

A buffer reads and writes the elements that a layout selects. It writes in place where that is safe,
and otherwise replaces its array with an updated copy, as when a backward pass needs the old values.
No two buffers share memory unless the user's own arrays do.
"""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..._types import Array, Shape
from .layout import (
    Layout,
    Region,
    dense_strides,
    inverse,
    memory_order,
    offset_of,
    positions,
    region_of,
)
from .refusal import refusal
from .scope import HOST, Place

_COPY_IT = "use a copy of the array instead"


class Buffer:
    """One array of a backend, with a record of who else depends on its memory.

    Ownership changes only through `borrow`, `lend`, `reclaim` and `move`.
    """

    is_borrowed = False
    """Whether someone else holds `data`, and so must see every write."""
    is_saved = False
    """Whether a backward pass may need `data` as it is now."""
    is_written = False
    is_own_copy = False
    """Whether `data` comes from our own partial write, so that `is_saved` knows of every use."""
    source: Array = None
    """The caller's array that this stands for, if any."""
    slot: tuple[Any, Any] | None = None
    """The dict or list in which ported code found `source`, and its key there."""
    why_frozen = ""
    """If writes are forbidden, a description of the array for the error message."""
    sketch: Any = None
    """The cached result of `miniature.sketch`."""
    neighbours: Iterable[Array] = ()
    """The call's other array arguments. A write is refused if `data` overlaps one of them."""

    def __init__(self, place: Place, data: Array, strides: Shape | None = None) -> None:
        self.place, self.data, self.strides = place, data, strides
        """The strides are those that NumPy's array would have, with None for C order."""

    def borrow(self, source: Array) -> None:
        """Record that this buffer stands for `source`, an array that someone else holds."""
        self.source, self.is_borrowed = source, self.place.backend.is_mutable

    def lend(self) -> None:
        """Prepare `data` to be handed out, after which every write goes in place."""
        backend = self.place.backend
        if self.place is HOST:
            self.lay_out()
        elif backend.is_mutable and not self.is_borrowed and (self.is_saved or self._is_result()):
            # Later writes go in place, where they must not disturb a backward pass.
            self.data, self.is_saved = self.place.xp.copy(self.data), False
        self.is_borrowed = backend.is_mutable

    def reclaim(self, whole: object) -> bool:
        """Take sole ownership of `data` if possible, and return whether the buffer has it.

        Only a NumPy array can be reclaimed, and only if nothing refers to it but this buffer and
        the container in `slot`. That container then gets the wrapper `whole` instead.
        """
        if not self.is_borrowed or self.place is not HOST:
            return not self.is_borrowed
        holder, key = self.slot or ({}, None)
        is_there = key in (holder if isinstance(holder, dict) else range(len(holder)))
        is_there = is_there and holder[key] is self.data
        if not _is_held_only(self, "data", 1 + (self.source is self.data) + is_there):
            return False
        if is_there:
            holder[key] = whole
        self.is_borrowed, self.source, self.slot = False, None, None
        return True

    def move(self, place: Place, data: Array) -> None:
        """Replace `data` with a copy at another place. Nobody else may hold the old array."""
        self.place, self.data, self.is_saved, self.sketch = place, data, False, None

    def freeze(self, why: str) -> None:
        self.why_frozen = why

    def keep_apart_from(self, neighbours: Iterable[Array]) -> None:
        self.neighbours = neighbours

    @cached_property
    def shape(self) -> Shape:
        try:
            return tuple(map(int, self.data.shape))
        except (TypeError, ValueError):
            problem = f"the code needs an array's shape, but {self.data.shape} has unknown sizes"
            raise refusal(
                problem, "avoid boolean masks and other steps whose size depends on values"
            ) from None

    def read(self, layout: Layout | None) -> Array:
        """The values that a layout selects, which may share memory with `data`."""
        if layout is None:
            return self.data
        xp = self.place.xp
        if not layout.size:
            return xp.reshape(xp.reshape(self.data, (-1,))[:0], layout.shape)
        region = self._region(layout)
        if region is None:
            return xp.take(xp.reshape(self.data, (-1,)), self._positions(layout))
        x = self._framed(region)[region.key]
        x = xp.flip(x, axis=region.flipped) if region.flipped else x
        x = xp.permute_dims(x, region.order) if region.order else x
        if region.new_axes:
            x = x[(*region.new_axes, ...)]
            return x if x.shape == layout.shape else xp.broadcast_to(x, layout.shape)
        return x

    def element(self, key: Any) -> Array:
        """A copy of one element, as a 0-d array."""
        found = self.data[key]
        return np.array(found) if self.place is HOST else self.place.backend.copy(found)

    def write(self, layout: Layout | None, values: Array) -> None:
        """Assign values of the buffer's dtype, which broadcast to the view."""
        xp, backend = self.place.xp, self.place.backend
        if layout is None:
            return self.update(lambda x, copy: xp.at(x, ...).set(values, copy=copy))
        if not layout.size:
            return None
        region = self._region(layout)
        if region is None:
            index = self._positions(layout)
            return self.update(
                lambda x, copy: xp.reshape(
                    xp.at(xp.reshape(x, (-1,)), index).set(values, copy=copy), x.shape
                )
            )
        if values.ndim:
            values = xp.broadcast_to(values, layout.shape)
            # Where a view repeats an element, the last write wins.
            values = values[(*[part or -1 for part in region.new_axes], ...)]
            values = xp.permute_dims(values, inverse(region.order)) if region.order else values
            values = xp.flip(values, axis=region.flipped) if region.flipped else values
        if backend.may_share_memory(self.data, values):
            values = xp.copy(values)  # copying the values is cheaper than copying the buffer

        def written(x: Array, copy: bool | None) -> Array:
            if copy is None and region.frame is None and self._is_safe_in_place(values):
                backend.overwrite(x[region.key], values)
                return x
            framed = xp.at(self._framed(region), region.key).set(values, copy=copy)
            return self._unframed(region, framed)

        self.update(written)
        self.is_own_copy = True
        return None

    def write_element(self, key: tuple[int, ...], value: Array) -> bool:
        """Assign a 0-d array of the buffer's dtype in place, or return False if that is unsafe."""
        if self.is_saved or not self._is_safe_in_place(value):
            return False
        self.check_writable()
        self.place.backend.overwrite(self.data[(*key, ...)], value)
        self.is_written = self.is_own_copy = True
        return True

    def _is_safe_in_place(self, values: Array) -> bool:
        """True if nothing is tracked, or if autograd can record a write into our own copy."""
        backend, data = self.place.backend, self.data
        if backend.can_overwrite(data, values):
            return True
        return (
            self.is_own_copy
            and not self.is_borrowed
            and backend.is_mutable
            and backend.is_tracked(data)
            and backend.admits_kernels(data)
            and backend.why_read_only(data) is None
        )

    def update(self, changed: Callable[[Array, bool | None], Array]) -> None:
        """Replace the contents with `changed(data, copy)`, where `copy` is as in `xops.at`."""
        self.check_writable()
        data = changed(self.data, True if self.is_saved else None)
        if not self.is_borrowed:
            self.data = data
        elif data is not self.data:
            self.place.backend.overwrite(self.data, data)
        self.is_saved, self.is_written, self.is_own_copy = False, True, False

    def for_backward(self, values: Array) -> Array:
        """Protect `values`, which were read from here and which autograd may save, from writes.

        If the buffer owns its data, its next write makes a copy. A borrowed buffer must be written
        in place, so `values` are copied instead.
        """
        if not self.is_borrowed:
            self.is_saved = True
        elif self.place.backend.why_read_only(self.data) is None:
            return self.place.xp.copy(values)
        return values

    def lay_out(self) -> None:
        """Rearrange data on the host so that its real memory order matches `strides`."""
        if not self.is_borrowed and self.data.ndim > 1:
            order = memory_order(self.strides or dense_strides(self.shape))
            self.data = np.asarray(self.data.transpose(order), order="C").transpose(inverse(order))

    def _is_result(self) -> bool:
        """Whether `data` came from a tracked operation, whose backward pass may need it."""
        return not self.is_own_copy and self.place.backend.is_tracked(self.data)

    def check_writable(self) -> None:
        backend = self.place.backend
        if kind := self.why_frozen or (self.is_borrowed and backend.why_read_only(self.data)):
            raise refusal(f"the code writes to {kind}", _COPY_IT)
        if any(x is self.data or backend.overlap(self.data, x) for x in self.neighbours):
            raise refusal("the code writes to an argument that overlaps another", _COPY_IT)
        self.neighbours = ()

    def _region(self, layout: Layout) -> Region | None:
        return region_of(self.shape, self.strides, offset_of(layout), layout.shape, layout.strides)

    def _positions(self, layout: Layout) -> Any:
        found = positions(self.shape, self.strides, layout)
        if found is None:
            raise refusal("the strides reach outside the array", "use sliding_window_view instead")
        return self.place.backend.from_numpy(np.asarray(found), self.place.device)

    def _framed(self, region: Region) -> Array:
        """`data` in the shape to which the region's key applies."""
        xp, x = self.place.xp, self.data
        if region.frame is None:
            return x
        x = x if self.strides is None else xp.permute_dims(x, memory_order(self.strides))
        return xp.reshape(x, region.frame)

    def _unframed(self, region: Region, x: Array) -> Array:
        """Undo `_framed`."""
        xp = self.place.xp
        if region.frame is None:
            return x
        if self.strides is None:
            return xp.reshape(x, self.shape)
        order = memory_order(self.strides)
        x = xp.reshape(x, tuple(self.shape[axis] for axis in order))
        return xp.permute_dims(x, inverse(order))


def _is_held_only(owner: Any, name: str, count: int) -> bool:
    """Whether the array `owner.<name>` has exactly `count` references, and no other view."""
    # `getrefcount` also counts its own argument. `ndarray.resize` makes the same test.
    if sys.getrefcount(getattr(owner, name)) != count + 1:
        return False
    array = getattr(owner, name)
    return type(array) is np.ndarray and (array.base is None or _is_held_only(array, "base", 1))
