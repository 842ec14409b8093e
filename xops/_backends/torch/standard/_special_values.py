"""Infinities, NaN and signed zeros where PyTorch departs from the standard."""

import cmath
from collections.abc import Callable

import torch
from torch import Tensor

from ..modes import is_lazy


def is_readable(x: Tensor) -> bool:
    """Tell whether a look at the values is free: no device to wait for, no trace to mislead."""
    return x.is_cpu and not is_lazy(x)


def _seen_finite(x: Tensor) -> bool:
    """Rule out special values in one pass. False means only that there may be some."""
    return is_readable(x) and cmath.isfinite(x.sum().item())


def sign(x: Tensor) -> Tensor:
    return torch.where(x.isnan(), x, x.sign())


def floor_divide(x1: Tensor, x2: Tensor) -> Tensor:
    result = torch.floor_divide(x1, x2)
    if _seen_finite(result) and _seen_finite(x2):
        return result
    return torch.where(x2.isinf() | result.isnan(), (x1 / x2).floor(), result)


def remainder(x1: Tensor, x2: Tensor) -> Tensor:
    result = torch.remainder(x1, x2)
    if result.is_cpu and result.dtype is not torch.float16 and not _seen_finite(result):
        # The CPU's vector kernel gives NaN once the quotient overflows: reduce in stages.
        stage = 2.0 ** (900 if result.dtype is torch.float64 else 100)
        coarse = x2.detach() * stage
        reduced = torch.fmod(torch.fmod(x1, coarse * stage), coarse)
        result = torch.where(result.isnan(), torch.remainder(reduced, x2), result)
    return _with_sign(result, x2)


def _with_sign(x: Tensor, source: Tensor) -> Tensor:
    """Give zeros the sign that all other elements share with `source`.

    The gradient of `copysign` vanishes at zero, so a tensor that may carry one is negated instead.
    """
    if is_readable(x):
        x.detach().copysign_(source.detach())
        return x
    zero = x.detach().copysign(source.detach()) - (x.detach() - x)
    return torch.where(x == 0, zero, x)


def by_parts(native: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Treat real and imaginary parts apart, so that an infinity in one cannot spoil the other."""

    def apply(*xs: Tensor) -> Tensor:
        pairs = native(*[torch.view_as_real(x.resolve_conj()) for x in xs])
        return torch.view_as_complex(pairs if pairs.stride(-1) == 1 else pairs.contiguous())

    return apply


def acos(z: Tensor) -> Tensor:
    result = torch.acos(z)
    return torch.complex(result.real, _with_sign(result.imag, -z.imag))


def expm1(z: Tensor) -> Tensor:
    result = torch.expm1(z)
    result = torch.complex(result.real + 0.0, result.imag)  # a real zero is positive
    if _seen_finite(result):
        return result
    return torch.where(result.isfinite() & z.isfinite(), result, torch.exp(z) - 1)


def log1p(z: Tensor) -> Tensor:
    result = torch.log1p(z)
    if _seen_finite(result):
        return result
    return torch.where(result.isfinite(), result, torch.log(z + 1))


def tanh(z: Tensor) -> Tensor:
    result = torch.tanh(z)
    if _seen_finite(z):
        return result
    limit = torch.complex(result.real, result.imag.copysign(z.imag))
    return torch.where(z.real.isinf(), limit, result)
