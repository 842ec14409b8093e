"""Steps that sorting, grouping and ranking share, written over the primitives."""

import math
from typing import Any

from .._types import Array
from .backend import Backend
from .scattering import scatter
from .sorting import argsort, lexical_order, real_keys, sort
from .tuning import limits


def row_order(backend: Backend, rows: Array) -> Array:
    """The stable dictionary order of the rows of a matrix."""
    xp = backend.xp
    length = rows.shape[0]
    if length == 0 or rows.shape[1] == 0:
        return positions(backend, rows, length)
    keys = xp.stack(real_keys(backend, backend.detach(rows)), axis=-1)
    columns = xp.matrix_transpose(xp.reshape(keys, (length, -1)))
    while columns.shape[0] > limits.few_columns:
        columns = _ranks_of_pairs(backend, columns)
    return lexical_order(backend, xp.unstack(columns), 0)


def _ranks_of_pairs(backend: Backend, keys: Array) -> Array:
    """Merge each pair of keys into one rank that sorts alike, so that long rows take few passes."""
    xp = backend.xp
    if keys.shape[0] % 2:
        keys = xp.concat([keys, keys[-1:, :]])
    pair = [keys[0::2, :], keys[1::2, :]]
    order = lexical_order(backend, pair, 1)
    major, minor = [
        run_starts(backend, xp.take_along_axis(key, order, axis=1), equal_nan=True) for key in pair
    ]
    return unsorted(backend, run_numbers(backend, major | minor), order)


def positions(backend: Backend, like: Array, length: int) -> Array:
    """0 to `length` - 1 as indices on the device of `like`."""
    device = backend.device(like)
    return backend.xp.arange(length, dtype=backend.default_dtype("indexing", device), device=device)


def run_starts(backend: Backend, x: Array, *, equal_nan: bool = False) -> Array:
    """Along the last axis, whether each element is the first or differs from the one before."""
    xp = backend.xp
    if x.shape[-1] == 0:
        return xp.zeros_like(x, dtype=xp.bool)
    differs = xp.not_equal(x[..., 1:], x[..., :-1])
    if equal_nan and backend.traits[x.dtype].is_inexact:
        missing = xp.isnan(x)
        differs = differs & ~(missing[..., 1:] & missing[..., :-1])
    return xp.concat([xp.ones_like(x[..., :1], dtype=xp.bool), differs], axis=-1)


def run_numbers(backend: Backend, starts: Array) -> Array:
    """Along the last axis, which run each element is in, counting from 0."""
    index = backend.default_dtype("indexing", backend.device(starts))
    return backend.xp.cumulative_sum(backend.cast(starts, index), axis=-1, dtype=index) - 1


def unsorted(backend: Backend, values: Array, order: Array) -> Array:
    """Undo taking in `order`, a permutation along the last axis."""
    xp = backend.xp
    if order.ndim > 1:
        rows = positions(backend, order, math.prod(order.shape[:-1]))
        order = order + xp.reshape(rows * order.shape[-1], (*order.shape[:-1], 1))
    flat = xp.reshape(values, (-1,))
    return xp.reshape(scatter(backend, flat, xp.reshape(order, (-1,)), flat, "set"), values.shape)


@sort.vjp
def _(backend: Backend, g: Array, _: None, x: Array, axis: int, **options: bool) -> Any:
    """Each element's gradient goes back to where it came from. Ties follow the stable order."""
    xp, descending = backend.xp, options.get("descending", False)
    order = argsort(backend, backend.detach(x), axis, descending=descending)
    lanes = unsorted(backend, xp.moveaxis(g, axis, -1), xp.moveaxis(order, axis, -1))
    return (xp.moveaxis(lanes, -1, axis),)
