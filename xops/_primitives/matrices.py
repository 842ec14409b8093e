"""Stacks of matrices in single or double precision, none of them empty."""

import math
from collections.abc import Sequence

from .._types import Array
from .backend import Backend, primitive
from .loops import while_loop
from .precision import widest
from .sorting import argsort

_DEGREE = 13
_PADE = [math.comb(_DEGREE, k) / math.perm(2 * _DEGREE, k) for k in range(_DEGREE + 1)]
_PADE_REACH = 4.25
_TRACED_SQUARINGS = 40


@primitive
def solve_triangular(backend: Backend, a: Array, b: Array, lower: bool) -> Array:
    """The stacks have one shape. `a` is zero outside its triangle, and not on its diagonal."""
    xp, half = backend.xp, a.shape[-1] // 2
    if half == 0:
        with backend.quiet():
            return xp.divide(b, a)
    first, second = [slice(None, half), slice(half, None)][:: 1 if lower else -1]
    known = solve_triangular(backend, a[..., first, first], b[..., first, :], lower)
    with backend.quiet():
        rest = b[..., second, :] - xp.matmul(a[..., second, first], known)
    parts = [known, solve_triangular(backend, a[..., second, second], rest, lower)]
    return xp.concat(parts if lower else parts[::-1], axis=-2)


@primitive
def lu(backend: Backend, a: Array) -> tuple[Array, Array, Array]:
    """The rows, lower and upper, with a == lower[rows] @ upper, by LAPACK's choice of pivots."""
    xp, (height, width), device = backend.xp, a.shape[-2:], backend.device(a)
    rows, columns = xp.arange(height, device=device)[:, None], xp.arange(width, device=device)
    order, rank = xp.broadcast_to(rows, (*a.shape[:-1], 1)), min(height, width)
    for k in range(rank):
        sizes = _sizes(backend, backend.detach(a[..., k : k + 1]))
        best = xp.argmax(xp.where(rows < k, -1.0, sizes), axis=-2, keepdims=True)
        swap = xp.where(rows == k, best, xp.where(rows == best, k, rows))
        order = xp.take_along_axis(order, swap, axis=-2)
        a = xp.take_along_axis(a, xp.broadcast_to(swap, a.shape), axis=-2)
        row = a[..., k : k + 1, :]
        with backend.quiet():
            pivot = row[..., k : k + 1]
            factors = xp.where(rows > k, a[..., k : k + 1], 0.0) / xp.where(pivot == 0, 1.0, pivot)
            reduced = xp.where(columns == k, factors, a - factors * row)
        a = xp.where((rows > k) & (columns >= k), reduced, a)
    return argsort(backend, order[..., 0], a.ndim - 2), *triangles(backend, a)


def triangles(backend: Backend, packed: Array) -> tuple[Array, Array]:
    """The two factors that LAPACK keeps in one matrix."""
    xp, rank = backend.xp, min(packed.shape[-2:])
    ones = xp.eye(packed.shape[-2], rank, dtype=packed.dtype, device=backend.device(packed))
    return xp.tril(packed[..., :rank], k=-1) + ones, xp.triu(packed[..., :rank, :])


def _sizes(backend: Backend, x: Array) -> Array:
    xp, is_complex = backend.xp, backend.traits[x.dtype].kind == "c"
    return xp.abs(xp.real(x)) + xp.abs(xp.imag(x)) if is_complex else xp.abs(x)


@primitive
def exponential(backend: Backend, a: Array) -> Array:
    """A Padé approximant of the matrix, halved until it is small, is squared as many times."""
    xp, dtype, a = backend.xp, a.dtype, widest(backend, a)
    with backend.quiet():
        halvings = _halvings(backend, xp.abs(backend.detach(a)))
        most = _TRACED_SQUARINGS if backend.known(halvings) is None else None
        is_valid = halvings < (math.inf if most is None else most + 1)
        halvings = xp.where(is_valid, halvings, 0.0)

        def squared(state: Sequence[Array]) -> Sequence[Array]:
            result, remaining = state
            root = xp.where(remaining > 0, result, 0.0)
            return [xp.where(remaining > 0, xp.matmul(root, root), result), remaining - 1]

        start = [
            _approximant(backend, xp.where(is_valid, a, 0.0) * xp.pow(0.5, halvings)),
            halvings,
        ]
        result, _ = while_loop(backend, lambda state: xp.any(state[1] > 0), squared, start, most)
        return backend.cast(xp.where(is_valid, result, math.nan), dtype)


def _halvings(backend: Backend, sizes: Array) -> Array:
    """From the norms of the fourth and sixth powers: the norm itself can be far too cautious."""
    xp, sums, logs = backend.xp, backend.xp.ones_like(sizes[..., :1, :]), []
    for _ in range(6):
        sums = xp.matmul(sums, sizes)
        growth = xp.clip(xp.max(sums, axis=-1, keepdims=True), min=2.0**-100)
        sums = sums / growth
        logs.append(xp.log2(growth))
    reach = xp.maximum(sum(logs[:4]) / 4, sum(logs) / 6)
    return xp.clip(xp.ceil(reach - math.log2(_PADE_REACH)), min=0.0)


def _approximant(backend: Backend, a: Array) -> Array:
    xp = backend.xp
    identity = xp.eye(a.shape[-1], dtype=a.dtype, device=backend.device(a))
    second = xp.matmul(a, a)
    fourth = xp.matmul(second, second)
    sixth = xp.matmul(fourth, second)

    def even_series(c: Sequence[float]) -> Array:
        high = xp.matmul(sixth, c[6] * sixth + c[5] * fourth + c[4] * second)
        return high + c[3] * sixth + c[2] * fourth + c[1] * second + c[0] * identity

    even, odd = even_series(_PADE[::2]), xp.matmul(a, even_series(_PADE[1::2]))
    return xp.linalg.solve(even - odd, even + odd)
