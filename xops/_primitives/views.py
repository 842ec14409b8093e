"""Diagonals, windows and triangles."""

from .._types import Array, Device
from .backend import Backend
from .primitive import primitive
from .sorting import searchsorted


@primitive
def diagonal_view(backend: Backend, x: Array, offset: int, axis1: int, axis2: int) -> Array:
    """The diagonals of two axes, as a new last axis. `offset` reaches at most to the edge."""
    xp = backend.xp
    planes = xp.moveaxis(x, (axis1, axis2), (-2, -1))
    top, left = max(-offset, 0), max(offset, 0)
    length = min(planes.shape[-2] - top, planes.shape[-1] - left)
    if length == 0:
        return xp.reshape(planes[..., :0, :0], (*planes.shape[:-2], 0))
    squares = planes[..., top : top + length, left : left + length]
    columns = xp.arange(length, device=backend.device(x))
    columns = xp.reshape(columns, (*(1,) * (x.ndim - 2), length, 1))
    return xp.take_along_axis(squares, columns, axis=-1)[..., 0]


@primitive
def window_view(backend: Backend, x: Array, length: int, axis: int) -> Array:
    """Each run of `length` neighbours, as a new last axis. `axis` is at least that long."""
    xp, device = backend.xp, backend.device(x)
    count = x.shape[axis] - length + 1
    positions = xp.arange(count, device=device)[:, None] + xp.arange(length, device=device)
    runs = xp.take(x, xp.reshape(positions, (count * length,)), axis=axis)
    runs = xp.reshape(runs, (*x.shape[:axis], count, length, *x.shape[axis + 1 :]))
    return xp.moveaxis(runs, axis + 1, -1)


@primitive
def triangle_indices(
    backend: Backend, n: int, m: int, k: int, lower: bool, count: int, device: Device
) -> tuple[Array, Array]:
    """The rows and columns of the `count` elements on one side of diagonal `k`, and on it."""
    xp, index = backend.xp, backend.default_dtype("indexing", device)
    rows, positions = [xp.arange(length, dtype=index, device=device) for length in (n, count)]
    splits = xp.clip(rows + (k + 1 if lower else k), 0, m)
    widths, stops = (splits, splits) if lower else (m - splits, m)
    ends = xp.cumulative_sum(widths)
    rows = searchsorted(backend, ends, positions, "right")
    return rows, positions - xp.take(ends - stops, rows)
