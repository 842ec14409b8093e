import numpy as np

from ...._types import Array
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["bincount"]

_BLOCK_LENGTH = 4 * BLOCK_LENGTH
_FEW_BINS = _BLOCK_LENGTH // 16


def bincount(x: Array, weights: Array | None, minlength: int) -> Array:
    """NumPy reads `x` twice, and the guard once more: with few bins, do that within the cache."""
    if weights is not None and weights.dtype.kind == "c":
        return None
    if x.size < 2 * _BLOCK_LENGTH or minlength > _FEW_BINS or x[:: x.size // 64].max() > _FEW_BINS:
        return _guarded(x, weights, minlength)
    totals = np.zeros(minlength, np.intp)
    for block in blocks(x.size, _BLOCK_LENGTH):
        part = _guarded(x[block], None if weights is None else weights[block], totals.size)
        if part is None or part.size > _BLOCK_LENGTH:
            return _guarded(x, weights, minlength)
        part[: totals.size] += totals
        totals = part
    return totals


def _guarded(x: Array, weights: Array | None, minlength: int) -> Array:
    if x.itemsize == 8 and x.size:
        # Given the greatest int64, NumPy writes outside its result. Halves are quicker to scan.
        x = np.ascontiguousarray(x).view(np.int64)
        if x.view(np.int32).max() == 2**31 - 1:
            return None
    try:
        return np.bincount(x, weights, minlength)
    except (MemoryError, TypeError, ValueError):
        return None  # the body says what is wrong
