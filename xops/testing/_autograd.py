"""A function's results and derivatives, from PyTorch's or JAX's automatic differentiation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._interop import backend_name, compat_namespace, is_array, move, to_numpy
from .._trees import leaves
from .._types import Array, Device, Namespace
from ._compare import dtype_name

Point = Sequence[NDArray[Any]]
"""A value for each floating input."""

Levels = list[list[Array]]
"""Level 0 is the floating results. Level n + 1 is the gradient of a weighted sum of level n."""

_Tower = Callable[[Sequence[Array]], Levels]


def varies(x: Array) -> bool:
    return "float" in dtype_name(x) or "complex" in dtype_name(x)


def weights_for(x: Array, position: int) -> NDArray[Any]:
    """Fixed random weights, so that errors in different elements do not cancel in a sum."""
    real, imag = np.random.default_rng(position).standard_normal((2, *x.shape))
    return np.asarray(real + 1j * imag if "complex" in dtype_name(x) else real)


def _weighted_sum(level: Sequence[Array]) -> Any:
    total = 0.0
    for position, x in enumerate(level):
        xp = compat_namespace(x)
        terms = xp.where(xp.isfinite(x), x, 0) * move(weights_for(x, position), like=x)
        total = total + xp.sum(xp.real(terms))
    return total


def _deeper_on_torch(tower: _Tower, arrays: Sequence[Array], *, is_last: bool) -> Levels:
    import torch

    with torch.enable_grad():
        levels = tower([x.requires_grad_() for x in arrays])
        total = _weighted_sum(levels[-1])
    if not getattr(total, "requires_grad", False):
        return [*levels, [torch.zeros_like(x) for x in arrays]]
    gradients = torch.autograd.grad(total, arrays, create_graph=not is_last, materialize_grads=True)
    return [*levels, list(gradients)]


def _deeper_on_jax(tower: _Tower, arrays: Sequence[Array], *, is_last: bool) -> Levels:
    import jax

    def total_and_levels(arrays: Sequence[Array]) -> tuple[Array, Levels]:
        levels = tower(arrays)
        return _weighted_sum(levels[-1]), levels

    gradients, levels = jax.grad(total_and_levels, has_aux=True)(arrays)
    # JAX's gradient is the conjugate of the direction of steepest ascent, which PyTorch gives.
    return [*levels, [x.conj() for x in gradients]]


AUTOGRADS = {"torch": _deeper_on_torch, "jax": _deeper_on_jax}


class Autograd:
    """Evaluates a function of arrays, and its derivatives up to `order`, at NumPy points.

    `inputs` has an example of each argument, and supplies those that are not floating. `jit` is
    only for JAX.
    """

    def __init__(
        self,
        function: Callable[[Sequence[Array]], Any],
        inputs: Sequence[NDArray[Any]],
        xp: Namespace,
        device: Device,
        *,
        order: int = 1,
        jit: bool = False,
    ) -> None:
        self.order = order
        self._move = partial(move, xp=xp, device=device)
        self._inputs, library = inputs, backend_name(xp)
        self._function = function
        self._towers: list[_Tower] = [self._results]
        for depth in range(1, order + 1):
            deeper = partial(AUTOGRADS[library], self._towers[-1], is_last=depth == order)
            self._towers.append(deeper)
        if jit:
            import jax

            # One program serves every depth, since compiling costs far more than running.
            self._towers = [jax.jit(self._towers[-1])] * (order + 1)

    def __call__(self, point: Point, depth: int) -> list[list[NDArray[Any]]]:
        levels = self._towers[depth]([self._move(np.array(x)) for x in point])
        return [[to_numpy(x) for x in level] for level in levels[: depth + 1]]

    def _results(self, floats: Sequence[Array]) -> Levels:
        remaining = iter(floats)
        arrays = [next(remaining) if varies(x) else self._move(x.copy()) for x in self._inputs]
        return [[x for x in leaves(self._function(arrays), is_array) if varies(x)]]
