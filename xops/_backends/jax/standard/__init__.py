"""The standard on JAX: the functions of `jax.numpy`, with the faulty ones replaced."""

# ruff: noqa: F401, F403
from jax.numpy import *

from . import _linalg as linalg
from ._dtypes import __array_namespace_info__
from ._indexing import take, take_along_axis
from ._integers import (
    add,
    bitwise_and,
    bitwise_left_shift,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    clip,
    equal,
    floor_divide,
    greater,
    greater_equal,
    less,
    less_equal,
    maximum,
    minimum,
    multiply,
    not_equal,
    pow,
    remainder,
    square,
    subtract,
    where,
)
from ._products import matmul, tensordot
from ._slopes import abs, atan2, copysign, hypot, logaddexp, nextafter
from ._special_values import (
    acos,
    acosh,
    asinh,
    atanh,
    cos,
    cosh,
    divide,
    exp,
    expm1,
    log,
    log1p,
    log2,
    log10,
    sign,
    sin,
    sinh,
    sqrt,
    tanh,
)
from ._totals import cumulative_prod, cumulative_sum, mean, sum, vecdot
