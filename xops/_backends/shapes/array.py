"""The array type: a shape and a dtype. `operators` gives it the methods that need the standard."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._types import DType
from .sizes import Size, Sizes, product


class ShapeArray:
    """A shape and a dtype, with `values` only if it is a constant.

    A constant is data that the caller wrote out, or a small result computed from such data.
    """

    device = "cpu"
    __array_ufunc__ = None  # NumPy's operators then defer to these

    __getitem__: Callable[..., Any]

    def __init__(self, shape: Sizes, dtype: DType, values: NDArray[Any] | None = None) -> None:
        self.shape, self.dtype, self.values = shape, np.dtype(dtype), values

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Size:
        return product(self.shape)

    def __len__(self) -> int:
        if not self.shape or self.shape[0] is None:
            raise TypeError(f"an array of shape {self.shape} has no known length")
        return self.shape[0]

    def __array__(self, dtype: DType = None, copy: bool | None = None) -> NDArray[Any]:
        if self.values is None:
            raise TypeError("infer: the function reads an array's values, but a Spec has none")
        return np.asarray(self.values, dtype, copy=copy)

    def __bool__(self) -> bool:
        return bool(self.__array__())

    def __int__(self) -> int:
        return int(self.__array__())

    def __float__(self) -> float:
        return float(self.__array__())

    def __complex__(self) -> complex:
        return complex(self.__array__())

    def __index__(self) -> int:
        return operator.index(self.__array__())

    def __repr__(self) -> str:
        return f"<{self.dtype} array of shape {self.shape}>"


def constant(values: Any) -> ShapeArray:
    values = np.asarray(values)
    return ShapeArray(values.shape, values.dtype, values)
