"""The call that `check` examines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._helpers import device, move, namespace
from .._trees import leaves, map_leaves, with_leaves
from .._types import Array, Device, Namespace


def _is_input(x: object) -> bool:
    return isinstance(x, np.ndarray)


def _is_float(x: object) -> bool:
    return type(x) is float


@dataclass(frozen=True)
class Subject:
    function: Callable[..., Any]
    args: tuple[Any, ...]

    @property
    def inputs(self) -> list[NDArray[Any]]:
        return leaves(self.args, _is_input)

    def copies(self, xp: Namespace, device: Device) -> list[Array]:
        """The inputs on a backend, sharing no memory with the user's."""
        return [move(x.copy("K"), xp=xp, device=device) for x in self.inputs]

    def args_with(self, arrays: Sequence[Array]) -> tuple[Any, ...]:
        return tuple(with_leaves(self.args, arrays, _is_input))

    def __call__(self, arrays: Sequence[Array]) -> Any:
        result = self.function(*self.args_with(arrays))
        if not hasattr(self.function, "_xops_ported"):
            return result
        # What is a Python float on NumPy is a 0-d array where it may carry a gradient.
        xp, place = namespace(arrays[0]), device(arrays[0])
        return map_leaves(lambda x: xp.asarray(x, "float64", device=place), result, _is_float)
