"""Banded systems, in the layout of LAPACK: `bands[..., upper + i - j, j]` is entry (i, j)."""

from typing import Any

from .._types import Array
from .backend import Backend
from .gradients import conjugate
from .images import with_zeros
from .loops import Arrays, steps
from .primitive import Outline, like_first, primitive


@primitive
def banded_solution(backend: Backend, bands: Array, b: Array, lower: int) -> tuple[Array, Array]:
    """The solution for each column of `b`, and whether each matrix is nonsingular.

    The stacks have one shape, and nothing is empty. This is Gaussian elimination with partial
    pivoting. Each step holds only the rows that reach the pivot's column, each followed by its part
    of `b`.
    """
    xp, (width, size), device = backend.xp, bands.shape[-2:], backend.device(b)
    diagonals = [_shifted(backend, bands[..., width - 1 - k, :], k - lower) for k in range(width)]
    rows = xp.concat([xp.stack(diagonals, axis=-1), b], axis=-1)
    rows, places = (
        with_zeros(backend, rows, b.ndim - 2, 0, lower),
        xp.arange(lower + 1, device=device),
    )

    def moved_left(block: Array, count: int) -> Array:
        entries = with_zeros(backend, block[..., count:width], block.ndim - 1, 0, count)
        return xp.concat([entries, block[..., width:]], axis=-1)

    def eliminate(pending: Arrays, row: Arrays) -> tuple[Arrays, Arrays]:
        block = xp.concat([*pending, row[0][..., None, :]], axis=-2)
        best = xp.argmax(xp.abs(backend.detach(block[..., :1])), axis=-2, keepdims=True)
        pivot = xp.take_along_axis(block, xp.broadcast_to(best, block[..., :1, :].shape), axis=-2)
        others = xp.where(places[:, None] == best, block[..., :1, :], block)[..., 1:, :]
        others = others - others[..., :1] / _divisor(backend, pivot[..., :1]) * pivot
        return [moved_left(others, 1)] if lower else [], [pivot[..., 0, :]]

    def substitute(later: Arrays, row: Arrays) -> tuple[Arrays, Arrays]:
        known = xp.sum(row[0][..., 1:width, None] * later[0][..., :-1, :], axis=-2)
        x = (row[0][..., width:] - known) / _divisor(backend, row[0][..., :1])
        return [xp.concat([x[..., None, :], later[0][..., :-1, :]], axis=-2)], [x]

    first = [moved_left(rows[..., i : i + 1, :], lower - i) for i in range(lower)]
    pending, rest = (
        [xp.concat(first, axis=-2)] if lower else [],
        xp.moveaxis(rows[..., lower:, :], -2, 0),
    )
    none = xp.zeros((*b.shape[:-2], width, b.shape[-1]), dtype=b.dtype, device=device)
    with backend.quiet():
        (upper,) = steps(backend, eliminate, pending, [rest], size, False)[1]
        (x,) = steps(backend, substitute, [none], [upper], size, True)[1]
    return xp.moveaxis(x, 0, -2), xp.all(upper[..., 0] != 0, axis=0)


@banded_solution.vjp
def _(backend: Backend, g: Any, y: Any, bands: Array, b: Array, lower: int) -> Any:
    xp, width = backend.xp, bands.shape[-2]
    upper = width - 1 - lower
    adjoint = [_shifted(backend, bands[..., width - 1 - k, :], k - lower) for k in range(width)]
    of_b = banded_solution(backend, conjugate(backend, xp.stack(adjoint, axis=-2)), g[0], upper)[0]

    def of_bands() -> Array:
        x = conjugate(backend, y[0]).mT
        terms = [_shifted(backend, of_b.mT, k - upper) * x for k in range(width)]
        return -xp.stack([xp.sum(each, axis=-2) for each in terms], axis=-2)

    return of_bands, of_b


@banded_solution.shape
def _(backend: Backend, bands: Array, b: Array, lower: int) -> tuple[Outline, Outline]:
    return like_first(backend, b), Outline(tuple(b.shape[:-2]), backend.xp.bool)


def _shifted(backend: Backend, x: Array, offset: int) -> Array:
    """Element `i` is `x[..., i + offset]`, or 0 beyond the ends."""
    size = x.shape[-1]
    before, after = min(max(-offset, 0), size), min(max(offset, 0), size)
    return with_zeros(backend, x[..., after : size - before], x.ndim - 1, before, after)


def _divisor(backend: Backend, pivot: Array) -> Array:
    return backend.xp.where(pivot == 0, 1.0, pivot)
