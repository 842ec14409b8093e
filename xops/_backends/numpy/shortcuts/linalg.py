import numpy as np

from ...._types import Array

__all__ = ["inverse", "lstsq", "norm"]


def norm(x: Array, axes: tuple[int, ...]) -> Array:
    """The root of the plain sum of squares, unless some slice needed rescaling."""
    if len(axes) == x.ndim:
        x, axes = x.ravel(order="K"), (0,)
    if axes == (x.ndim - 1,):
        squares = np.vecdot(x, x).real
    else:
        squares = np.add.reduce((x * x.conj()).real, axes)
    limits = np.finfo(x.dtype)
    is_safe = (squares > limits.tiny / limits.eps**2) & (squares <= limits.max)
    return np.sqrt(squares) if is_safe.all() else None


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
