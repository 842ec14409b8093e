"""Infinities, NaN and signed zeros where PyTorch departs from the standard.

The faults below were seen in PyTorch 2.13.
"""

import cmath
from collections.abc import Callable

import torch
from torch import Tensor

from ...._primitives import slopes
from ...formulas.elementwise import Formulas
from ...registry import load
from ..modes import is_compiled, is_readable, is_tracing_by_mode, watcher

# Older compilers cannot call `Tensor.detach` through an attribute (seen in PyTorch 2.10).
FORMULAS = Formulas(torch, lambda x: x.detach())


def _seen_finite(x: Tensor) -> bool:
    """Rule out special values in one pass. False means only that there may be some."""
    return is_readable(x) and cmath.isfinite(x.sum().item())


def in_single_precision(function: Callable[..., Tensor], *xs: Tensor) -> Tensor:
    if xs[0].itemsize > 2:
        return function(*xs)
    return function(*[x.float() for x in xs]).to(xs[0].dtype)


def by_primitive(name: str) -> Callable[..., Tensor]:
    """PyTorch's function, or under autograd or a trace the primitive with the right derivative."""
    plain, primitive = getattr(torch, name), getattr(slopes, name)

    def function(*xs: Tensor) -> Tensor:
        is_watched = watcher(xs) or is_tracing_by_mode()
        result: Tensor = primitive(load("torch"), *xs) if is_watched else plain(*xs)
        return result

    return function


def with_late_overflow(name: str) -> Callable[[Tensor], Tensor]:
    """The vector kernels of `sinh` and `cosh` overflow as soon as `exp` does."""
    native, formula = getattr(torch, name), getattr(FORMULAS, name)

    def function(x: Tensor) -> Tensor:
        if is_readable(x) and _seen_finite(result := native(x)):
            return result  # type: ignore[no-any-return]
        return in_single_precision(formula, x)

    return function


def divide(x1: Tensor, x2: Tensor) -> Tensor:
    """CUDA and the compiler multiply by the reciprocal of a constant, which rounds twice."""
    if is_compiled():
        x2 = torch.where(x1.isnan(), 1.0, x2)
    return torch.div(x1, x2)


def complex_divide(x1: Tensor, x2: Tensor) -> Tensor:
    """PyTorch overflows on huge operands, even where the quotient fits."""
    is_moderate = _seen_finite(x1 * x1) and _seen_finite(x2 * x2)
    return torch.div(x1, x2) if is_moderate else FORMULAS.complex_quotient(x1, x2)


def complex_power(x1: Tensor, x2: Tensor) -> Tensor:
    """PyTorch takes the logarithm of the base, so that `0 ** 0` is NaN."""
    has_logarithm = _seen_finite(x1) and x1.all()
    return torch.pow(x1, x2) if has_logarithm else FORMULAS.complex_power(torch.pow, x1, x2)


def power_of_tracked_exponent(power: Callable[..., Tensor], x1: Tensor, x2: Tensor) -> Tensor:
    """PyTorch masks the derivative where an operand is 0, which makes second derivatives wrong."""
    if is_readable(x1) and is_readable(x2) and x1.all() and x2.all():
        return power(x1, x2)
    has_logarithm = x1.isfinite() & (x1 != 0 if x1.is_complex() else x1 > 0)
    is_one = has_logarithm & (x2 == 0)
    one = (torch.where(is_one, x2, 0) * torch.where(is_one, x1, 1).log()).exp()
    return torch.where(is_one, one, power(x1, torch.where(x1 == 0, x2.detach(), x2)))


def root_base(x: Tensor) -> Tensor:
    """PyTorch takes a square root for an exponent of 0.5, which is wrong at -0.0 and -inf."""
    return x if is_readable(x) and x.numel() and x.min() > 0 else FORMULAS.root_base(x)


def sign(x: Tensor) -> Tensor:
    """PyTorch gives 0 for NaN."""
    return torch.where(x.isnan(), x, x.sign())


def floor_divide(x1: Tensor, x2: Tensor) -> Tensor:
    """With an infinite operand, PyTorch follows Python, but the standard wants `floor(x1 / x2)`."""
    if is_compiled():  # the compiler rounds the quotient, and then takes its floor
        result = in_single_precision(lambda a, b: ((a - remainder(a, b)) / b).round(), x1, x2)
    else:
        result = torch.div(x1, x2, rounding_mode="floor")
    if _seen_finite(result) and _seen_finite(x2):
        return result
    return torch.where(x2.isinf() | result.isnan() | (result == 0), divide(x1, x2).floor(), result)


def remainder(x1: Tensor, x2: Tensor) -> Tensor:
    """PyTorch gives a zero the sign of the dividend, where the standard wants the divisor's."""
    # The compiler's own remainder goes through the rounded quotient.
    native = _from_fmod if is_compiled() else torch.remainder
    result = native(x1, x2)
    if result.is_cpu and result.dtype is not torch.float16 and not _seen_finite(result):
        # The CPU's vector kernel gives NaN once the quotient overflows: reduce in stages.
        stage = 2.0 ** (900 if result.dtype is torch.float64 else 100)
        coarse = x2.detach() * stage
        reduced = torch.fmod(torch.fmod(x1, coarse * stage), coarse)
        result = torch.where(result.isnan(), native(reduced, x2), result)
    return _with_sign(result, x2)


def _from_fmod(x1: Tensor, x2: Tensor) -> Tensor:
    rest = torch.fmod(x1, x2)
    return torch.where((rest != 0) & ((rest < 0) != (x2 < 0)), rest + x2, rest)


def _with_sign(x: Tensor, source: Tensor) -> Tensor:
    """Give the zeros of `x` the sign of `source`. Its other elements must have it already.

    The gradient of `copysign` vanishes at zero, so the sign is changed out of autograd's sight.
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
    """PyTorch can give an imaginary zero the wrong sign."""
    result = torch.acos(z)
    return torch.complex(result.real, _with_sign(result.imag, -z.imag))


def expm1(z: Tensor) -> Tensor:
    """For complex infinities PyTorch gives NaN parts, and for -0.0 a real part of -0.0."""
    result = torch.expm1(z)
    result = torch.complex(result.real + 0.0, result.imag)  # a real zero is positive
    if _seen_finite(result):
        return result
    return torch.where(result.isfinite() & z.isfinite(), result, torch.exp(z) - 1)


def log1p(z: Tensor) -> Tensor:
    """PyTorch gives a real part of NaN for `inf + nan * 1j`, where the standard wants infinity."""
    result = torch.log1p(z)
    if _seen_finite(result):
        return result
    return torch.where(result.isfinite(), result, torch.log(z + 1))


def tanh(z: Tensor) -> Tensor:
    """For an infinite real part, PyTorch may give the imaginary zero the wrong sign."""
    result = torch.tanh(z)
    if _seen_finite(z):
        return result
    limit = torch.complex(result.real, result.imag.copysign(z.imag))
    return torch.where(z.real.isinf(), limit, result)
