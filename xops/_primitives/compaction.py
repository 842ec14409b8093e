"""Keeping what a mask selects."""

from .._types import Array
from .backend import Backend
from .primitive import primitive
from .sorting import searchsorted


@primitive
def compact(
    backend: Backend, x: Array, mask: Array, size: int | None = None, fill: Array | None = None
) -> Array:
    """The slices of `x` along axis 0 that the 1-d `mask` selects.

    With `size`, they are cut or padded to that many, and no value is read. The padding is `fill`,
    which has the dtype of `x` and broadcasts to a slice, or else zero.
    """
    xp = backend.xp
    if size is None:
        return xp.take(x, xp.nonzero(mask)[0], axis=0)
    device = backend.device(x)
    if fill is None:
        fill = xp.zeros((), dtype=x.dtype, device=device)
    if x.shape[0] == 0:
        return xp.where(xp.zeros((size, *x.shape[1:]), dtype=xp.bool, device=device), fill, fill)
    index = backend.default_dtype("indexing", device)
    selected_so_far = xp.cumulative_sum(backend.cast(mask, index), dtype=index)
    positions = searchsorted(
        backend, selected_so_far, xp.arange(size, dtype=index, device=device), "right"
    )
    found = positions < x.shape[0]
    slices = xp.take(x, xp.where(found, positions, 0), axis=0)
    return xp.where(xp.reshape(found, (size, *(1,) * (x.ndim - 1))), slices, fill)
