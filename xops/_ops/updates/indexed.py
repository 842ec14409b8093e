"""`at`: reading and updating by any NumPy index."""

from __future__ import annotations

import enum
from typing import Any

from ... import _primitives as prims
from ..._args import Place, broadcast_shape, check_allocatable
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import index_dtype
from ..._primitives.writing import WHOLE
from ..._types import Array, ArrayLike, Shape
from .._indices import checked_indices, update_indices
from ._operands import as_target, as_values, broadcast_values
from ._selection import Picker, Selection, is_basic, span
from ._writing import write_masked, write_rows, write_slices


class _Index(enum.Enum):
    NOT_GIVEN = enum.auto()  # None is itself an index


@op
def at(call: Call, x: ArrayLike, index: Any = _Index.NOT_GIVEN, /) -> At:
    """Read or update the elements that an index selects, without changing the array.

    Write ``at(x)[index]`` or ``at(x, index)``, followed by a method. It is the portable form of
    ``x[index] = values`` and ``x[index] += values``, like JAX's ``x.at[index]``.

    Every occurrence of a repeated index is applied, where NumPy's ``+=`` applies one. For ``set``,
    the last wins. Checking an index array waits for a GPU. Under tracing, an update that is out of
    range is dropped, and a read is clamped. A mask can be traced only in an update, and only if it
    is the sole array in the index.

    On Dask, the axes that an array indexes are brought into one chunk.

    Parameters
    ----------
    x : array_like
        The array to read or update.
    index : index, optional
        Any NumPy index: integers, slices of any step, None, Ellipsis, integer arrays, bool masks,
        lists, or a tuple of these. If it is omitted here, give it in square brackets.

    Returns
    -------
    object
        It has these methods:

        - ``get()`` returns ``x[index]``, which may be a view if the index holds no array.
        - ``set``, ``add``, ``subtract``, ``multiply``, ``divide``, ``power``, ``min`` and ``max``
          take ``(values, *, copy=True)``. The values broadcast to the selection, and the result is
          the whole updated array, in the shape and dtype of `x`. With ``copy=None`` they may
          overwrite `x` to save a copy, so use only the result afterwards.

    Raises
    ------
    IndexError
        If the index is out of range, covers too many axes, or has a mask of the wrong shape. The
        error is also a `ValueError`.
    TypeError
        If the index has the wrong type, or is a traced mask where none is allowed. Also if the
        dtype of `x` does not suit the update, as in adding floats to integers, dividing integers,
        or taking the minimum of complex numbers.
    ValueError
        If the index is missing or given twice, the values do not broadcast to the selection, an
        integer is raised to a negative power, or `copy` is False.

    See Also
    --------
    xops.scatter : Updates at an array of indices along one axis.
    xops.numpy.where : Chooses between two whole arrays by a mask.

    Examples
    --------
    >>> xops.at([0, 0, 0, 0])[[0, 0, 2]].add(5)
    array([10,  0,  5,  0])
    >>> xops.at([1, 2, 3, 4])[::-2].get()
    array([4, 2])
    """
    return At(call, x, index)


