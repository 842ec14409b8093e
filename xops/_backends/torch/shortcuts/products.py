from collections.abc import Sequence

import torch
from torch import Tensor

from ...._types import Array
from ...numpy.shortcuts.products import Term, sublist_form
from ..standard._promotion import COMPLEX
from ._native import SINGLE_AND_DOUBLE

__all__ = ["einsum"]

_MOST_LABELS = 25
_MOST_PRODUCTS = 1 << 40  # beyond this, the op must check that the result can be allocated


def einsum(arrays: Sequence[Tensor], terms: Sequence[Term], kept: Term) -> Array:
    """Up to two operands; PyTorch may take more from left to right, whatever that costs."""
    if len(arrays) > 2 or arrays[0].dtype not in (*SINGLE_AND_DOUBLE, *COMPLEX):
        return None
    if sum([x.ndim for x in arrays]) > _MOST_LABELS:
        return None
    if len(arrays) == 2 and arrays[0].numel() * arrays[1].numel() > _MOST_PRODUCTS:
        return None
    return torch.einsum(*sublist_form(arrays, terms, kept))
