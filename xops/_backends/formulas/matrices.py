"""Messages and steps that the repairs of several backends' linear algebra share."""

from typing import Any

from ..._types import Array

SINGULAR = "the matrix is singular"
NOT_POSITIVE = "the matrix is not positive definite"


def from_lower_triangle(xp: Any, x: Array) -> Array:
    """The Hermitian matrix with this lower triangle, so that the upper one gets no gradient."""
    is_lower = xp.tril(xp.ones_like(x, dtype=xp.bool))
    whole, real = xp.where(is_lower, x, xp.conj(x.mT)), xp.real(x)
    # LAPACK does not read the imaginary part of the diagonal either.
    return whole if real.dtype == x.dtype else xp.where(is_lower & is_lower.mT, real + 0j, whole)
