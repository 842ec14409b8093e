"""Running a user's function under a compiler."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from .._helpers import is_array
from .._trees import leaves, with_leaves
from .._types import Array
from ._subject import Subject

OfArrays = Callable[[Sequence[Array]], Any]


def torch_compiled(subject: Subject) -> OfArrays:
    import torch

    function = subject.function

    def call(*args: Any) -> Any:
        return function(*args)

    # PyTorch limits how often one code object is compiled.
    fresh = FunctionType(call.__code__.replace(), call.__globals__, closure=call.__closure__)
    compiled = torch.compile(fresh, fullgraph=True, dynamic=False, backend="aot_eager")
    return lambda arrays: compiled(*subject.args_with(arrays))


def jax_compiled(subject: Subject) -> OfArrays:
    import jax

    traced = []

    def arrays_of_result(arrays: Sequence[Array]) -> list[Array]:
        traced.append(subject(arrays))
        return leaves(traced[-1], is_array)

    compiled = jax.jit(arrays_of_result)

    def call(arrays: Sequence[Array]) -> Any:
        results = compiled(arrays)
        return with_leaves(traced[-1], results, is_array)

    return call


COMPILERS = {"torch": torch_compiled, "jax": jax_compiled}
