"""Elementwise functions: promote, then pick PyTorch's kernel or the one that replaces it.

PyTorch lacks most functions for uint16, uint32 and uint64 (pytorch#58734), and some for bools,
integers or complex numbers. It wraps a Python int that does not fit, and several functions take no
Python scalar at all. The faults below were seen in PyTorch 2.13.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import torch
from torch import Tensor

from ..modes import is_tracked
from ..unsigned import WIDE_UNSIGNED, as_signed, from_signed
from . import _integers, _special_values
from ._integers import Kernel, choosing_by_order, testing_bits, testing_order, wrapping
from ._promotion import (
    COMPLEX,
    EXACT,
    INTEGER_RANGE,
    REAL_FLOATING,
    SIGNED,
    cast,
    promote,
    result_type,
)
from ._special_values import by_parts

Kernels = Mapping[torch.dtype, Kernel]

# The Python ints that PyTorch reads correctly beside a tensor of each dtype.
_PLAIN_INTS = {
    **{dtype: INTEGER_RANGE[dtype] for dtype in (*SIGNED, torch.uint8)},
    **dict.fromkeys((*REAL_FLOATING, *COMPLEX), INTEGER_RANGE[torch.int64]),
}


def _on(dtypes: Iterable[torch.dtype], kernel: Kernel) -> dict[torch.dtype, Kernel]:
    return dict.fromkeys(dtypes, kernel)


def _unsigned(kernel: Kernel) -> dict[torch.dtype, Kernel]:
    return _on(WIDE_UNSIGNED, kernel)


def _bool_as_int8(native: Kernel) -> dict[torch.dtype, Kernel]:
    return {torch.bool: lambda *xs: native(*[x.to(torch.int8) for x in xs])}


def _unary(native: Kernel, kernels: Kernels) -> Kernel:
    def function(x: Tensor, /) -> Tensor:
        return kernels.get(x.dtype, native)(x)

    return function


def _is_plain_scalar(value: Any, dtype: torch.dtype) -> bool:
    if type(value) is float:
        return dtype is not torch.bool
    if type(value) is int and dtype in _PLAIN_INTS:
        low, high = _PLAIN_INTS[dtype]
        return low <= value <= high
    return False


def _binary(
    native: Kernel,
    kernels: Kernels,
    *,
    scalars: tuple[int, ...] = (),
    mixed: Callable[[Any, Any], Tensor | None] | None = None,
) -> Kernel:
    """Build a binary function. `scalars` lists the positions at which `native` takes one.

    Operands of two dtypes are promoted, unless `mixed` has an answer for them.
    """
    first, second = 0 in scalars, 1 in scalars

    def function(x1: Any, x2: Any, /) -> Tensor:
        if isinstance(x1, Tensor):
            dtype = x1.dtype
            if type(x2) in (int, float):
                if second and dtype not in kernels and _is_plain_scalar(x2, dtype):
                    return native(x1, x2)
            elif isinstance(x2, Tensor) and x2.dtype is dtype:
                return kernels.get(dtype, native)(x1, x2)
        elif first and isinstance(x2, Tensor):
            dtype = x2.dtype
            if dtype not in kernels and _is_plain_scalar(x1, dtype):
                return native(x1, x2)
        if mixed is not None and (result := mixed(x1, x2)) is not None:
            return result
        x1, x2 = promote(x1, x2)
        return kernels.get(x1.dtype, native)(x1, x2)

    return function


def _arithmetic(native: Kernel, kernels: Kernels | None = None) -> Kernel:
    kernels = {**_unsigned(wrapping(native)), **(kernels or {})}
    promotable = {dtype for dtype in _PLAIN_INTS if dtype not in kernels}

    def mixed(x1: Any, x2: Any) -> Tensor | None:
        both = isinstance(x1, Tensor) and isinstance(x2, Tensor) and x1.ndim and x2.ndim
        return (
            native(x1, x2) if both and x1.dtype in promotable and x2.dtype in promotable else None
        )

    return _binary(native, kernels, scalars=(0, 1), mixed=mixed)


def _floating(native: Kernel, kernels: Kernels, *, scalars: tuple[int, ...] = ()) -> Kernel:
    """Build a binary function that gives floats."""

    def as_floats(x1: Any, x2: Any) -> Tensor:
        dtype = result_type(x1, x2, 1.0)
        x1, x2 = (cast(x, dtype) if isinstance(x, Tensor) else x for x in (x1, x2))
        return kernels.get(dtype, native)(*promote(x1, x2))

    return _binary(native, {**kernels, **_on(EXACT, as_floats)}, scalars=scalars, mixed=as_floats)


def _comparison(native: Kernel, unsigned: Kernel) -> Kernel:
    """Build a comparison that is exact for integers that no dtype holds together."""

    def mixed(x1: Any, x2: Any) -> Tensor | None:
        if not isinstance(x2, Tensor):
            side = _side_of_range(x2, x1)
            return native(torch.zeros_like(x1, dtype=torch.int8), side) if side else None
        if not isinstance(x1, Tensor):
            side = _side_of_range(x1, x2)
            return native(torch.full_like(x2, side, dtype=torch.int8), 0) if side else None
        if x1.dtype is torch.uint64 and x2.dtype in SIGNED:
            return torch.where(x2 < 0, native(torch.zeros_like(x2), x2), unsigned(x1, _u64(x2)))
        if x2.dtype is torch.uint64 and x1.dtype in SIGNED:
            return torch.where(x1 < 0, native(x1, 0), unsigned(_u64(x1), x2))
        return None

    return _binary(native, _unsigned(unsigned), scalars=(1,), mixed=mixed)


def _u64(x: Tensor) -> Tensor:
    return from_signed(x.long(), torch.uint64)


def _side_of_range(value: Any, x: Any) -> int:
    """Give -1 or 1 for an int below or above all that the integer tensor `x` can hold, else 0."""
    if type(value) is not int or not isinstance(x, Tensor) or x.dtype not in INTEGER_RANGE:
        return 0
    low, high = INTEGER_RANGE[x.dtype]
    return -1 if value < low else 1 if value > high else 0


def _logical(native: Kernel) -> Kernel:
    def by_truth(x1: Any, x2: Any) -> Tensor:
        x1, x2 = (cast(x, torch.bool) if isinstance(x, Tensor) else bool(x) for x in (x1, x2))
        return native(*promote(x1, x2))

    return _binary(native, _unsigned(by_truth), mixed=by_truth)


def _sloped(name: str) -> dict[torch.dtype, Kernel]:
    """For real floats, use the derivative in `slopes`. PyTorch's fails in tails or at kinks."""
    return _on(REAL_FLOATING, _special_values.by_primitive(name))