class At:
    """An array and an index into it. See `at`."""

    __iter__ = None  # or Python would iterate by indexing, for ever

    def __init__(self, call: Call, x: ArrayLike, index: Any) -> None:
        self._call, self._x, self._index = call, x, index

    def __getitem__(self, index: Any) -> At:
        if self._index is not _Index.NOT_GIVEN:
            raise self._call.value_error("index was given twice; write at(x)[i, j]")
        return At(self._call, self._x, index)

    def get(self) -> Array:
        """``x[index]``, which may be a view if the index holds no array."""
        place, x, entries = self._operands(None)
        return _read(self._call, place.backend, x, Selection(self._call, place, x, entries))

    def set(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Replace the selection with `values`, cast as by NumPy's assignment."""
        return self._update("set", values, copy)

    def add(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Add `values` to the selection."""
        return self._update("sum", values, copy)

    def subtract(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Subtract `values` from the selection."""
        return self._update("difference", values, copy)

    def multiply(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Multiply the selection by `values`."""
        return self._update("prod", values, copy)

    def divide(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Divide a floating selection by `values`."""
        return self._update("quotient", values, copy)

    def power(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Raise the selection to the power of `values`.

        At a repeated index, complex exponents are multiplied together and applied once.
        """
        return self._update("power", values, copy)

    def min(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Replace the selection with its elementwise minimum with `values`. NaN propagates."""
        return self._update("min", values, copy)

    def max(self, values: ArrayLike, /, *, copy: bool | None = True) -> Array:
        """Replace the selection with its elementwise maximum with `values`. NaN propagates."""
        return self._update("max", values, copy)

    def _operands(self, values: ArrayLike) -> tuple[Place, Array, tuple[Any, ...]]:
        call = self._call
        if self._index is _Index.NOT_GIVEN:
            raise call.value_error("index is missing; write at(x)[index] or at(x, index)")
        entries = self._index if isinstance(self._index, tuple) else (self._index,)
        arrays = [entry for entry in entries if not is_basic(entry)]
        return (*as_target(call, self._x, "values", values, arrays), entries)

    def _update(self, how: str, values: ArrayLike, copy: Any) -> Array:
        call = self._call
        if copy is not True and copy is not None:
            problem = f"copy must be True, or None to allow reusing x; got {describe(copy)}"
            raise call.value_error(problem) if copy is False else call.type_error(problem)
        place, x, entries = self._operands(values)
        backend = place.backend
        values = as_values(call, "values", place, values, x, how)
        if how == "power" and backend.traits[x.dtype].kind == "i":
            problem = "values must not be negative when they are powers of integers"
            values = backend.require(values, values >= 0, lambda: call.value_error(problem))
        selection = Selection(call, place, x, entries)
        arrays = [picker.array for picker in selection.pickers]
        reuse = copy is None and backend.can_overwrite(x, values, *arrays)
        if not arrays:
            values = selection.picks(call, values, ()) if values.ndim else values
            return write_slices(backend, x, selection.slices, values, how, reuse)
        if selection.is_row_list:
            values = broadcast_values(call, backend, values, (*arrays[0].shape, *selection.rest))
            return write_rows(call, "index", backend, x, arrays[0], values, how, reuse)
        block = _updated_block(call, backend, x, selection, values, how, reuse)
        if all(part == WHOLE for part in selection.slices):
            return selection.region(block)
        return write_slices(backend, x, selection.slices, selection.region(block), "set", reuse)


def _read(call: Call, backend: Backend, x: Array, selection: Selection) -> Array:
    xp = backend.xp
    block = selection.block(x)
    if not selection.pickers:
        return selection.result(block, ())
    if (mask := selection.lone_mask) is not None:
        _require_values(call, backend, mask)
        picks = prims.compact(backend, _rows(backend, x, selection, block), xp.reshape(mask, (-1,)))
        return selection.result(picks, (picks.shape[0],))

    pickers, shape = _integer_pickers(call, backend, selection)
    flat = None
    for picker in pickers:
        length = span(x, picker.axes)
        indices = checked_indices(call, "index", backend, picker.array, length)
        flat = indices if flat is None else flat * length + indices
    picks = xp.take(_rows(backend, x, selection, block), xp.reshape(flat, (-1,)), axis=0)
    return selection.result(picks, shape)


def _updated_block(
    call: Call,
    backend: Backend,
    x: Array,
    selection: Selection,
    values: Array,
    how: str,
    reuse: bool,
) -> Array:
    xp = backend.xp
    block, mask = selection.block(x), selection.lone_mask
    if mask is None:
        pickers, shape = _integer_pickers(call, backend, selection)
        flat = _flat_update_indices(call, backend, x, pickers)
    else:
        along_mask = selection.position - len(selection.lengths) - 1
        if values.ndim < -along_mask or values.shape[along_mask] == 1:
            values = selection.picks(call, values, (1,))[0, ...] if values.ndim else values
            return write_masked(backend, block, mask, values, how, reuse)
        flat = _positions_to_update(call, backend, mask, values.shape[along_mask])
        shape = tuple(flat.shape)
    rows, flat = _rows(backend, x, selection, block), xp.reshape(flat, (-1,))
    values = xp.reshape(selection.picks(call, values, shape), (flat.shape[0], *selection.rest))
    rows = write_rows(call, "index", backend, rows, flat, values, how, reuse)
    return xp.reshape(rows, block.shape)


def _rows(backend: Backend, x: Array, selection: Selection, block: Array) -> Array:
    """The block, with the axes that index arrays select from merged into one first axis."""
    return backend.xp.reshape(block, (span(x, selection.picked), *selection.rest))


def _integer_pickers(
    call: Call, backend: Backend, selection: Selection
) -> tuple[list[Picker], Shape]:
    """The pickers with masks turned to positions, and the shape that they broadcast to."""
    pickers = [
        Picker(picker.axes, _positions(call, backend, picker.array), False)
        if picker.is_mask
        else picker
        for picker in selection.pickers
    ]
    if len(pickers) == 1:
        return pickers, tuple(pickers[0].array.shape)
    named = {f"index array {number}": picker.array for number, picker in enumerate(pickers)}
    shape = broadcast_shape(call, **named)
    check_allocatable(call, "index", (*shape, *selection.rest))
    return pickers, shape


def _flat_update_indices(call: Call, backend: Backend, x: Array, pickers: list[Picker]) -> Array:
    """One index into the merged axes, which is out of range if any of its parts is."""
    if len(pickers) == 1:
        return pickers[0].array
    flat, dropped, total = None, None, 1
    for picker in pickers:
        length = span(x, picker.axes)
        indices = update_indices(call, "index", backend, picker.array, length)
        flat, total = indices if flat is None else flat * length + indices, total * length
        if backend.is_lazy(indices):
            dropped = indices == length if dropped is None else dropped | (indices == length)
    return flat if dropped is None else backend.xp.where(dropped, total, flat)


def _positions(call: Call, backend: Backend, mask: Array) -> Array:
    mask = backend.xp.reshape(mask, (-1,))
    _require_values(call, backend, mask)
    return backend.xp.nonzero(mask)[0]


def _positions_to_update(call: Call, backend: Backend, mask: Array, count: int) -> Array:
    """The flat positions where a mask is true.

    A traced mask needs a static result, so it is taken to have `count` true elements, one for each
    slice of the values.
    """
    xp = backend.xp
    mask = xp.reshape(mask, (-1,))
    if not backend.is_lazy(mask):
        return xp.nonzero(mask)[0]
    dtype, device, length = index_dtype(backend, mask), backend.device(mask), mask.shape[0]
    everywhere = xp.arange(length, dtype=dtype, device=device)
    positions = prims.compact(
        backend, everywhere, mask, count, backend.scalar(length, dtype, device)
    )
    problem = f"values must have one slice for each true element of the mask, got {count}"
    matches = xp.count_nonzero(mask) == count
    return backend.require(positions, matches, lambda: call.value_error(problem))


def _require_values(call: Call, backend: Backend, mask: Array) -> None:
    if backend.is_lazy(mask) and not backend.allows_unknown_sizes:
        raise call.type_error(
            "index holds a traced or lazy mask, so the shape of the selection is unknown; "
            "use where, or compress with size="
        )
