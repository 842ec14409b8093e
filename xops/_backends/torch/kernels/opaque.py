"""Primitives with a shape rule as operators that the compiler does not look into.

Their portable forms unroll into a number of steps that depends on the sizes. As one operator,
each compiles at once and for every size, and runs the same kernels as an eager call.
"""

import pickle
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor

from ...._primitives.backend import Backend
from ...._primitives.primitive import PRIMITIVES, Outline
from ...._trees import map_leaves
from ...registry import load
from .. import modes


def opaque(name: str, backend: Backend, *args: Any) -> Any:
    if not modes.is_tracing_by_mode() or modes.needs_plain_operators():
        return None
    tensors = [x for x in args if isinstance(x, Tensor)]
    is_dynamic = any(isinstance(length, torch.SymInt) for x in tensors for length in x.shape)
    if not (tensors[0].is_cpu or is_dynamic):  # on a GPU, the compiler's fused steps are quicker
        return None
    others = [... if isinstance(x, Tensor) else x for x in args]
    others = map_leaves(int, others, lambda x: isinstance(x, torch.SymInt))
    results = _operator()(pickle.dumps((name, others)).hex(), tensors)
    return results[0] if len(results) == 1 else tuple(results)


@cache
def _operator() -> Any:
    """The custom operator. It can take no Python object, so non-tensor arguments come pickled."""

    def arguments(call: str, tensors: list[Tensor]) -> tuple[Any, list[Any]]:
        (name, others), remaining = pickle.loads(bytes.fromhex(call)), iter(tensors)
        return PRIMITIVES[name], [next(remaining).detach() if x is ... else x for x in others]

    # Named after the module, so that a vendored copy has an operator of its own.
    @torch.library.custom_op(f"{__name__.replace('.', '_')}::run", mutates_args=())
    def run(call: str, tensors: list[Tensor]) -> list[Tensor]:
        primitive, args = arguments(call, tensors)
        y = primitive(load("torch"), *args)
        return [_fresh(x, tensors) for x in (y if isinstance(y, tuple) else [y])]

    @run.register_fake
    def _(call: str, tensors: list[Tensor]) -> list[Tensor]:
        primitive, args = arguments(call, tensors)
        outlines = primitive.shape_rule(load("torch"), *args)
        outlines = [outlines] if isinstance(outlines, Outline) else outlines
        return [tensors[0].new_empty(shape, dtype=dtype) for shape, dtype in outlines]

    return run


def _fresh(x: Tensor, inputs: list[Tensor]) -> Tensor:
    """The compiler assumes that a result is contiguous and shares no memory with the inputs."""
    is_own = x.is_contiguous() and x._base is None and not x.storage_offset()
    is_own = is_own and all(x.data_ptr() != other.data_ptr() for other in inputs)
    return x if is_own else x.clone(memory_format=torch.contiguous_format)


for _primitive in PRIMITIVES.values():
    if _primitive.shape_rule:
        _primitive.kernel("torch")(partial(opaque, _primitive.name))
