"""The loop of each ufunc: its arithmetic, on operands that are already cast.

A loop is usually the namespace's function of the same name. The exceptions are cases that NumPy
defines and xops does not, such as arithmetic on bools and the order of complex numbers.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..._dtypes import PYTHON_TYPES
from ..._types import Array
from .._storage.scope import Place

Loop = Callable[..., Array]

ORDERINGS = ("less", "less_equal", "greater", "greater_equal")
COMPARISONS = frozenset([*ORDERINGS, "equal", "not_equal"])
_PASS_THROUGH = ("positive", "conjugate", "ceil", "floor", "trunc", "rint")


def loop_for(place: Place, name: str, dtype: np.dtype[Any]) -> Loop:
    special = _SPECIAL.get((name, dtype.kind))
    return getattr(place.xp, name) if special is None else partial(special, place, name)


def may_pass_through(name: str) -> bool:
    """Whether a backend may answer with the operand itself."""
    return name in _PASS_THROUGH


def _arrays(place: Place, *operands: Any) -> list[Array]:
    dtype = next(x.dtype for x in operands if type(x) not in PYTHON_TYPES)
    scalar = partial(place.backend.scalar, dtype=dtype, device=place.device)
    return [scalar(x) if type(x) in PYTHON_TYPES else x for x in operands]


def _in_bytes(place: Place, name: str, *operands: Any) -> Array:
    """Compute on bools as uint8, for functions that the standard does not define on bools."""
    xp = place.xp
    numbers = [xp.astype(x, xp.uint8) for x in _arrays(place, *operands)]
    return place.backend.cast(getattr(xp, name)(*numbers), xp.bool)


def _counting(place: Place, name: str, *operands: Array, **options: Any) -> Array:
    """Multiply matrices or vectors of bools, by testing whether the numeric product is not 0."""
    xp = place.xp
    numbers = [xp.astype(x, xp.float32) for x in operands]
    return xp.not_equal(getattr(xp, name)(*numbers, **options), 0)


def _by_truth(place: Place, name: str, *operands: Any) -> Array:
    """Apply a logical function to numbers, by first testing whether each is not 0."""
    truths = [bool(x) if type(x) in PYTHON_TYPES else place.xp.not_equal(x, 0) for x in operands]
    return getattr(place.xp, name)(*truths)


def _dividing(place: Place, name: str, x1: Any, x2: Any) -> Any:
    """Integers divided by zero give 0."""
    xp = place.xp
    if type(x2) is int and x2:
        return getattr(xp, name)(x1, x2)
    x1, x2 = _arrays(place, x1, x2)
    is_zero = xp.equal(x2, 0)
    return getattr(xp, name)(xp.where(is_zero, 0, x1), xp.where(is_zero, 1, x2))


def _integer_power(place: Place, name: str, x1: Any, x2: Any) -> Array:
    error = partial(ValueError, "Integers to negative integer powers are not allowed.")
    if type(x2) is not int:
        x2 = place.backend.require(x2, place.xp.greater_equal(x2, 0), error)
    elif x2 < 0:
        raise error()
    return place.xp.pow(x1, x2)


def _integer_reciprocal(place: Place, name: str, x: Array) -> Array:
    return place.xp.where(place.xp.equal(place.xp.abs(x), 1), x, 0)


def _lexicographic(place: Place, name: str, x1: Any, x2: Any) -> Array:
    """Complex numbers are ordered by their real parts, then by their imaginary parts."""
    xp = place.xp
    x1, x2 = _arrays(place, x1, x2)
    compare = getattr(xp, name)
    is_tied = xp.real(x1) == xp.real(x2)
    found = xp.where(is_tied, compare(xp.imag(x1), xp.imag(x2)), compare(xp.real(x1), xp.real(x2)))
    return found & ~xp.isnan(x1) & ~xp.isnan(x2)


def _complex_extreme(place: Place, name: str, x1: Any, x2: Any) -> Array:
    x1, x2 = _arrays(place, x1, x2)
    wins = _lexicographic(place, "greater_equal" if "max" in name else "less_equal", x1, x2)
    return place.xp.where(wins | place.xp.isnan(x2 if name[0] == "f" else x1), x1, x2)


def _table(*rows: tuple[str, str, Loop]) -> dict[tuple[str, str], Loop]:
    return {
        (name, kind): loop
        for names, kinds, loop in rows
        for name in names.split()
        for kind in kinds
    }


# Each row gives ufuncs, the kinds of dtype for which they need a special loop, and that loop.
_SPECIAL = _table(
    ("add multiply maximum minimum fmax fmin absolute ceil floor trunc", "b", _in_bytes),
    (" ".join([*ORDERINGS, "isnan isinf isfinite positive"]), "b", _in_bytes),
    ("matmul matvec vecmat vecdot", "b", _counting),
    ("logical_and logical_or logical_xor logical_not", "iufc", _by_truth),
    ("floor_divide remainder fmod divmod", "iu", _dividing),
    ("power", "i", _integer_power),
    ("reciprocal", "iu", _integer_reciprocal),
    (" ".join(ORDERINGS), "c", _lexicographic),
    ("maximum minimum fmax fmin", "c", _complex_extreme),
)
