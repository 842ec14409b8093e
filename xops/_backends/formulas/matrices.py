from typing import Any

from ..._types import Array

SINGULAR = "the matrix is singular"
NOT_POSITIVE = "the matrix is not positive definite"


def from_lower_triangle(xp: Any, x: Array) -> Array:
    """The Hermitian matrix with this lower triangle, so that the other gets no gradient."""
    return xp.where(xp.tril(xp.ones_like(x, dtype=xp.bool)), x, xp.conj(x.mT))
