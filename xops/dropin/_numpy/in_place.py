"""NumPy's functions that write into an argument, and its tests for shared memory.

Two views of one buffer are tested by their layouts, so the answer is NumPy's even on a backend that
has no views.
"""

from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds, normalize_axis_index

from .._storage.array import Value, layout, read
from .._storage.layout import positions
from .._storage.miniature import miniature
from .._storage.values import PLAIN, as_value
from .._storage.writing import assign
from . import adapters, creation, indexing, views
from .forwarding import FUNCTIONS as FORWARDED


def copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    target = as_value(dst)
    source = src if type(src) in PLAIN else as_value(src)
    model = miniature(source) if isinstance(source, Value) else source
    np.copyto(np.empty(np.shape(model), target.dtype), model, casting)
    source = creation.asarray(source, target.dtype)
    assign(target, source if where is True else adapters.where(where, source, target))


def put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    x, index = as_value(a), views.ravel(creation.asarray(ind, np.intp))
    if mode != "raise":
        index = index % x.size if mode == "wrap" else FORWARDED["clip"](index, 0, x.size - 1)
    indexing.flatiter(x)[index] = views.ravel(v)


def put_along_axis(arr: Any, indices: Any, values: Any, axis: Any) -> None:
    x, index = as_value(arr), as_value(indices)
    if index.dtype.kind not in "iu":
        raise IndexError("`indices` must be an integer array")
    if index.ndim != (1 if axis is None else x.ndim):
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    if axis is None:
        indexing.flatiter(x)[index] = views.broadcast_to(values, index.shape)
    else:
        key: list[Any] = list(np.indices(x.shape, sparse=True))
        key[normalize_axis_index(axis, x.ndim)] = index
        indexing.setitem(x, tuple(key), values)


def putmask(a: Any, /, mask: Any, values: Any) -> None:
    x, mask = as_value(a), creation.asarray(mask, bool)
    if mask.size != x.size:
        raise ValueError("putmask: mask and data must be the same size")
    source = indexing.cycled(creation.asarray(values, x.dtype), x.shape)
    assign(x, adapters.where(views.reshape(mask, x.shape), source, x))


def place(arr: Any, mask: Any, vals: Any) -> None:
    x = as_value(arr)
    indexing.flatiter(x)[views.reshape(creation.asarray(mask, bool), x.size)] = views.ravel(vals)


def shares_memory(a: Any, b: Any, /, max_work: Any = None) -> bool:
    x, y = as_value(a), as_value(b)
    if x._buffer is not y._buffer:
        own = x._place
        return own is y._place and own.backend.overlap(read(x), read(y))
    if {x._lens, y._lens} == {"real", "imag"} or not (x.size and y.size):
        return False
    first: Any = positions(x._buffer.shape, x._buffer.strides, layout(x))
    second: Any = positions(x._buffer.shape, x._buffer.strides, layout(y))
    return bool(np.isin(first, second).any())


def may_share_memory(a: Any, b: Any, /, max_work: Any = None) -> bool:
    x, y = as_value(a), as_value(b)
    if x._buffer is not y._buffer or not (x.size and y.size):
        return shares_memory(x, y)
    (low, high), (other_low, other_high) = (byte_bounds(layout(z)) for z in (x, y))
    return low <= other_high and other_low <= high


FUNCTIONS = {
    f.__name__: f
    for f in (copyto, may_share_memory, place, put, put_along_axis, putmask, shares_memory)
}
