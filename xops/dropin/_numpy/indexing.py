"""Reading and writing by index, and the iterator ``x.flat``.

A basic index is applied to the array's layout, and gives a view. An index that contains arrays goes
through `xops.at`, and reads a copy.
"""

import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._backends import backend_of
from ..._types import Array
from .._storage.array import (
    Scalar,
    Value,
    fresh,
    fresh_or_scalar,
    layout,
    ndarray,
    over,
    read,
    view,
)
from .._storage.buffer import Buffer
from .._storage.miniature import miniature, rehearsed, strides_like
from .._storage.scope import HOST, NotNumeric, Place
from .._storage.values import (
    SEQUENCES,
    as_value,
    is_readable,
    native,
    natives,
    on_host,
    place_for,
    unshared,
)
from .._storage.writing import as_assigned, assign, ready_for_write, store
from . import views

_BASIC = frozenset([int, slice, type(None), type(...)])
_NOT_AN_INDEX = (
    "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean "
    "arrays are valid indices"
)


def getitem(x: Value, key: Any) -> Any:
    buffer = x._buffer
    is_line = type(key) is int and x._layout is None and x._lens is None and len(buffer.shape) == 1
    if is_line and -buffer.shape[0] <= key < buffer.shape[0]:
        return over(Scalar, Buffer(buffer.place, buffer.element(key)))
    if type(key) is slice and type(x) is ndarray:
        return view(x, layout(x)[key])
    entries, arrays = _parsed(x, key)
    if isinstance(x, Scalar):
        x = views.as_array(x)
    if not arrays:
        part = layout(x)[entries]
        if type(part) is np.ndarray:
            return view(x, part)
        if x._layout is None and x._lens is None:
            return over(Scalar, Buffer(buffer.place, buffer.element(entries)))
        return views.as_scalar(view(x, layout(x)[(*entries, ...)]))

    place = place_for([x, *arrays])
    source, *indices = natives([x, *arrays], place, [None] * (1 + len(arrays)))
    result = place.xp.at(source, _with(place, entries, indices)).get()
    result = unshared(place, result, [source])
    if result.ndim < 2:
        is_array = any(entry is ... for entry in entries)
        return (fresh if is_array else fresh_or_scalar)(place, result)
    model = rehearsed(operator.getitem, miniature(x), tuple(map(_miniature_entry, entries)))
    return fresh(place, result, strides_like(model, result.shape))


def setitem(x: Value, key: Any, values: Any) -> None:
    entries, arrays = _parsed(x, key)
    if not arrays and _wrote_element(x, entries, values):
        return None
    if arrays:
        values = as_assigned(values, x.dtype)
        is_whole_mask = len(entries) == 1 and arrays[0].dtype == bool and arrays[0].ndim == x.ndim
        if is_whole_mask and values.ndim > 1:
            raise TypeError(f"values for a mask must have 0 or 1 dimensions, got {values.ndim}")
        return update(x, key, values, "set")
    if type(part := layout(x)[entries]) is not np.ndarray:
        values = as_assigned(values, x.dtype)
        if values.ndim:  # let NumPy decide, since some versions accept an array of one element
            np.empty(1, x.dtype)[0] = miniature(values)
        part = layout(x)[(*entries, ...)]
    return assign(view(x, part), values)


def _wrote_element(x: Value, entries: tuple[Any, ...], value: Any) -> bool:
    """Try a fast path for writing one float64 element, and return whether it applied.

    Python loops often fill arrays this way, and such a write needs no view, cast or move.
    """
    buffer, place = x._buffer, x._place
    is_whole = x._layout is None and x._lens is None and x._is_writeable
    if not (is_whole and x.dtype.char == "d" and len(entries) == len(buffer.shape)):
        return False
    if buffer.source is not None and buffer.source is not buffer.data:
        return False
    for at, length in zip(entries, buffer.shape, strict=True):
        if type(at) is not int or not -length <= at < length:
            return False
    if type(value) is float:
        data = place.backend.scalar(value, buffer.data.dtype, place.device)
    elif isinstance(value, Scalar) and value._buffer.place is place:
        data = value._buffer.data
    else:
        return False
    return data.dtype == buffer.data.dtype and buffer.write_element(entries, data)


def update(x: Value, key: Any, values: Value, how: str) -> None:
    """Update ``x[key]`` in place by the method of `xops.at` named `how`, such as "add"."""
    entries, arrays = _parsed(x, key)
    place, (values, *arrays) = ready_for_write(x, [values, *arrays])
    # Autograd keeps the indices, and for some updates the values.
    old, new, *indices = natives(
        [x, values, *arrays], place, [None, x.dtype, *[None] * len(arrays)]
    )
    index = _with(place, entries, indices)

    def updated(data: Array, copy: bool | None) -> Array:
        return getattr(place.xp.at(data, index), how)(new, copy=copy)

    if x._layout is None and x._lens is None and (how == "set" or not x._buffer.is_borrowed):
        x._buffer.update(lambda _, copy: updated(old, copy))
    else:
        store(x, updated(natives([x, values], place, [None, None])[0], True))


