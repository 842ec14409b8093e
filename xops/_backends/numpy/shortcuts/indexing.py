import numpy as np

from ...._types import Array, Device, Shape
from ..blocks import blocks

__all__ = ["triangle_indices", "unravelled"]

_MASK_PER_INDEX = 16


def triangle_indices(
    n: int, m: int, k: int, lower: bool, count: int, device: Device
) -> tuple[Array, Array] | None:
    if n * m > _MASK_PER_INDEX * count:  # NumPy makes a mask of the whole matrix
        return None
    rows, columns = (np.tril_indices if lower else np.triu_indices)(n, k, m)
    return rows, columns


def unravelled(positions: Array, shape: Shape) -> list[Array] | None:
    if positions.ndim != 1:
        return None
    coordinates = [np.empty_like(positions) for _ in shape]
    for block in blocks(positions.size):
        rest = positions[block]
        for axis in range(len(shape) - 1, 0, -1):
            outer = rest // shape[axis]
            np.subtract(rest, outer * shape[axis], out=coordinates[axis][block])
            rest = outer
        coordinates[0][block] = rest
    return coordinates
