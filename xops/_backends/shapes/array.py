"""The array type: a shape and a dtype, with the standard's attributes and operators."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._types import Device, DType, Namespace
from .sizes import Size, Sizes, product, stretched


class ShapeArray:
    """Only a constant has `values`: one that the caller wrote out, or a small one made of such."""

    device = "cpu"
    __array_ufunc__ = None  # NumPy's operators then defer to these

    def __init__(self, shape: Sizes, dtype: DType, values: NDArray[Any] | None = None) -> None:
        self.shape, self.dtype, self.values = shape, np.dtype(dtype), values

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> Size:
        return product(self.shape)

    @property
    def T(self) -> Any:
        return _standard().permute_dims(self, tuple(reversed(range(self.ndim))))

    @property
    def mT(self) -> Any:
        return _standard().matrix_transpose(self)

    def to_device(self, device: Device, /, *, stream: None = None) -> Any:
        return _standard().asarray(self, device=device)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> Namespace:
        return _standard()

    def __getitem__(self, key: Any) -> Any:
        from .indexing import getitem

        return getitem(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        target, shape = self[key].shape, _standard().asarray(value).shape
        while len(shape) > len(target) and shape[0] == 1:
            shape = shape[1:]
        stretched(shape, target)
        self.values = None

    def __len__(self) -> int:
        if not self.shape or self.shape[0] is None:
            raise TypeError(f"an array of shape {self.shape} has no known length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[position] for position in range(len(self)))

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


def _standard() -> Namespace:
    from . import standard

    return standard


def _operator(name: str, reflected: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        xp = _standard()
        arrays = [x if type(x) in (bool, int, float, complex) else xp.asarray(x) for x in operands]
        return getattr(xp, name)(*(arrays[::-1] if reflected else arrays))

    return method


def _in_place(name: str) -> Callable[..., Any]:
    def method(self: ShapeArray, other: Any) -> ShapeArray:
        result = _operator(name)(self, other)
        if not np.can_cast(result.dtype, self.dtype, "same_kind"):
            raise TypeError(f"cannot {name} in place: {result.dtype} does not fit {self.dtype}")
        self.shape, self.values = stretched(result.shape, self.shape), None
        return self

    return method


_ARITHMETIC = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "pow": "pow",
    "matmul": "matmul",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
    "lshift": "bitwise_left_shift",
    "rshift": "bitwise_right_shift",
}
_OTHERS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
    "abs": "abs",
    "neg": "negative",
    "pos": "positive",
    "invert": "bitwise_invert",
}
for _symbol, _name in (_ARITHMETIC | _OTHERS).items():
    setattr(ShapeArray, f"__{_symbol}__", _operator(_name))
for _symbol, _name in _ARITHMETIC.items():
    setattr(ShapeArray, f"__r{_symbol}__", _operator(_name, reflected=True))
    setattr(ShapeArray, f"__i{_symbol}__", _in_place(_name))
