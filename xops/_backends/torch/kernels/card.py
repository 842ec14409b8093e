"""xops's own GPU kernels, and the gradients of those that are elementwise formulas."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .... import _cuda
from ...._cuda import gradients
from ...._primitives.backend import Backend
from ...._primitives.formulas import fused
from ...._primitives.primitive import primitive
from ..autograd import pulled_back
from ..cuda import TorchCard
from ..modes import is_transformed, may_be_differentiated

Formula = Callable[..., tuple[Tensor, ...]]


@fused.kernel("torch", differentiable=True)
def _(backend: Backend, formula: Formula, *args: Any) -> Any:
    """Make the formula one autograd step on a GPU. Elsewhere, recording each step is quicker."""
    if is_transformed():
        return None
    tensors = [x for x in args if isinstance(x, Tensor)]
    is_one_step = all(map(TorchCard.takes, tensors)) and may_be_differentiated(*tensors)
    return tracked_formula(backend, formula, *args) if is_one_step else None


@primitive
def tracked_formula(backend: Backend, formula: Formula, *args: Any) -> Any:
    return formula(backend, *args)


tracked_formula.kernel("torch")(fused)


@tracked_formula.vjp
def _(backend: Backend, g: Any, _: None, formula: Formula, *args: Any) -> Any:
    wanted = tuple([n for n, x in enumerate(args) if getattr(x, "requires_grad", False)])
    found = formula_gradients(backend, formula, wanted, str(len(g)), *g, *args)
    return None, *map(dict(zip(wanted, found, strict=True)).get, range(len(args)))


@primitive
def formula_gradients(
    backend: Backend, formula: Formula, wanted: tuple[int, ...], results: str, *values: Any
) -> tuple[Tensor, ...]:
    """`values` holds a gradient for each of the `int(results)` results, then the arguments."""
    g, args = values[: int(results)], values[int(results) :]
    found = pulled_back(
        lambda own: formula(backend, *[own.get(n, x) for n, x in enumerate(args)]),
        {n: args[n] for n in wanted},
        g,
    )
    return tuple([found[n] if found else torch.zeros_like(args[n]) for n in wanted])


_cuda.register_all("torch", TorchCard, gradients)
