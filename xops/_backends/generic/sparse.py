"""The backend for pydata/sparse.

The faults below were seen in sparse 0.19.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._dtypes import PYTHON_TYPES
from ..._primitives.backend import Backend
from ..._types import Array
from .standard import GenericStandard

_TAKE_SCALARS = """
    add bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor divide equal
    floor_divide greater greater_equal less less_equal maximum minimum multiply not_equal remainder
    subtract where
"""


class SparseBackend(Backend):
    def to_numpy(self, x: Array) -> NDArray[Any]:
        return np.asarray(x.todense() if hasattr(x, "todense") else x)


class SparseStandard(GenericStandard):
    """Some of sparse's functions take a Python int for an int64, which clashes with uint64."""

    def __getattr__(self, name: str) -> Any:
        native = super().__getattr__(name)

        def with_weak_scalars(*args: Any) -> Array:
            pair = args[-2:]
            dtype = np.result_type(*[getattr(x, "dtype", x) for x in pair])
            return native(
                *args[:-2], *[dtype.type(x) if type(x) in PYTHON_TYPES else x for x in pair]
            )

        return with_weak_scalars if name in _TAKE_SCALARS.split() else native

    def nonzero(self, x: Array, /) -> tuple[Array, ...]:
        # sparse returns NumPy arrays here.
        return tuple(map(self._xp.asarray, self._xp.nonzero(x)))
