"""Euclid's algorithm, Horner's rule and least squares."""

import math
from typing import Any

from .._types import Array
from .backend import Backend
from .gradients import adjoint, conjugate, fitted
from .mapping import map_elements
from .precision import without_half
from .primitive import primitive

# Euclid's algorithm with least remainders is slowest on the Pell numbers, which grow at this rate.
_BITS_PER_STEP = math.log2(1 + math.sqrt(2))


@primitive
def gcd(backend: Backend, x1: Array, x2: Array) -> Array:
    """The greatest common divisor of integers in one dtype, ignoring their signs."""
    xp, traits = backend.xp, backend.traits[x1.dtype]
    unsigned = backend.dtypes[traits.unsigned]  # also holds abs() of the most negative value

    def euclid(x1: Array, x2: Array) -> Array:
        a, b = backend.cast(xp.abs(x1), unsigned), backend.cast(xp.abs(x2), unsigned)
        for _ in range(math.ceil(traits.bits / _BITS_PER_STEP) + 2):
            done = xp.equal(b, 0)
            rest = xp.remainder(a, xp.where(done, 1, b))
            a, b = xp.where(done, a, b), xp.minimum(rest, xp.subtract(b, rest))
        return backend.cast(a, x1.dtype)

    with backend.quiet():
        return map_elements(backend, euclid, x1, x2)


@primitive
def polynomial(backend: Backend, p: Array, x: Array) -> Array:
    """One or more coefficients along axis 0 of `p`, highest power first, evaluated at `x`."""
    xp, dtype = backend.xp, x.dtype
    coefficients = xp.unstack(without_half(backend, p))
    is_bool = backend.traits[dtype].kind == "b"
    add, multiply = (xp.logical_or, xp.logical_and) if is_bool else (xp.add, xp.multiply)

    def horner(points: Array) -> Array:
        points = without_half(backend, points)
        total = coefficients[0]
        if len(coefficients) == 1:
            total = add(total, xp.zeros_like(points))
        for coefficient in coefficients[1:]:
            total = add(multiply(total, points), coefficient)
        return backend.cast(total, dtype)

    return map_elements(backend, horner, x) if p.ndim == 1 else horner(x)


@polynomial.vjp
def _(backend: Backend, g: Array, _: None, p: Array, x: Array) -> Any:
    xp, degree = backend.xp, p.shape[0] - 1
    g, p, x = [without_half(backend, each) for each in (g, p, x)]

    def of_coefficients() -> Array:
        terms, sums = g, [fitted(backend, g, p[0, ...])]
        for _ in range(degree):
            terms = terms * conjugate(backend, x)
            sums.append(fitted(backend, terms, p[0, ...]))
        return xp.stack(sums[::-1])

    def of_points() -> Array:
        powers = backend.cast(xp.arange(degree, -1, -1, device=backend.device(x)), p.dtype)
        derived = p * powers[(..., *[None] * (p.ndim - 1))]
        return g * conjugate(backend, polynomial(backend, derived[: max(degree, 1), ...], x))

    return of_coefficients, of_points


@primitive
def least_squares(backend: Backend, a: Array, b: Array, rcond: float) -> tuple[Array, Array]:
    """The solution for each column of `b`, and the singular values of `a`, which is finite.

    The pseudo-inverse, unlike singular vectors, has a gradient where singular values repeat.
    """
    xp = backend.xp
    if 0 in a.shape:
        return xp.matmul(xp.matrix_transpose(a), b), xp.reshape(xp.real(a), (0,))
    inverse = xp.linalg.pinv(a, rtol=rcond)
    x = xp.matmul(inverse, b)
    # One step of iterative refinement, since an explicit inverse is inaccurate if `a` is
    # ill-conditioned.
    return x + xp.matmul(inverse, b - xp.matmul(a, x)), xp.linalg.svdvals(a)


@least_squares.vjp
def _(backend: Backend, g: Any, y: Any, a: Array, b: Array, rcond: float) -> Any:
    """Autograd through `pinv` would build a square matrix as large as the longer side of `a`."""
    if g[1] is not None or 0 in a.shape or rcond < backend.traits[a.dtype].eps:
        return ()
    xp, x = backend.xp, y[0]

    inverse = xp.linalg.pinv(a, rtol=rcond)
    z = xp.matmul(adjoint(backend, inverse), g[0])

    def of_matrix() -> Array:
        of_residual = xp.matmul(b - xp.matmul(a, x), adjoint(backend, xp.matmul(inverse, z)))
        unseen = g[0] - xp.matmul(adjoint(backend, a), z)  # which lies in the null space
        of_null_space = xp.matmul(xp.matmul(adjoint(backend, inverse), x), adjoint(backend, unseen))
        return of_residual + of_null_space - xp.matmul(z, adjoint(backend, x))

    return of_matrix, z
