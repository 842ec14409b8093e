from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["map_elements"]


def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    """`formula(*arrays)`, for a formula that treats each broadcast position by itself.

    That promise lets a kernel apply it piece by piece.
    """
    return formula(*arrays)
