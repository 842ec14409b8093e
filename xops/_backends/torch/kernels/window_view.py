from ...._types import Array
from ...base import Backend

__all__ = ["window_view"]


def window_view(backend: Backend, x: Array, length: int, axis: int) -> Array:
    return x.unfold(axis, length, 1)
