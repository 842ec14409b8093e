"""A formula of many steps runs two or three times faster on pieces that stay in cache."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...._types import Array
from ...base import Backend
from ..blocks import blocks

__all__ = ["map_elements"]

_BLOCK_LENGTH = 1 << 13  # a formula keeps several temporaries alive


def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    if max([x.size for x in arrays]) <= 4 * _BLOCK_LENGTH:
        return None
    if not all(x.flags.c_contiguous for x in arrays):
        return None
    return map_blocks(np, formula, arrays, _BLOCK_LENGTH)


def map_blocks(
    library: Any, formula: Callable[..., Array], arrays: Sequence[Array], block_length: int
) -> Array:
    """Fill the result block by block; None unless the arrays, 0-d ones aside, have one shape."""
    shape, *others = {x.shape for x in arrays if x.ndim}
    if others:
        return None
    length = math.prod(shape)
    flat = [x.reshape(-1) if x.ndim else x for x in arrays]
    result: Array = None
    for block in blocks(length, block_length):
        piece = formula(*[x[block] if x.ndim else x for x in flat])
        if result is None:
            result = library.empty(shape, dtype=piece.dtype)
        result.reshape(-1)[block] = piece
    return result
