"""The three ways of writing: into slices, under a mask, and at integer indices.

`how` is a reduction of the `scatter` primitive, or "difference", "quotient" or "power". `reuse`
allows the array to be overwritten but does not promise it, so callers must use the result.
"""

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call
from ..._primitives.precision import without_half
from ..._primitives.scattering import combiner
from ..._types import Array
from .._scattering import scattered
from ._repeats import repeatedly

_FUNCTIONS = {"difference": "subtract", "quotient": "divide", "power": "pow"}


def write_slices(
    backend: Backend, x: Array, slices: tuple[slice, ...], values: Array, how: str, reuse: bool
) -> Array:
    """Update `x[slices]`, for slices made by `spaced`, with values that broadcast to it."""
    if how != "set":
        values = _combined(backend, x[(*slices, ...)], values, how)
    return prims.assign_slices(backend, x, slices, values, reuse)


def write_masked(
    backend: Backend, x: Array, mask: Array, values: Array, how: str, reuse: bool
) -> Array:
    """Update each slice that a mask over the leading axes selects, all with the same values."""
    if how == "set" and values.ndim == 0:
        return prims.assign_masked(backend, x, mask, values, reuse)
    xp = backend.xp
    mask = xp.reshape(mask, (*mask.shape, *(1,) * (x.ndim - mask.ndim)))
    if how == "set":
        return xp.where(mask, values, x)
    # Unselected elements are computed too, and must cause no warning and no NaN in the gradient.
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