def _parsed(x: Value, key: Any) -> tuple[tuple[Any, ...], list[Value]]:
    """The entries of an index, and those of them that are arrays."""
    entries = key if isinstance(key, tuple) else (key,)
    if _BASIC.issuperset(map(type, entries)):
        return entries, []
    entries = tuple(map(_entry, entries))
    _check_indices(x, entries)
    # NumPy lets an empty mask index an axis of any length. Have it check the index, and then
    # replace such masks with empty arrays of integers.
    if any(map(_is_empty_mask, entries)):
        layout(x)[
            tuple([np.zeros(y.shape, y.dtype) if isinstance(y, Value) else y for y in entries])
        ]
        nowhere = as_value(np.zeros(0, np.intp))
        entries = tuple(
            z for y in entries for z in ([nowhere] * y.ndim if _is_empty_mask(y) else [y])
        )
    return entries, [entry for entry in entries if isinstance(entry, Value)]


def _check_indices(x: Value, entries: tuple[Any, ...]) -> None:
    """Raise NumPy's error for indices on the host, which a trace would otherwise clamp."""
    arrays = [entry for entry in entries if isinstance(entry, Value)]
    if arrays and x._place is not HOST and all(y._place is HOST for y in arrays):
        layout(x)[tuple([read(y) if isinstance(y, Value) else y for y in entries])]
    elif len(arrays) > 1 and all(y.dtype.kind != "b" for y in arrays):
        try:
            np.broadcast_shapes(*[y.shape for y in arrays])
        except ValueError as error:
            raise IndexError(str(error)) from None


def _is_empty_mask(entry: Any) -> bool:
    return isinstance(entry, Value) and entry.dtype.kind == "b" and not entry.size


def _entry(entry: Any) -> Any:
    """Normalise one entry of an index to a basic index, or to a wrapper of integers or bools."""
    if type(entry) in _BASIC:
        return entry
    is_array = isinstance(entry, (Value, *SEQUENCES, range, bool, np.bool)) or backend_of(entry)
    if not is_array and hasattr(entry, "__index__"):
        return operator.index(entry)
    if not is_array and not hasattr(entry, "__array__"):
        raise IndexError(_NOT_AN_INDEX)
    try:
        x = as_value(entry if is_array else entry.__array__())
    except NotNumeric:
        raise IndexError(_NOT_AN_INDEX) from None
    if x.dtype.kind not in "biu":
        if isinstance(entry, (*SEQUENCES, range)) and not x.size:
            return as_value(np.zeros(x.shape, np.intp))
        raise IndexError(_NOT_AN_INDEX)
    if isinstance(x, Scalar) and x.dtype.kind != "b" and is_readable(x):
        return int(on_host(x, "an index"))
    return x


def _with(place: Place, entries: tuple[Any, ...], indices: list[Array]) -> tuple[Any, ...]:
    """Build the index for `xops.at`, with the backend's `indices` in place of the wrappers."""
    left = map(place.backend.untraced, indices)
    return tuple(next(left) if isinstance(entry, Value) else _plain(entry) for entry in entries)


def _plain(entry: Any) -> Any:
    if type(entry) is not slice:
        return entry
    bounds = (entry.start, entry.stop, entry.step)
    return slice(*[None if bound is None else operator.index(bound) for bound in bounds])


def _miniature_entry(entry: Any) -> Any:
    if isinstance(entry, Value):
        return miniature(entry) if entry.dtype.kind == "b" else np.zeros_like(miniature(entry))
    return slice(None) if type(entry) is slice else 0 if type(entry) is int else entry


def rows(x: ndarray) -> Iterator[Any]:
    """Iterate over the first axis."""
    if not x.ndim:
        raise TypeError("iteration over a 0-d array")
    return (getitem(x, at) for at in range(x.shape[0]))


class flatiter:
    """The iterator that ``x.flat`` gives, which indexes `x` as if it were flattened."""

    def __init__(self, x: Value) -> None:
        self.base, self.index = views.as_array(x), 0

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> "flatiter":
        return self

    def __next__(self) -> Any:
        if self.index >= len(self):
            raise StopIteration
        self.index += 1
        return self[self.index - 1]

    @property
    def coords(self) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(self.index, self.base.shape)))

    def __getitem__(self, key: Any) -> Any:
        if type(key) is int:
            return getitem(self.base, self._coordinates(key))
        found = getitem(views.reshape(self.base, -1), key)
        return found if isinstance(found, Scalar) else views.c_copy(found)

    def __setitem__(self, key: Any, values: Any) -> None:
        x = self.base
        if type(key) is int:
            return setitem(x, self._coordinates(key), values)
        flat = views.reshape(x, -1)
        source = as_assigned(values, x.dtype)
        if source.ndim:
            if not source.size:
                return None
            source = cycled(source, getitem(flat, key).shape)
        setitem(flat, key, source)
        return None if flat._buffer is x._buffer else assign(x, views.reshape(flat, x.shape))

    def _coordinates(self, at: int) -> tuple[int, ...]:
        if not -len(self) <= at < len(self):
            raise IndexError(f"index {at} is out of bounds for size {len(self)}")
        return tuple(map(int, np.unravel_index(at % len(self), self.base.shape)))

    def copy(self) -> Any:
        return self[:]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self[:]

    def __eq__(self, other: object) -> Any:
        return self[:] == other

    def __ne__(self, other: object) -> Any:
        return self[:] != other


def cycled(values: Value, shape: tuple[int, ...]) -> Value:
    """The values repeated or cut to fill a shape."""
    place = values._place
    return fresh(place, place.xp.resize(native(values, place), shape))
