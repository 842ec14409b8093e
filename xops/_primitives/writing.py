"""Arrays put together from parts, which a kernel can write into place."""

from collections.abc import Callable, Sequence

from .._shapes import along
from .._types import Array, Shape
from .backend import Backend
from .primitive import primitive

WHOLE = slice(None)
Widths = Sequence[tuple[int, int]]
Borders = Callable[[Array, int], tuple[Array, Array]]


@primitive
def assign_slices(
    backend: Backend, x: Array, slices: tuple[slice, ...], values: Array, reuse: bool
) -> Array:
    """`x` with `values` broadcast into `x[slices]`. With `reuse`, a kernel may overwrite `x`.

    Each slice is `WHOLE`, or has a start, a positive step and a stop just past its last element.
    """
    xp = backend.xp
    region = x[(*slices, ...)]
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


@primitive
def assign_masked(backend: Backend, x: Array, mask: Array, value: Array, reuse: bool) -> Array:
    """`x` with a 0-d value in the slices that a mask over its leading axes selects."""
    mask = backend.xp.reshape(mask, (*mask.shape, *(1,) * (x.ndim - mask.ndim)))
    return backend.xp.where(mask, value, x)


@primitive
def surround(backend: Backend, x: Array, widths: Widths, borders: Borders, *read: Array) -> Array:
    """Pad `x`, axis by axis, with the two sides that `borders(x, axis)` gives.

    `read` lists the other arrays that `borders` uses, so that the backend can see if they are
    tracked.
    """
    for axis, pair in enumerate(widths):
        if sum(pair):
            before, after = [
                backend.xp.broadcast_to(side, (*x.shape[:axis], width, *x.shape[axis + 1 :]))
                for side, width in zip(borders(x, axis), pair, strict=True)
            ]
            x = backend.xp.concat([before, x, after], axis=axis)
    return x


@primitive
def block_diagonal(backend: Backend, blocks: Sequence[Array], shape: Shape) -> Array:
    """Stacks of matrices, corner to corner among zeros, which together have this shape."""
    xp, left, bands = backend.xp, 0, []
    zero = xp.zeros((), dtype=blocks[0].dtype, device=backend.device(blocks[0]))
    for x in blocks:
        before = xp.broadcast_to(zero, (*x.shape[:-1], left))
        left += x.shape[-1]
        after = xp.broadcast_to(zero, (*x.shape[:-1], shape[-1] - left))
        bands.append(xp.concat([before, x, after], axis=-1))
    return xp.concat(bands, axis=-2)
