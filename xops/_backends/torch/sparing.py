"""Wrapping an elementwise function so that a cotangent of 0 gives 0 even if the slope is NaN.

Each argument passes through `_Before` and the result through `_After`, which change no values.
`_Before` also gives `_After` a dummy tensor, the token. In the backward pass, the token's gradient
tells `_Before` which cotangents were 0.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor


def spared(f: Callable[..., Tensor], xs: Sequence[Tensor]) -> Tensor:
    before: Any = _Before
    after: Any = _After
    is_moved = [x.is_floating_point() or x.is_complex() for x in xs]
    pairs = [before.apply(x) if own else (x,) for x, own in zip(xs, is_moved, strict=True)]
    y: Tensor = after.apply(f(*[x for x, *_ in pairs]), *[t for _, *own in pairs for t in own])
    return y


class _Step(torch.autograd.Function):
    generate_vmap_rule = True

    @staticmethod
    def setup_context(ctx: Any, inputs: Any, output: Any) -> None:
        ctx.dtypes = [x.dtype for x in inputs[1:]]


class _Before(_Step):
    @staticmethod
    def forward(x: Tensor) -> tuple[Tensor, Tensor]:
        return x.clone(), torch.zeros_like(x)

    @staticmethod
    def backward(ctx: Any, g: Tensor, is_unused: Tensor) -> Tensor:
        return torch.where(g.isnan() & (is_unused != 0), 0, g)

    @staticmethod
    def jvp(ctx: Any, step: Tensor) -> tuple[Tensor, Tensor]:
        return step.clone(), torch.zeros_like(step)


class _After(_Step):
    @staticmethod
    def forward(y: Tensor, *tokens: Tensor) -> Tensor:
        return y.clone()

    @staticmethod
    def backward(ctx: Any, g: Tensor) -> tuple[Tensor, ...]:
        return g, *[(g == 0).to(dtype) for dtype in ctx.dtypes]

    @staticmethod
    def jvp(ctx: Any, step: Tensor, *_: Tensor) -> Tensor:
        return step.clone()
