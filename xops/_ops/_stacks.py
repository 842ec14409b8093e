"""The leading axes of stacks of matrices."""

from .._args import broadcast_shape
from .._backends import Backend
from .._call import Call
from .._types import Array, Shape


def stack_shape(call: Call, backend: Backend, matrices: dict[str, Array]) -> Shape:
    """The batch shape: the broadcast of all axes but the last two of each array."""
    zero = backend.xp.zeros(())
    stacks = {
        f"the stack of {name}": backend.xp.broadcast_to(zero, tuple(x.shape[:-2]))
        for name, x in matrices.items()
    }
    return broadcast_shape(call, **stacks)
