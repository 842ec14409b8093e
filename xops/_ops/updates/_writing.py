"""The three ways of writing: into slices, under a mask, and at integer indices.

`how` is a reduction of the `scatter` primitive, or "difference", "quotient" or "power". With
`reuse`, the array may be overwritten, and yet only the result is sure to hold the update.
"""

from ..._backends import Backend
from ..._backends.portable.scatter import combiner
from ..._call import Call
from ..._numerics.precision import without_half
from ..._shapes import along
from ..._types import Array
from .._scattering import scattered
from ._repeats import repeatedly
from ._selection import WHOLE

_FUNCTIONS = {"difference": "subtract", "quotient": "divide", "power": "pow"}


def write_slices(
    backend: Backend, x: Array, slices: tuple[slice, ...], values: Array, how: str, reuse: bool
) -> Array:
    """Update `x[slices]`, for slices made by `spaced`, with values that broadcast to it."""
    if (result := backend.shortcut("update_slices", x, slices, values, how, reuse)) is not None:
        return result
    xp = backend.xp
    region = x[(*slices, ...)]
    if how != "set":
        updated = _combined(backend, region, values, how)
        return write_slices(backend, x, slices, updated, "set", reuse)
    if 0 in region.shape:
        return xp.asarray(x, copy=True)
    result = xp.broadcast_to(values, region.shape)
    if region.shape == x.shape:
        return xp.asarray(result, copy=True)
    for axis in reversed(range(len(slices))):
        if slices[axis] != WHOLE:
            result = _spliced(backend, x[(*slices[:axis], ...)], axis, slices[axis], result)
    return result


def _spliced(backend: Backend, x: Array, axis: int, where: slice, values: Array) -> Array:
    xp = backend.xp
    length = x.shape[axis]
    if where.step > 1:
        offsets = xp.arange(where.stop - where.start, device=backend.device(x))
        on_step = xp.reshape(offsets % where.step == 0, (-1, *(1,) * (x.ndim - axis - 1)))
        stretched = xp.take(values, offsets // where.step, axis=axis)
        values = xp.where(on_step, stretched, x[along(axis, slice(where.start, where.stop))])
    after = [x[along(axis, slice(where.stop, None))]] if where.stop < length else []
    return xp.concat([x[along(axis, slice(where.start))], values, *after], axis=axis)


def write_masked(
    backend: Backend, x: Array, mask: Array, values: Array, how: str, reuse: bool
) -> Array:
    """Update each slice that a mask over the leading axes selects, all with the same values."""
    xp = backend.xp
    if values.ndim == 0:
        result = backend.shortcut("update_masked", x, mask, values, how, reuse)
        if result is not None:
            return result
    mask = xp.reshape(mask, (*mask.shape, *(1,) * (x.ndim - mask.ndim)))
    if how == "set":
        return xp.where(mask, values, x)
    # What is left out must cause neither a warning nor a NaN in the gradient.
    one = backend.scalar(True, x.dtype, backend.device(x))
    selected = xp.where(mask, x, one) if how in ("prod", "quotient", "power") else x
    with backend.quiet():
        return xp.where(mask, _combined(backend, selected, values, how), x)


def write_rows(
    call: Call,
    name: str,
    backend: Backend,
    x: Array,
    indices: Array,
    values: Array,
    how: str,
    reuse: bool = False,
) -> Array:
    """Update slices along axis 0, at 1-d indices that may repeat and are yet to be checked."""
    xp = backend.xp
    if how == "difference":
        how, values = "sum", xp.negative(values)
    if how in ("quotient", "power"):
        return repeatedly(call, name, backend, x, indices, values, how)
    totals = accumulator(backend, x, how)
    totals = scattered(call, name, backend, totals, indices, values, how, reuse=reuse)
    return backend.cast(totals, x.dtype)


def accumulator(backend: Backend, x: Array, how: str) -> Array:
    return without_half(backend, x) if how in ("sum", "prod") else x


def _combined(backend: Backend, x: Array, values: Array, how: str) -> Array:
    if how in _FUNCTIONS:
        return getattr(backend.xp, _FUNCTIONS[how])(x, values)
    return combiner(backend, how, x.dtype)(x, values)