_UNCHANGED_BOOL = {torch.bool: torch.clone}

abs = _unary(Tensor.abs, _unsigned(torch.clone) | _UNCHANGED_BOOL)
acos = _unary(Tensor.acos, _on(COMPLEX, _special_values.acos))
acosh = _unary(Tensor.acosh, _sloped("acosh"))
asinh = _unary(Tensor.asinh, _sloped("asinh"))
atanh = _unary(Tensor.atanh, _sloped("atanh"))
bitwise_invert = _unary(Tensor.bitwise_not, _unsigned(wrapping(torch.bitwise_not)))
ceil = _unary(Tensor.ceil, _on(EXACT, torch.clone))
cosh = _unary(Tensor.cosh, _on(REAL_FLOATING, _special_values.with_late_overflow("cosh")))
expm1 = _unary(Tensor.expm1, _sloped("expm1") | _on(COMPLEX, _special_values.expm1))
floor = _unary(Tensor.floor, _on(EXACT, torch.clone))
imag = _unary(torch.zeros_like, _on(COMPLEX, torch.imag))
isnan = _unary(Tensor.isnan, _unsigned(testing_bits(torch.isnan)))
log1p = _unary(Tensor.log1p, _on(COMPLEX, _special_values.log1p))
logical_not = _unary(Tensor.logical_not, _unsigned(testing_bits(torch.logical_not)))
negative = _unary(Tensor.neg, _unsigned(wrapping(torch.neg)))
round = _unary(Tensor.round, _on(EXACT, torch.clone) | _on(COMPLEX, by_parts(torch.round)))
sign = _unary(
    torch.sgn,
    _on(REAL_FLOATING, _special_values.sign) | _unsigned(lambda x: (as_signed(x) != 0).to(x.dtype)),
)
signbit = _unary(Tensor.signbit, _unsigned(lambda x: torch.zeros_like(x, dtype=torch.bool)))
sinh = _unary(Tensor.sinh, _on(REAL_FLOATING, _special_values.with_late_overflow("sinh")))
square = _unary(Tensor.square, _unsigned(wrapping(torch.square)) | _bool_as_int8(torch.square))
tanh = _unary(Tensor.tanh, _sloped("tanh") | _on(COMPLEX, _special_values.tanh))
trunc = _unary(Tensor.trunc, _on(EXACT, torch.clone))

