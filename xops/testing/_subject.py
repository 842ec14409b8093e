"""The call that `check` examines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._helpers import backend_name, device, move, namespace
from .._trees import leaves, map_leaves, with_leaves
from .._types import Array, Device, Namespace


def _is_input(x: object) -> bool:
    return isinstance(x, np.ndarray)


def _is_float(x: object) -> bool:
    return type(x) is float


def _in_chunks(x: Array) -> Array:
    """Cut every axis unevenly, so that a function that sees one chunk at a time goes wrong."""
    firsts = [(length + 2) // 3 for length in x.shape]
    return x.rechunk(
        tuple((n, m - n) if m > 1 else (m,) for n, m in zip(firsts, x.shape, strict=True))
    )


@dataclass(frozen=True)
class Subject:
    function: Callable[..., Any]
    args: tuple[Any, ...]

    @property
    def inputs(self) -> list[NDArray[Any]]:
        return leaves(self.args, _is_input)

    def copies(self, xp: Namespace, device: Device) -> list[Array]:
        """The inputs on a backend, sharing no memory with the user's."""
        arrays = [move(x.copy("K"), xp=xp, device=device) for x in self.inputs]
        return list(map(_in_chunks, arrays)) if backend_name(xp) == "dask" else arrays

    def args_with(self, arrays: Sequence[Array]) -> tuple[Any, ...]:
        return tuple(with_leaves(self.args, arrays, _is_input))

    def __call__(self, arrays: Sequence[Array]) -> Any:
        result = self.function(*self.args_with(arrays))
        if not hasattr(self.function, "_xops_ported"):
            return result
        # What is a Python float on NumPy is a 0-d array where it may carry a gradient.
        xp, place = namespace(arrays[0]), device(arrays[0])
        return map_leaves(lambda x: xp.asarray(x, "float64", device=place), result, _is_float)
