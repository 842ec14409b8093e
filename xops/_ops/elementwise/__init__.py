"""Elementwise ops that the standard lacks."""

from .angles import angle, deg2rad, rad2deg
from .arithmetic import divmod, float_power, fmax, fmin, fmod, heaviside, lerp
from .floats import around, frexp, ldexp, modf, nan_to_num, rint, spacing
from .special import cbrt, exp2, i0, logaddexp2, logit, sigmoid, sinc, xlogy

__all__ = [
    "angle",
    "around",
    "cbrt",
    "deg2rad",
    "divmod",
    "exp2",
    "float_power",
    "fmax",
    "fmin",
    "fmod",
    "frexp",
    "heaviside",
    "i0",
    "ldexp",
    "lerp",
    "logaddexp2",
    "logit",
    "modf",
    "nan_to_num",
    "rad2deg",
    "rint",
    "sigmoid",
    "sinc",
    "spacing",
    "xlogy",
]
