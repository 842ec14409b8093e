from ...._types import Array
from ...base import Backend

__all__ = ["diagonal_view"]


def diagonal_view(backend: Backend, x: Array, offset: int, axis1: int, axis2: int) -> Array:
    # NumPy's offset is a C int.
    return x.diagonal(offset, axis1, axis2) if abs(offset) < 2**31 else None
