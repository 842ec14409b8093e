"""What the shape rules leave to NumPy: dtypes, errors about dtypes and axes, and constants."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import numpy as np

from ..._trees import leaves, map_leaves
from ..registry import NUMPY
from .array import ShapeArray, constant
from .sizes import Sizes

Function: TypeAlias = Callable[..., Any]

native = NUMPY.xp

_FEW_ELEMENTS = 1024


def is_array(x: object) -> bool:
    return isinstance(x, ShapeArray)


def shape_of(x: Any) -> Sizes:
    return tuple(getattr(x, "shape", ()))


def trial(real: Function, /, *args: Any, **options: Any) -> Any:
    """NumPy's result for arrays of the same dtypes and dimensions, but with one element each."""
    return _run(real, args, options, lambda x: np.ones((1,) * x.ndim, x.dtype))


def folding(real: Function, rule: Function, settles_sizes: bool = False) -> Function:
    """`rule` with constant folding: `real` runs if the operands are constants and the result small.

    Literal indices, counts and edges can thus decide shapes, and are checked. `settles_sizes` marks
    a function whose result has a size that depends on values.
    """

    @wraps(rule)
    def function(*args: Any, **options: Any) -> Any:
        result = rule(*args, **options)
        operands = leaves((args, options), is_array)
        if any(x.values is None for x in operands):
            return result
        limit = max([_FEW_ELEMENTS, *(x.size for x in operands)])
        # Constants settle a size that depends on values, but not one that was passed as None.
        if any(
            not settles_sizes if None in x.shape else x.size > limit
            for x in leaves(result, is_array)
        ):
            return result
        values = _run(real, args, options, lambda x: x.values)
        return map_leaves(constant, values, lambda x: isinstance(x, (np.ndarray, np.generic)))

    return function


def rule_for(library: Any, *, settles_sizes: bool = False) -> Callable[[Function], Function]:
    """A decorator for the rule of the function that has the same name in `library`."""
    return lambda rule: folding(getattr(library, rule.__name__), rule, settles_sizes)


def family(library: Any, names: str, shape: Function) -> dict[str, Function]:
    """Functions that share a rule for their shape, and take their dtype from a trial."""

    def member(real: Function) -> Function:
        def rule(*args: Any, **options: Any) -> ShapeArray:
            dtype = trial(real, *args, **options).dtype
            return ShapeArray(shape(*args, **options), dtype)

        return folding(real, rule)

    return {name: member(getattr(library, name)) for name in names.split()}


def unchanged(x: ShapeArray, /, *args: Any, **options: Any) -> Sizes:
    return x.shape


def _run(real: Function, args: Any, options: Any, stand_in: Function) -> Any:
    args, options = map_leaves(stand_in, (args, options), is_array)
    with np.errstate(all="ignore"):
        return real(*args, **options)
