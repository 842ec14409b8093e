"""The textbook formulas, in place, for the usual input on which they are accurate."""

import numpy as np

from ...._types import Array

__all__ = ["sigmoid"]


def sigmoid(x: Array) -> Array:
    if x.ndim == 0 or x.itemsize == 2:
        return None
    result = np.negative(x)
    try:
        with np.errstate(all="ignore", over="raise"):
            np.exp(result, out=result)
            result += 1
            return np.reciprocal(result, out=result)
    except FloatingPointError:
        return None
