"""The attributes and operators of `ShapeArray` that are functions of the standard."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import standard
from .array import ShapeArray
from .indexing import getitem
from .sizes import stretched

xp: Any = standard


def _assign(x: ShapeArray, key: Any, value: Any) -> None:
    target, shape = getitem(x, key).shape, xp.asarray(value).shape
    while len(shape) > len(target) and shape[0] == 1:
        shape = shape[1:]
    stretched(shape, target)
    x.values = None


def _operator(name: str, reflected: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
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
_MEMBERS = {
    "T": property(lambda x: xp.permute_dims(x, tuple(reversed(range(x.ndim))))),
    "mT": property(xp.matrix_transpose),
    "to_device": lambda x, device, /, *, stream=None: xp.asarray(x, device=device),
    "__array_namespace__": lambda x, /, *, api_version=None: xp,
    "__getitem__": getitem,
    "__setitem__": _assign,
    "__iter__": lambda x: (x[position] for position in range(len(x))),
}

for _name, _member in _MEMBERS.items():
    setattr(ShapeArray, _name, _member)
for _symbol, _name in (_ARITHMETIC | _OTHERS).items():
    setattr(ShapeArray, f"__{_symbol}__", _operator(_name))
for _symbol, _name in _ARITHMETIC.items():
    setattr(ShapeArray, f"__r{_symbol}__", _operator(_name, reflected=True))
    setattr(ShapeArray, f"__i{_symbol}__", _in_place(_name))
