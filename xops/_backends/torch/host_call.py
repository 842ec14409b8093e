"""Running NumPy code from within a compiled or mapped function, as an opaque custom operator."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._primitives.backend import call_with_numpy
from .crossing import exported

# An operator takes no Python object, so it is given a position in this list. A graph may run at
# any later time, so entries stay.
_calls: list[tuple[Callable[..., Any], tuple[Any, ...]]] = []


def call_on_host(
    f: Callable[..., Any], arguments: Sequence[Any], shape: Sequence[int], dtype: torch.dtype
) -> Tensor:
    tensors = [x.detach() for x in arguments if isinstance(x, Tensor)]
    template = tuple([... if isinstance(x, Tensor) else x for x in arguments])
    result: Tensor = _operator(_register(f, template), tensors, list(shape), dtype)
    return result


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _register(f: Callable[..., Any], template: tuple[Any, ...]) -> int:
    entry = (f, template)
    for key, known in enumerate(_calls):
        if known[0] is f and repr(known[1]) == repr(template):
            return key
    _calls.append(entry)
    return len(_calls) - 1


# Named after the module, so that a vendored copy has an operator of its own.
@torch.library.custom_op(f"{__name__.replace('.', '_')}::call", mutates_args=())
def _operator(key: int, tensors: list[Tensor], shape: list[int], dtype: torch.dtype) -> Tensor:
    f, template = _calls[key]
    remaining = iter(tensors)
    arguments = [exported(next(remaining)) if x is ... else x for x in template]
    result = call_with_numpy(f, arguments, tuple(shape))
    return torch.from_numpy(result.copy()).to(dtype, copy=True).to(tensors[0].device)


@_operator.register_fake
def _(key: int, tensors: list[Tensor], shape: list[int], dtype: torch.dtype) -> Tensor:
    return tensors[0].new_empty(shape, dtype=dtype)


def _one_by_one(
    info: Any, in_dims: Any, key: int, tensors: list[Tensor], shape: list[int], dtype: torch.dtype
) -> tuple[Tensor, int]:
    pairs = list(zip(tensors, in_dims[1], strict=True))
    results = [
        _operator(key, [x if dim is None else x.select(dim, i) for x, dim in pairs], shape, dtype)
        for i in range(info.batch_size)
    ]
    return torch.stack(results), 0


_operator.register_vmap(_one_by_one)
