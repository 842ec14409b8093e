from .angles import angle, deg2rad, rad2deg
from .arithmetic import divmod, float_power, fmax, fmin, fmod, heaviside
from .floats import around, frexp, ldexp, modf, nan_to_num, rint, spacing
from .special import cbrt, exp2, i0, logaddexp2, sinc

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
    "logaddexp2",
    "modf",
    "nan_to_num",
    "rad2deg",
    "rint",
    "sinc",
    "spacing",
]
