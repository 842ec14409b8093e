import numpy as np

from ...._types import Array

__all__ = ["logcumsumexp"]


def logcumsumexp(x: Array, axis: int) -> Array:
    # In single precision, the total would stop growing once it dwarfed each term.
    with np.errstate(invalid="ignore"):
        return np.logaddexp.accumulate(x, axis, np.float64).astype(x.dtype, copy=False)