add = _arithmetic(torch.add, _on(COMPLEX, by_parts(torch.add)))
subtract = _arithmetic(torch.sub, _on(COMPLEX, by_parts(torch.sub)))
multiply = _arithmetic(torch.mul)
_pow = _arithmetic(
    torch.pow,
    _unsigned(_integers.power)
    | _on(COMPLEX, _special_values.complex_power)
    | _bool_as_int8(torch.pow),
)
bitwise_and = _arithmetic(torch.bitwise_and)
bitwise_or = _arithmetic(torch.bitwise_or)
bitwise_xor = _arithmetic(torch.bitwise_xor)
bitwise_left_shift = _arithmetic(torch.bitwise_left_shift, _bool_as_int8(torch.bitwise_left_shift))
bitwise_right_shift = _arithmetic(
    torch.bitwise_right_shift,
    _unsigned(_integers.right_shift) | _bool_as_int8(torch.bitwise_right_shift),
)
floor_divide = _arithmetic(
    torch.floor_divide,
    _unsigned(_integers.floor_divide)
    | _on(REAL_FLOATING, _special_values.floor_divide)
    | _bool_as_int8(torch.floor_divide),
)
remainder = _arithmetic(
    torch.remainder,
    _unsigned(_integers.remainder)
    | _on(REAL_FLOATING, _special_values.remainder)
    | _bool_as_int8(torch.remainder),
)
maximum = _binary(torch.maximum, _unsigned(choosing_by_order(torch.maximum)))
minimum = _binary(torch.minimum, _unsigned(choosing_by_order(torch.minimum)))

atan2 = _floating(torch.atan2, _sloped("atan2"))
copysign = _floating(torch.copysign, {}, scalars=(1,))
divide = _floating(_special_values.divide, _on(COMPLEX, _special_values.complex_divide))
hypot = _floating(torch.hypot, _sloped("hypot"))
logaddexp = _floating(torch.logaddexp, _sloped("logaddexp"))
nextafter = _floating(_special_values.by_primitive("nextafter"), {})


def isfinite(x: Tensor, /) -> Tensor:
    """PyTorch's own makes four passes over the data."""
    return x.detach().abs() < math.inf if x.is_floating_point() else torch.isfinite(x)


equal = _comparison(torch.eq, testing_bits(torch.eq))
not_equal = _comparison(torch.ne, testing_bits(torch.ne))
greater = _comparison(torch.gt, testing_order(torch.gt))
greater_equal = _comparison(torch.ge, testing_order(torch.ge))
less = _comparison(torch.lt, testing_order(torch.lt))
less_equal = _comparison(torch.le, testing_order(torch.le))

logical_and = _logical(torch.logical_and)
logical_or = _logical(torch.logical_or)
logical_xor = _logical(torch.logical_xor)


def pow(x1: Any, x2: Any, /) -> Tensor:
    if type(x2) is float and x2 in (0.5, -0.5) and x1.is_floating_point():
        x1 = _special_values.root_base(x1)
    if isinstance(x1, Tensor) and x1.is_complex() and _is_plain_scalar(x2, x1.dtype):
        return torch.pow(x1, x2)  # which multiplies small powers out, and is right at 0
    if isinstance(x1, Tensor) and isinstance(x2, Tensor) and is_tracked(x2):
        return _special_values.power_of_tracked_exponent(_pow, *promote(x1, x2))
    return _pow(x1, x2)
