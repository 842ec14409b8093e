import numpy as np

from ...._types import Array, Device

__all__ = ["triangle_indices"]

_MASK_PER_INDEX = 16


def triangle_indices(
    n: int, m: int, k: int, lower: bool, count: int, device: Device
) -> tuple[Array, Array] | None:
    if n * m > _MASK_PER_INDEX * count:  # NumPy makes a mask of the whole matrix
        return None
    rows, columns = (np.tril_indices if lower else np.triu_indices)(n, k, m)
    return rows, columns
