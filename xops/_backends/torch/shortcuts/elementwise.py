"""PyTorch's fused functions, where they give the answers of the portable formulas."""

import math

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain
from ..standard._promotion import COMPLEX, REAL_FLOATING, SIGNED, storable
from ._native import (
    SINGLE_AND_DOUBLE,
    is_finite,
    trusted_if_finite,
    trusted_untracked,
)

__all__ = [
    "angle",
    "around",
    "divmod",
    "exp2",
    "fmax",
    "fmin",
    "fmod",
    "frexp",
    "heaviside",
    "i0",
    "ldexp",
    "logaddexp2",
    "nan_to_num",
]

_EXACT_POWERS_OF_TEN = 22
_HAS_EXACT_LDEXP = torch.__version__ >= "2.13"  # it used to form the power of two first

angle = trusted_untracked(torch.angle, COMPLEX)
i0 = trusted_if_finite(torch.i0)  # overflows early
logaddexp2 = trusted_untracked(torch.logaddexp2, REAL_FLOATING)
_float_fmod = trusted_if_finite(torch.fmod)  # NaN once the quotient overflows


def around(x: Tensor, decimals: int) -> Array:
    if abs(decimals) > _EXACT_POWERS_OF_TEN:
        return None
    return trusted_if_finite(lambda x: torch.round(x, decimals=decimals))(x)


def divmod(x1: Tensor, x2: Tensor) -> Array:
    rest = trusted_if_finite(torch.remainder)(x1, x2)
    return None if rest is None else (torch.floor_divide(x1, x2), rest.copysign_(x2))


def exp2(x: Tensor) -> Array:
    return None if x.is_complex() else torch.exp2(x)


def fmax(x1: Tensor, x2: Tensor) -> Array:
    return None if x1.is_complex() else torch.fmax(x1, x2)


def fmin(x1: Tensor, x2: Tensor) -> Array:
    return None if x1.is_complex() else torch.fmin(x1, x2)


def fmod(x1: Tensor, x2: Tensor) -> Array:
    if x1.dtype in SIGNED and are_plain(x1, x2) and x2.numel() and x2.min() > 0:
        return torch.fmod(x1, x2)
    return _float_fmod(x1, x2)


def frexp(x: Tensor) -> Array:
    return tuple(torch.frexp(x)) if are_plain(x) else None


def heaviside(x: Tensor, at_zero: Tensor) -> Array:
    # It turns NaN into 0, and has no gradient.
    return torch.heaviside(x, at_zero) if are_plain(x, at_zero) and is_finite(x) else None


def ldexp(x: Tensor, exponent: Tensor) -> Array:
    if not (_HAS_EXACT_LDEXP and exponent.dtype in SIGNED and are_plain(x, exponent)):
        return None
    if x.dtype not in SINGLE_AND_DOUBLE:
        return None
    if exponent.dtype is torch.int64:
        exponent = exponent.clamp(-(2**31), 2**31 - 1)
    return torch.ldexp(*torch.broadcast_tensors(x, exponent))  # type: ignore[no-untyped-call]


def nan_to_num(x: Tensor, nan: float, posinf: float | None, neginf: float | None) -> Array:
    if x.dtype not in REAL_FLOATING:
        return None
    fills = [fill and storable(fill, x.dtype) for fill in (nan, posinf, neginf)]
    if not all(fill is None or math.isfinite(fill) for fill in fills):
        return None  # the vector kernel would replace these again
    return torch.nan_to_num(x, *fills)
