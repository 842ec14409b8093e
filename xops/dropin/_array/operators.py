"""Python's operators on wrappers.

Each calls the matching ufunc, unless NumPy would defer to the other operand. Weak scalars follow
Python's rules for floats instead, such as raising on division by zero.
"""

import operator
from typing import Any

from ..._dtypes import PYTHON_TYPES
from .._numpy import creation
from .._numpy.elementwise import apply_plainly
from .._numpy.python_math import on_floats
from .._numpy.ufuncs import FUNCTIONS as UFUNCS
from .._storage.array import Scalar, Value, Weak
from .._storage.hosting import Function
from .._storage.miniature import miniature
from .._storage.values import PLAIN, SEQUENCES, arrays_in

_ARITHMETIC = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "pow": "power",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "divmod": "divmod",
    "matmul": "matmul",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
    "lshift": "left_shift",
    "rshift": "right_shift",
}
_COMPARISONS = {
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
    "eq": "equal",
    "ne": "not_equal",
}
_UNARY = {"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert"}


def _declines(x: Value, other: Any, name: str) -> bool:
    """Whether NumPy would leave the operation to the other operand."""
    if isinstance(other, (str, bytes, *SEQUENCES)):  # `[7] * n` repeats the list
        return isinstance(x, Scalar) and (name == "mul" or type(x) is Weak)
    if other is None or isinstance(other, (int, float, complex, range)):
        return False
    if (handler := getattr(type(other), "__array_ufunc__", False)) is None:
        return True
    if arrays_in(other) or handler:
        return False
    if getattr(other, "__array_priority__", 0) > 0:
        return True
    return isinstance(x, Scalar) and not hasattr(other, "__array__")


def _binary(name: str, ufunc: Any, reflected: bool = False) -> Function:
    pythons = divmod if name == "divmod" else getattr(operator, f"__{name}__")
    is_equality, original = name in ("eq", "ne"), ufunc.original

    def method(x: Value, other: Any) -> Any:
        operands = (other, x) if reflected else (x, other)
        if (result := apply_plainly(original, operands)) is not None:
            return result
        kind = type(other)
        if kind not in PYTHON_TYPES and not isinstance(other, Value):
            if is_equality and (other is None or isinstance(other, (str, bytes))):
                if type(x) is Weak:
                    return NotImplemented
                return creation.full_like(x, name == "ne", bool)[()]
            if _declines(x, other, name):
                return NotImplemented
        if type(x) is Weak and (kind is Weak or kind in PYTHON_TYPES) and kind is not complex:
            return on_floats(pythons, ufunc, operands, f"the operator {name}")
        if name == "pow" and not reflected and kind is int and x.dtype.kind == "b":
            return ufunc(x, other, dtype=(miniature(x) ** other).dtype)  # NumPy may use `square`
        return ufunc(*operands)

    return method


def _in_place(ufunc: Function) -> Function:
    def method(x: Value, other: Any) -> Any:
        if type(other) not in PLAIN and getattr(type(other), "__array_ufunc__", False) is None:
            raise TypeError(f"operand {type(other).__name__!r} does not support ufuncs")
        return ufunc(x, other, out=x)

    return method


def _unary(name: str, ufunc: Function) -> Function:
    def method(x: Value) -> Any:
        if type(x) is Weak:
            return on_floats(getattr(operator, name), ufunc, [x], f"the operator {name}")
        return ufunc(x)

    return method


OPERATORS = {
    **{f"__{name}__": _binary(name, UFUNCS[f]) for name, f in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"__r{name}__": _binary(name, UFUNCS[f], reflected=True) for name, f in _ARITHMETIC.items()},
    **{f"__{name}__": _unary(name, UFUNCS[f]) for name, f in _UNARY.items()},
}
IN_PLACE_OPERATORS = {
    f"__i{name}__": _in_place(UFUNCS[f]) for name, f in _ARITHMETIC.items() if name != "divmod"
}
