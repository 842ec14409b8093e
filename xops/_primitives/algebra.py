"""Euclid's algorithm, Horner's rule and least squares."""

import math

from .._types import Array
from .backend import Backend, primitive
from .mapping import map_elements
from .precision import without_half

# Euclid's algorithm with least remainders is slowest on the Pell numbers, which grow at this rate.
_BITS_PER_STEP = math.log2(1 + math.sqrt(2))


@primitive
def gcd(backend: Backend, x1: Array, x2: Array) -> Array:
    """Of integers in one dtype, ignoring their signs."""
    xp, bits = backend.xp, backend.traits[x1.dtype].bits
    unsigned = backend.dtypes[f"uint{bits}"]  # holds the size of the least signed value too

    def euclid(x1: Array, x2: Array) -> Array:
        a, b = backend.cast(xp.abs(x1), unsigned), backend.cast(xp.abs(x2), unsigned)
        for _ in range(math.ceil(bits / _BITS_PER_STEP) + 2):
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
    # Alone, an explicit inverse leaves needlessly large errors when `a` is ill-conditioned.
    return x + xp.matmul(inverse, b - xp.matmul(a, x)), xp.linalg.svdvals(a)
