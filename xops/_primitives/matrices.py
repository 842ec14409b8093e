"""Stacks of matrices in single or double precision, none of them empty."""

import math
from collections.abc import Sequence
from typing import Any

from .._types import Array
from .backend import Backend
from .gradients import adjoint
from .loops import while_loop
from .precision import widest
from .primitive import like_first, primitive
from .sorting import argsort

_DEGREE = 20
_REACH = 1.4  # the norm up to which Taylor's series of that degree is exact in double precision
_TRACED_SQUARINGS = 70


@primitive
def solve_triangular(backend: Backend, a: Array, b: Array, lower: bool) -> Array:
    """Solve a @ x == b, for stacks of one shape.

    `a` is zero outside its triangle, and has no zero on its diagonal.
    """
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


@lu.vjp
def _(backend: Backend, g: Any, y: Any, a: Array) -> Any:
    """Nothing depends on the last pivot, and below any other that is 0 there are only zeros."""
    xp, (rows, lower, upper), rank = backend.xp, y, min(a.shape[-2:])

    square = upper[..., :rank]
    is_diagonal = xp.eye(rank, dtype=xp.bool, device=backend.device(a))
    square = xp.where(is_diagonal & (square == 0), 1.0, square)

    def over_upper(x: Array) -> Array:
        return adjoint(backend, solve_triangular(backend, square, adjoint(backend, x), False))

    g_lower = xp.zeros_like(lower) if g[1] is None else xp.tril(g[1], k=-1)
    g_upper = xp.zeros_like(upper) if g[2] is None else xp.triu(g[2])
    top, parts = adjoint(backend, lower[..., :rank, :]), []
    if lower.shape[-2] > rank:  # each further row of `lower` is that of `a`, over `upper`
        parts.append(over_upper(g_lower[..., rank:, :]))
        g_upper = g_upper - xp.triu(xp.matmul(adjoint(backend, lower[..., rank:, :]), parts[0]))
    turn = xp.matmul(top, g_lower[..., :rank, :]) - xp.matmul(g_upper, adjoint(backend, upper))
    left = g_upper[..., :rank] + over_upper(xp.tril(turn, k=-1))
    inner = xp.concat([left, g_upper[..., rank:]], axis=-1)
    pivoted = xp.concat([solve_triangular(backend, top, inner, False), *parts], axis=-2)
    return (xp.take_along_axis(pivoted, xp.broadcast_to(rows[..., None], a.shape), axis=-2),)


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
    """The matrix exponential, by scaling and squaring with a Taylor series.

    Scaling down for a fast rate can make a slow one too small to survive being added to the 1 on
    the diagonal. So each such 1 is stored separately, for as long as its entry stays near 1.
    """
    xp, dtype, a = backend.xp, a.dtype, widest(backend, a)
    identity = xp.eye(a.shape[-1], dtype=a.dtype, device=backend.device(a))

    def squared(state: Sequence[Array]) -> Sequence[Array]:
        """The matrix is `rest`, plus `ones` on its diagonal."""
        rest, ones, dropped, remaining = state
        held = xp.where(xp.real(xp.linalg.diagonal(rest))[..., None] > -0.5, ones, 0.0)
        rest, is_due = rest + identity * (ones - held), remaining > 0
        # An entry that has overflowed stays out, or its products with 0 would spoil the others.
        takes_part = is_due & xp.isfinite(rest)
        root = xp.where(takes_part, rest, 0.0)
        square = xp.matmul(root, root) + (held + held.mT) * root
        dropped = dropped | (is_due ^ takes_part)
        return [xp.where(takes_part, square, rest), held, dropped, remaining - 1]

    with backend.quiet():
        halvings = _halvings(backend, xp.abs(backend.detach(a)))
        most = _TRACED_SQUARINGS if backend.known(halvings) is None else None
        is_valid = halvings < (math.inf if most is None else most + 1)
        halvings = xp.where(is_valid, halvings, 0.0)
        small = xp.where(is_valid, a, 0.0) * xp.pow(0.5, halvings)
        rest, ones = _less_identity(backend, small), xp.ones_like(a[..., :1])
        start = [rest, ones, xp.zeros_like(a, dtype=xp.bool), halvings]
        rest, ones, dropped, _ = while_loop(
            backend, lambda state: xp.any(state[-1] > 0), squared, start, most
        )
        result = _with_overflows(backend, a, rest + identity * ones, dropped)
        return backend.cast(xp.where(is_valid, result, math.nan), dtype)


exponential.shape(like_first)


def _with_overflows(backend: Backend, a: Array, result: Array, dropped: Array) -> Array:
    """Make `result` non-finite in every entry that depends on one dropped for overflowing."""
    xp, real = backend.xp, backend.xp.float32
    is_diagonal = xp.eye(a.shape[-1], dtype=xp.bool, device=backend.device(a))
    links = backend.cast((result != 0) | is_diagonal, real)
    is_fed = xp.matmul(xp.matmul(links, backend.cast(dropped, real)), links) > 0
    if backend.traits[a.dtype].kind == "c":
        return xp.where(is_fed, math.nan, result)
    # The sign is known only if nothing off the diagonal is negative.
    is_positive = xp.all((a >= 0) | is_diagonal, axis=(-2, -1), keepdims=True)
    return xp.where(is_fed, xp.where(is_positive, math.inf, xp.full_like(a, math.nan)), result)


def _halvings(backend: Backend, sizes: Array) -> Array:
    """How many times to halve a matrix, whose absolute values are `sizes`, before the series.

    This uses the norms of the fourth and fifth powers, since the matrix's own norm can ask for far
    too many halvings.
    """
    xp, sums, logs = backend.xp, backend.xp.ones_like(sizes[..., :1, :]), []
    for _ in range(5):
        sums = xp.matmul(sums, sizes)
        growth = xp.clip(xp.max(sums, axis=-1, keepdims=True), min=2.0**-100)
        sums = sums / growth
        logs.append(xp.log2(growth))
    reach = xp.maximum(sum(logs[:4]) / 4, sum(logs) / 5)
    return xp.clip(xp.ceil(reach - math.log2(_REACH)), min=0.0)


def _less_identity(backend: Backend, a: Array) -> Array:
    """The exponential of a small matrix less the identity, by Horner's rule in its fourth power.

    A Padé approximant would need a solve, whose pivoting mixes fast rows into slow ones.
    """
    xp, second = backend.xp, backend.xp.matmul(a, a)
    powers = [a, second, xp.matmul(second, a), xp.matmul(second, second)]

    def four_terms(after: int) -> Array:
        terms = [x * (1 / math.factorial(after + n + 1)) for n, x in enumerate(powers)]
        return terms[3] + terms[2] + terms[1] + terms[0]

    total = four_terms(_DEGREE - 4)
    for after in range(_DEGREE - 8, -1, -4):
        total = xp.matmul(powers[3], total) + four_terms(after)
    return total
