"""The standard on JAX: the functions of `jax.numpy`, with the faulty ones replaced."""

# ruff: noqa: F401, F403
from jax.numpy import *

from ._dtypes import __array_namespace_info__, cumulative_prod, cumulative_sum, std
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
from ._special_values import (
    acos,
    acosh,
    asinh,
    atanh,
    cosh,
    divide,
    exp,
    expm1,
    log,
    log1p,
    sign,
    sinh,
    sqrt,
    tanh,
)
