"""Running a user's function under a compiler."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._authoring import jit
from .._types import Array
from ._subject import Subject

OfArrays = Callable[[Sequence[Array]], Any]


def torch_compiled(subject: Subject) -> OfArrays:
    from .._backends.torch.modes import compiled_apart

    options = {"fullgraph": True, "dynamic": False, "backend": "aot_eager"}
    compiled = compiled_apart(subject.function, **options)
    return lambda arrays: compiled(*subject.args_with(arrays))


COMPILERS: dict[str, Callable[[Subject], OfArrays]] = {"torch": torch_compiled, "jax": jit}


class WatchedCompilation:
    """A function under `torch.compile`, which records the sizes that its graph is fixed to."""

    def __init__(self, function: Callable[..., Any], *, dynamic: bool, backend: str) -> None:
        import torch

        from .._backends.torch.modes import compiled_apart

        self._inputs: list[tuple[Array, Array]] = []

        def noting(graph: Any, examples: list[Any]) -> Any:
            nodes = graph.graph.find_nodes(op="placeholder")
            self._inputs += zip(examples, [x.meta["example_value"] for x in nodes], strict=True)
            return torch._dynamo.lookup_backend(backend)(graph, examples)

        self.function = compiled_apart(function, fullgraph=True, dynamic=dynamic, backend=noting)

    def fixed_axes(self, x: Array) -> list[int]:
        """The axes of the input `x` whose lengths are constants in the graph.

        Lengths of 0 and 1 are left out, because PyTorch always fixes those.
        """
        shapes = [stand_in.shape for real, stand_in in self._inputs if real is x]
        # A dynamic length prints as a symbol, and a fixed one as digits.
        lengths = [str(length) for shape in shapes[:1] for length in shape]
        return [
            axis for axis, length in enumerate(lengths) if length.isdecimal() and int(length) > 1
        ]
