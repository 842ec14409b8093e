"""The standard on PyTorch: array-api-compat's functions, with the faulty ones replaced."""

# ruff: noqa: F401

from ...._compat import fill_from
from . import _autocast
from . import _fft as fft
from . import _linalg as linalg
from ._batching import broadcast_arrays, conj, moveaxis, unstack
from ._clip import clip
from ._creation import (
    __array_namespace_info__,
    arange,
    asarray,
    finfo,
    from_dlpack,
    full,
    full_like,
    iinfo,
)
from ._elementwise import (
    abs,
    acos,
    acosh,
    add,
    asinh,
    atan2,
    atanh,
    bitwise_and,
    bitwise_invert,
    bitwise_left_shift,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    ceil,
    copysign,
    cosh,
    divide,
    equal,
    expm1,
    floor,
    floor_divide,
    greater,
    greater_equal,
    hypot,
    imag,
    isfinite,
    isnan,
    less,
    less_equal,
    log1p,
    logaddexp,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    maximum,
    minimum,
    multiply,
    negative,
    nextafter,
    not_equal,
    pow,
    remainder,
    round,
    sign,
    signbit,
    sinh,
    square,
    subtract,
    tanh,
    trunc,
)
from ._movement import (
    concat,
    flip,
    nonzero,
    repeat,
    roll,
    stack,
    take,
    take_along_axis,
    tril,
    triu,
    where,
)
from ._ordering import argsort, searchsorted, sort
from ._products import matmul, tensordot, vecdot
from ._promotion import can_cast, result_type
from ._reductions import (
    all,
    any,
    argmax,
    argmin,
    count_nonzero,
    cumulative_prod,
    cumulative_sum,
    max,
    mean,
    min,
    prod,
    sum,
)

fill_from(globals(), "torch")

globals().update({name: _autocast.without_autocast(globals()[name]) for name in _autocast.AFFECTED})
