from numpy.lib.stride_tricks import as_strided

from ...._types import Array
from ...base import Backend

__all__ = ["window_view"]


def window_view(backend: Backend, x: Array, length: int, axis: int) -> Array:
    shape = [*x.shape, length]
    shape[axis] -= length - 1
    return as_strided(x, shape, (*x.strides, x.strides[axis]), writeable=False)
