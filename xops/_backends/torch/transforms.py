"""PyTorch's own transforms."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import torch
from torch import Tensor

from ..._primitives.transformations import Flat, Transforms
from . import lending, modes, sparing


class TorchTransforms(Transforms):
    differentiates = True

    def gradient(self, f: Flat, xs: Sequence[Tensor]) -> Any:
        def first_and_all(xs: Sequence[Tensor]) -> tuple[Tensor, Sequence[Tensor]]:
            results = lending.entered(f, xs)
            return results[0], results

        gradients, results = torch.func.grad(first_and_all, has_aux=True)(xs)
        return results, gradients

    def jacobian(self, f: Flat, xs: Sequence[Tensor]) -> Any:
        return torch.func.jacrev(lambda xs: lending.entered(f, xs))(xs)

    def mapped(self, f: Flat, xs: Sequence[Tensor]) -> Any:
        return torch.vmap(lambda *xs: tuple(lending.entered(f, xs)))(*xs)

    def compiled(self, f: Callable[..., Any]) -> Callable[..., Any]:
        fast = modes.capturing_scalars(modes.compiled_apart(f))

        # PyTorch compiles around a transform, but not inside one.
        return lambda *args, **options: (f if modes.is_transformed() else fast)(*args, **options)

    def sparing(self, f: Callable[..., Tensor], xs: Sequence[Tensor]) -> Tensor:
        return f(*xs) if modes.needs_plain_operators() else sparing.spared(f, xs)

    def lent(self) -> AbstractContextManager[Any]:
        return lending.TakingNumPy()
