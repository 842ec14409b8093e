"""Tensors whose operators accept NumPy arrays, for when PyTorch differentiates NumPy code.

A function that is written for NumPy closes over its data, and `data * x` must then be a tensor.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from ..._primitives.transformations import Flat
from ..._trees import map_leaves
from . import modes

_ARITHMETIC = (
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "matmul",
    "and",
    "or",
    "xor",
)
_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")


class Lent(Tensor):
    __array_ufunc__ = None  # so that NumPy leaves each operator to this class
    __torch_function__: Any = torch.nn.Parameter.__torch_function__  # disables the hook
    __hash__ = Tensor.__hash__


def _taking_numpy(name: str) -> Callable[[Tensor, Any], Any]:
    method = getattr(Tensor, name)

    def operator(x: Tensor, other: Any) -> Any:
        if isinstance(other, (np.ndarray, np.generic)):
            # NumPy promotes by dtype alone, where PyTorch ignores the precision of a 0-d tensor.
            other = torch.from_numpy(np.array(other, order="C"))
            common = torch.promote_types(x.dtype, other.dtype)
            x, other = x.to(common), other.to(common)
        return method(x, other)

    return operator


for _name in (*_ARITHMETIC, *[f"r{name}" for name in _ARITHMETIC], *_COMPARISONS):
    setattr(Lent, f"__{_name}__", _taking_numpy(f"__{_name}__"))


class TakingNumPy(TorchFunctionMode):
    """Makes every new tensor a `Lent`."""

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        result = function(*args, **(kwargs or {}))
        if isinstance(result, Tensor) and any(result is x for x in args):
            return result
        return map_leaves(lambda x: x.as_subclass(Lent), result, lambda x: type(x) is Tensor)


def entered(f: Flat, xs: Sequence[Tensor]) -> list[Tensor]:
    """Call `f` inside a transform.

    A transform passes plain tensors, so each is viewed once to let `TakingNumPy` make it a `Lent`.
    """
    is_seen = torch.compiler.is_compiling() or not modes.has_function_mode()
    return list(f(xs if is_seen else [x.view_as(x) for x in xs]))
