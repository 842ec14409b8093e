import numpy as np

from ...._types import Array

__all__ = ["nan_extreme"]


def nan_extreme(x: Array, axes: tuple[int, ...], keepdims: bool, largest: bool) -> Array:
    extreme: np.ufunc = np.fmax if largest else np.fmin
    return extreme.reduce(x, axes, keepdims=keepdims)
