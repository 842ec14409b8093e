"""The call that `check` examines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._authoring import vmap
from .._authoring.primitives import AuthorsPrimitive
from .._interop import backend_name, device, move, namespace
from .._primitives.primitive import Primitive
from .._trees import leaves, map_leaves, with_leaves
from .._types import Array, Device, Namespace


def _is_input(x: object) -> bool:
    return isinstance(x, np.ndarray)


def _is_float(x: object) -> bool:
    return type(x) is float


def _nearby(x: NDArray[Any]) -> NDArray[Any]:
    if x.dtype.kind not in "fc":
        return x
    return np.asarray(x * np.random.default_rng(0).uniform(0.97, 0.99, x.shape), x.dtype)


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

    @property
    def primitive(self) -> Primitive[..., Any] | None:
        """The `Primitive` behind the function, if that came from `xops.primitive`."""
        function = self.function.func if isinstance(self.function, partial) else self.function
        return function.mechanism if isinstance(function, AuthorsPrimitive) else None

    def on(self, inputs: Sequence[NDArray[Any]]) -> Subject:
        return Subject(self.function, self.args_with(inputs))

    def in_dtype(self, dtype: np.dtype[Any]) -> Subject:
        """The same call with its floating inputs cast, or all of them if none is floating."""
        has_floats = any(x.dtype.kind == "f" for x in self.inputs)
        return self.on(
            [x.astype(dtype) if x.dtype.kind == "f" or not has_floats else x for x in self.inputs]
        )

    def resized(self, length: int) -> Subject:
        """The same call, with three more elements on every input axis that has this length."""
        inputs = self.inputs
        for n, x in enumerate(inputs):
            for axis in [axis for axis, own in enumerate(x.shape) if own == length]:
                more = _nearby(inputs[n].take([0, 1, 0], axis))
                inputs[n] = np.concatenate([inputs[n], more], axis)
        return self.on(inputs)

    def batched(self) -> Subject:
        """The call under `vmap`, on a batch of two: these inputs, and a slightly perturbed copy.

        If the function refuses the perturbed inputs, the originals are used twice.
        """
        others = [_nearby(x) for x in self.inputs]
        others = others if self.on(others).runs_on_numpy() else self.inputs
        stacks = [np.stack(pair) for pair in zip(self.inputs, others, strict=True)]
        return Subject(vmap(lambda *arrays: self(arrays)), tuple(stacks))

    @np.errstate(all="ignore")
    def runs_on_numpy(self) -> bool:
        try:
            self(self.copies(np, None))
        except Exception:
            return False
        return True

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
        # Ported code returns a 0-d array in place of a Python float where it may carry a gradient.
        # Convert floats to arrays too, so that the backends can be compared.
        xp, place = namespace(arrays[0]), device(arrays[0])
        return map_leaves(lambda x: xp.asarray(x, "float64", device=place), result, _is_float)
