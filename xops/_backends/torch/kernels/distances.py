"""`torch.cdist` serves only for p=1 with no gradient.

It has no second derivative, and for other norms it cancels, overflows or loses a NaN.
"""

import math
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from .... import _host
from .... import _primitives as prims
from ...._primitives.backend import Backend
from ...._primitives.pairwise import differences
from ...._types import Array
from ..crossing import on_host
from ..modes import is_lazy, without_grad_wrappers

_ON_HOST = on_host(_host.distances, 64, compares=True)


def distances(backend: Backend, x: Array, y: Array, p: float) -> Array:
    if not all(_is_eager(each) for each in (x, y)):
        return None
    if torch.is_grad_enabled() and (x.requires_grad or y.requires_grad):
        if p < 1 or x.shape[-1] == 0:
            return None
        return _Distances.apply(x, y, backend, p)  # type: ignore[no-untyped-call]
    found = _ON_HOST(backend, x, y, p) if p in (1, 2, math.inf) else None
    return torch.cdist(x, y, p) if found is None and p == 1 else found


def _is_eager(x: Tensor) -> bool:
    """Whether no compiler, `torch.func` transform or forward derivative is watching."""
    if is_lazy(x) or without_grad_wrappers(x) is not x:
        return False
    return forward_ad.unpack_dual(x).tangent is None  # type: ignore[no-untyped-call]


class _Distances(torch.autograd.Function):
    """Takes the differences again in the backward pass, where autograd would keep them all."""

    generate_vmap_rule = True

    @staticmethod
    def forward(x: Tensor, y: Tensor, backend: Any, p: float) -> Any:
        return prims.distances(backend, x, y, p)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        x, y, ctx.backend, ctx.p = inputs
        ctx.save_for_backward(x, y, output)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor, Tensor, None, None]:
        x, y, lengths = ctx.saved_tensors
        (grad,) = grads
        if ctx.p == math.inf:  # shared among the coordinates that tie
            ties = sum((gaps.abs() == lengths).sum(0) for gaps in differences(ctx.backend, x, y))
            grad = grad / ties
        lengths = torch.where(lengths == 0, 1, lengths)
        x_parts, y_parts = [], []
        for gaps in differences(ctx.backend, x, y):
            slopes = _slopes(gaps, lengths, ctx.p) * grad
            x_parts.append(slopes.sum(-1))
            y_parts.append(-slopes.sum(-2))
        return torch.cat(x_parts).movedim(0, -1), torch.cat(y_parts).movedim(0, -1), None, None


def _slopes(gaps: Tensor, lengths: Tensor, p: float) -> Tensor:
    """The derivatives of the norm in each coordinate."""
    if p == 1:
        return gaps.sign()
    if p == 2:
        return gaps / lengths
    if p == math.inf:
        return gaps.sign() * (gaps.abs() == lengths)
    return gaps.sign() * torch.where(gaps == 0, 1, gaps.abs() / lengths) ** (p - 1)
