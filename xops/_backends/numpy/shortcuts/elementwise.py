"""NumPy's own ufuncs, where they give the answers of the portable formulas."""

import numpy as np

from ...._types import Array

__all__ = [
    "around",
    "cbrt",
    "divmod",
    "exp2",
    "fmax",
    "fmin",
    "fmod",
    "frexp",
    "heaviside",
    "ldexp",
    "logaddexp2",
    "modf",
    "nan_to_num",
    "spacing",
]

_EXACT_POWERS_OF_TEN = 22

cbrt = np.cbrt
fmax = np.fmax
fmin = np.fmin
frexp = np.frexp
heaviside = np.heaviside
modf = np.modf

# The formulas are silent on division by zero and the like, so these are too.
divmod = np.errstate(all="ignore")(np.divmod)
fmod = np.errstate(all="ignore")(np.fmod)
logaddexp2 = np.errstate(all="ignore")(np.logaddexp2)


def around(x: Array, decimals: int) -> Array:
    if x.dtype.char not in "fd" or abs(decimals) > _EXACT_POWERS_OF_TEN:
        return None
    try:
        with np.errstate(all="ignore", over="raise"):
            return x.round(decimals)
    except FloatingPointError:
        return None


@np.errstate(all="ignore")
def exp2(x: Array) -> Array:
    return np.exp2(x) if x.dtype.kind == "f" else None  # the complex one loses digits


@np.errstate(all="ignore")
def ldexp(x: Array, exponent: Array) -> Array:
    return np.ldexp(x, exponent) if np.can_cast(exponent.dtype, np.long) else None


@np.errstate(all="ignore")
def nan_to_num(x: Array, nan: float, posinf: float | None, neginf: float | None) -> Array:
    return np.nan_to_num(x, nan=nan, posinf=posinf, neginf=neginf) if x.dtype.kind == "f" else None


@np.errstate(all="ignore")
def spacing(x: Array) -> Array:
    return np.spacing(x) if x.itemsize > 2 else None  # in float16 it always steps upwards
