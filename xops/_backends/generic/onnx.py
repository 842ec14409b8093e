"""The backend for ndonnx, some of whose functions give wrong answers without an error.

The faults below were seen in ndonnx 0.23.
"""

import inspect
import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._primitives.associative import scan
from ..._primitives.backend import Backend
from ..._primitives.sorting import search_rows, searchsorted
from ..._shapes import along, listed
from ..._types import Array, DType, Namespace
from ..formulas.elementwise import Formulas
from .standard import GenericStandard


@searchsorted.kernel("ndonnx")
def _(backend: Backend, ordered: Array, values: Array, side: Any = "left") -> Array:
    """ndonnx's `searchsorted` misplaces NaN, and takes only vectors."""
    xp = backend.xp
    return xp.reshape(search_rows(backend, ordered, xp.reshape(values, (-1,)), side), values.shape)


class OnnxBackend(Backend):
    def is_lazy(self, x: Array) -> bool:
        try:
            x.unwrap_numpy()
        except ValueError:  # it is an input of a graph
            return True
        return False

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x.unwrap_numpy())


class _Exact:
    """ndonnx's namespace, which raises where it would lose precision.

    ONNX Runtime lacks some functions for some dtypes. ndonnx then casts to another dtype, and only
    warns.
    """

    def __init__(self, xp: Namespace) -> None:
        self._xp = xp

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._xp, name)

        def exact(*args: Any, **options: Any) -> Any:
            with warnings.catch_warnings():
                warnings.filterwarnings("error", ".*lossy cast", UserWarning)
                try:
                    return member(*args, **options)
                except (NotImplementedError, UserWarning) as error:
                    problem = f"ndonnx has no exact {name} for this dtype, which this call needs"
                    raise TypeError(f"{problem}; convert the arrays with xops.move") from error

        return exact if inspect.isfunction(member) else member


class OnnxStandard(GenericStandard):
    """ndonnx totals integers in float64, and takes running products through logarithms."""

    def __init__(self, xp: Namespace) -> None:
        super().__init__(_Exact(xp))

    def logaddexp(self, x1: Array, x2: Array, /) -> Array:
        """ndonnx overflows as soon as `exp` does."""
        return Formulas(self._xp, self._xp.asarray).logaddexp(x1, x2)

    def floor_divide(self, x1: Any, x2: Any, /) -> Array:
        """ndonnx takes the floor of the rounded quotient, which can be one too high."""
        xp = self._xp
        is_real = xp.isdtype(xp.result_type(x1, x2), "real floating")
        return (Formulas(xp, xp.asarray) if is_real else xp).floor_divide(x1, x2)

    def sort(self, x: Array, /, **options: Any) -> Array:
        """ndonnx cannot sort along an empty axis."""
        return x if 0 in x.shape else self._xp.sort(x, **options)

    def argsort(self, x: Array, /, **options: Any) -> Array:
        xp = self._xp
        return xp.zeros_like(x, dtype=xp.int64) if 0 in x.shape else xp.argsort(x, **options)

    def take_along_axis(self, x: Array, indices: Array, /, *, axis: int = -1) -> Array:
        """ndonnx does not broadcast `indices` against `x`."""
        xp, axis = self._xp, axis % x.ndim
        stack = np.broadcast_shapes(
            *[(*a.shape[:axis], 1, *a.shape[axis + 1 :]) for a in (x, indices)]
        )
        x, indices = [
            xp.broadcast_to(a, (*stack[:axis], a.shape[axis], *stack[axis + 1 :]))
            for a in (x, indices)
        ]
        if 0 in indices.shape:
            return xp.zeros(indices.shape, dtype=x.dtype)
        return xp.take_along_axis(x, indices, axis=axis)

    def cumulative_prod(
        self, x: Array, /, *, axis: Any = None, dtype: DType = None, include_initial: bool = False
    ) -> Array:
        xp, axis = self._xp, (axis or 0) % x.ndim
        x = xp.astype(x, xp.sum(x, dtype=dtype).dtype)
        if include_initial:
            ones = xp.ones((*x.shape[:axis], 1, *x.shape[axis + 1 :]), dtype=x.dtype)
            x = xp.concat([ones, x], axis=axis)
        return scan(xp, lambda earlier, later: [earlier[0] * later[0]], [x], axis)[0]

    def sum(
        self, x: Array, /, *, axis: Any = None, dtype: DType = None, keepdims: bool = False
    ) -> Array:
        rough = super().sum(x, axis=axis, dtype=dtype, keepdims=keepdims)
        return self._total(rough, self.cumulative_sum, x, axis)

    def prod(self, x: Array, /, *, axis: Any = None, **options: Any) -> Array:
        return self._total(self._xp.prod(x, axis=axis, **options), self.cumulative_prod, x, axis)

    def _total(self, rough: Array, running: Callable[..., Array], x: Array, axis: Any) -> Array:
        if not (self._xp.isdtype(rough.dtype, "integral") and math.prod(x.shape)):
            return rough
        x = self._xp.astype(x, rough.dtype)
        for each in listed(axis, x.ndim):
            x = running(x, axis=each, dtype=x.dtype)[along(each, slice(-1, None))]
        return self._xp.reshape(x, rough.shape)
