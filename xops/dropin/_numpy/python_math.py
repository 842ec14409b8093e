"""The `math` module and Python's float arithmetic, with gradients.

Given wrappers, these functions return weak scalars, which behave like Python floats but can be
tracked or traced. Where the values can be read, Python's own function also runs, so that its errors
are raised as usual.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce, wraps
from typing import Any

from .._storage.array import Value, Weak, fresh, over
from .._storage.hosting import Function
from .._storage.miniature import miniature
from .._storage.refusal import refusal
from .._storage.values import (
    arrays_in,
    as_value,
    carries_gradient,
    is_readable,
    natives,
    on_host,
    weak,
)
from . import creation
from .ufuncs import FUNCTIONS as UFUNCS


def _log(x: Any, base: Any = None) -> Any:
    return UFUNCS["log"](x) if base is None else UFUNCS["log"](x) / UFUNCS["log"](base)


def _hypot(*coordinates: Any) -> Any:
    return reduce(UFUNCS["hypot"], coordinates, 0.0)


def _special(name: str, x: Value) -> Any:
    place = x._place
    return fresh(place, getattr(place.xp.special, name)(*natives([x], place, [None])))


_SAME_NAME = """
    cbrt copysign cos cosh degrees exp exp2 expm1 fabs fmod log10 log1p log2 radians sin sinh sqrt
    tan tanh
"""
_FORMULAS: dict[str, Function] = {
    **{name: UFUNCS[name] for name in _SAME_NAME.split()},
    **{
        f"a{name}": UFUNCS[f"arc{name}"]
        for name in ["cos", "cosh", "sin", "sinh", "tan", "tan2", "tanh"]
    },
    **{name: partial(_special, name) for name in ("erf", "erfc", "gamma")},
    "lgamma": partial(_special, "gammaln"),
    "dist": lambda p, q: _hypot(*[a - b for a, b in zip(p, q, strict=True)]),
    "fsum": sum,
    "hypot": _hypot,
    "ldexp": lambda x, i: x * 2.0**i,
    "log": _log,
    "pow": UFUNCS["power"],
    "remainder": lambda x, y: x - y * UFUNCS["rint"](x / y),
}
_TAKE_ITERABLES = ("dist", "fsum")
_OWN_ARITHMETIC = ("prod", "sumprod")
"""These use their operands' operators, so they work on wrappers as they are."""


def counterpart(function: Function) -> Function:
    """Extend a function of `math` to wrappers and arrays of one element."""
    name = function.__name__
    if name in _OWN_ARITHMETIC:
        return function

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        if len(args) == 1 and type(args[0]) is float and not options:
            return function(args[0])
        if name in _TAKE_ITERABLES:
            args = tuple(map(list, args))
        if not arrays_in(args):
            return function(*args, **options)
        return on_floats(lambda *xs: function(*xs, **options), _FORMULAS.get(name), args, name)

    return call


def as_float(x: Any) -> Any:
    """`float(x)`, but a weak scalar where that would cut a gradient or need a traced value."""
    if x.dtype.kind != "f" or x.size != 1 or not carries_gradient(x):
        return float(x)
    float(miniature(x))  # NumPy's own error or warning, if it has axes
    return over(Weak, creation.astype(x, float).reshape(())[()]._buffer)


def on_floats(function: Function, formula: Function | None, args: Sequence[Any], name: str) -> Any:
    """Apply Python's `function` to scalars, or the equivalent `formula` where it is needed.

    `function` runs whenever the values can be read, and raises Python's own errors. `formula` gives
    the result if an argument is tracked, traced or lazy. Without a formula, such a call is refused.
    """
    values = [as_value(x) for x in arrays_in(args)]
    if all(map(is_readable, values)):
        result = function(*_each(_number, args))
        if type(result) not in (float, complex, tuple):
            return result
        if not any(map(carries_gradient, values)):
            return weak(result) if type(result) is float else result
        formula = formula if type(result) is float else None
    if formula is None:
        problem = f"{name} cannot be given a tracked, traced or lazy value"
        raise refusal(problem, "use NumPy's functions instead")
    result = formula(*_each(lambda x: creation.astype(x, float).reshape(())[()], args))
    return over(Weak, result._buffer) if result.dtype.kind == "f" else result


def _each(change: Callable[[Value], Any], args: Sequence[Any]) -> list[Any]:
    return [
        _each(change, x) if type(x) is list else change(as_value(x)) if arrays_in(x) else x
        for x in args
    ]


def _number(x: Value) -> Any:
    values = on_host(x, "math", detach=True)
    return values.item() if type(x) is Weak else values[()]
