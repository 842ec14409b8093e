"""Running a user's function under a compiler, and checking its gradients."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._helpers import is_array, move, namespace, to_numpy
from .._trees import leaves, with_leaves
from .._types import Array, Device, Namespace
from ._compare import Difference, dtype_name
from ._subject import Subject

# The steps of the finite differences, as powers of epsilon. The smaller ones stay clear of kinks.
_STEP_POWERS = (1 / 3, 1 / 2, 3 / 5)
_SLOPE_RTOL = 1e-4


def _torch_compiled(subject: Subject, arrays: Sequence[Array]) -> Any:
    import torch

    function = subject.function

    def call(*args: Any) -> Any:
        return function(*args)

    # PyTorch limits how often one code object is compiled.
    fresh = FunctionType(call.__code__.replace(), call.__globals__, closure=call.__closure__)
    compiled = torch.compile(fresh, fullgraph=True, dynamic=False, backend="aot_eager")
    return compiled(*subject.args_with(arrays))


def _jax_compiled(subject: Subject, arrays: Sequence[Array]) -> Any:
    import jax

    traced = []

    def call(*arrays: Array) -> list[Array]:
        traced.append(subject(arrays))
        return leaves(traced[0], is_array)

    results = jax.jit(call)(*arrays)
    return with_leaves(traced[0], results, is_array)


def _torch_slope(curve: Callable[[Array], Array], zero: Array) -> float:
    import torch

    with torch.enable_grad():
        height = curve(zero.requires_grad_())
    if not height.requires_grad:
        return 0.0
    return float(torch.autograd.grad(height, zero, materialize_grads=True)[0])


def _jax_slope(curve: Callable[[Array], Array], zero: Array) -> float:
    import jax

    return float(jax.grad(curve)(zero))


COMPILERS = {"torch": _torch_compiled, "jax": _jax_compiled}
AUTOGRADS = {"torch": _torch_slope, "jax": _jax_slope}


def varies(x: Array) -> bool:
    return "float" in dtype_name(x) or "complex" in dtype_name(x)


def gradient_differences(
    subject: Subject, library: str, xp: Namespace, device: Device
) -> Iterator[Difference]:
    """Compare autograd with NumPy's finite differences, along a random line through each input."""
    for position, x in enumerate(subject.inputs):
        if not varies(x):
            continue
        line = _Line(subject, position)
        zero = move(np.zeros(()), xp=xp, device=device)
        slope = AUTOGRADS[library](line.height, zero)
        estimates = list(line.estimates())
        if not any(abs(slope - estimate) <= error for estimate, error in estimates):
            detail = f"autograd gives a slope of {slope:.6g}, differences {estimates[0][0]:.6g}"
            yield Difference("gradient", f"along array {position + 1}, {detail}")


class _Line:
    """The function as a curve: one input moves in one direction, and the results are summed."""

    def __init__(self, subject: Subject, position: int) -> None:
        self.subject, self.position = subject, position
        self.rng = np.random.default_rng(position)
        self.start = [
            x.astype(np.result_type(x, np.float64)) if varies(x) else x for x in subject.inputs
        ]
        x = self.start[position]
        self.direction = self._random_like(x) * np.where(np.isfinite(x) & (x != 0), abs(x), 1)
        self.results = [to_numpy(y) for y in self._results(np.zeros(()))]
        self.weights = [self._random_like(y) for y in self.results]

    def height(self, distance: Array) -> Array:
        xp = namespace(distance)
        total = 0 * distance
        for y, weights in zip(self._results(distance), self.weights, strict=True):
            terms = xp.where(xp.isfinite(y), y, 0) * move(weights, like=distance)
            total = total + xp.sum(xp.real(terms))
        return total

    def estimates(self) -> Iterator[tuple[float, float]]:
        """Central differences, each with the error that it may have."""
        eps = max((float(np.finfo(y.dtype).eps) for y in self.results), default=1e-16)
        for step in (eps**power for power in _STEP_POWERS):
            slope = error = 0.0
            ahead, behind = (self._results(np.asarray(end)) for end in (step, -step))
            for after, before, weights in zip(ahead, behind, self.weights, strict=True):
                with np.errstate(all="ignore"):
                    terms = np.real(weights * (after - before)) / (2 * step)
                    errors = _SLOPE_RTOL * abs(terms) + 8 * eps * abs(weights * after) / step
                slope += np.sum(terms, where=np.isfinite(terms))
                error += np.sum(errors, where=np.isfinite(terms))
            yield slope, error

    def _results(self, distance: Array) -> list[Array]:
        xp = namespace(distance)
        arrays = [move(x.copy(), like=distance) for x in self.start]
        x = arrays[self.position]
        moved = x + distance * move(self.direction, like=distance)
        arrays[self.position] = xp.where(xp.isfinite(x), moved, x)
        return [y for y in leaves(self.subject(arrays), is_array) if varies(y)]

    def _random_like(self, x: NDArray[Any]) -> NDArray[Any]:
        real, imag = self.rng.standard_normal((2, *x.shape))
        return np.asarray(real + 1j * imag if x.dtype.kind == "c" else real)
