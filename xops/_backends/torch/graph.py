"""A primitive as one node of `torch.compile`'s graph.

Dynamo can trace neither a forward derivative nor autograd inside a backward pass. AOTAutograd
can, since it only runs the call and records the tensor operations.
"""

from typing import Any

import torch

from ..._primitives.primitive import PRIMITIVES
from ..._trees import map_leaves
from . import BACKEND, modes


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def as_one_node(name: str, /, *args: Any, **options: Any) -> Any:
    return PRIMITIVES[name](BACKEND, *map(_settled, args), **options)


def _settled(x: Any) -> Any:
    """Make numbers concrete. `dynamic=True` makes all symbolic, but only sizes need to be."""
    if isinstance(x, tuple):
        return map_leaves(int, x, lambda item: isinstance(item, torch.SymInt))
    return float(x) if isinstance(x, torch.SymFloat) else x


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def can_nest_graphs() -> bool:
    """Whether PyTorch's scan and branches would compile here.

    They cannot close over a symbolic float, and Inductor's loop reads a scalar (seen in 2.13).
    """
    sizes = modes.shape_environment()
    return sizes.allow_scalar_outputs and all(x.is_integer for x in sizes.var_to_range)
