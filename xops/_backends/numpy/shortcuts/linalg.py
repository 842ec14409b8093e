import numpy as np

from ...._types import Array

__all__ = ["inverse", "lstsq"]


def inverse(x: Array) -> Array:
    try:
        return np.linalg.inv(x)
    except np.linalg.LinAlgError:
        return None


def lstsq(a: Array, b: Array, rcond: float) -> tuple[Array, Array] | None:
    # LAPACK would fail, or spread NaN to the other columns.
    if not (np.isfinite(a).all() and np.isfinite(b).all()):
        return None
    x, _, _, singular_values = np.linalg.lstsq(a, b, rcond)
    return x, singular_values
