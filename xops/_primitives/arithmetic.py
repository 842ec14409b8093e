"""Elementwise arithmetic that the standard lacks. The operands broadcast, and have one dtype."""

import math
from typing import Any

from .._types import Array
from .backend import Backend
from .exponentials import sigmoid
from .formulas import complex_from, elementwise, unit_sign
from .gradients import conjugate
from .modified_bessel import bessel_i
from .primitive import primitive

_LN2 = math.log(2)


@primitive
def extreme_number(backend: Backend, x1: Array, x2: Array, largest: bool) -> Array:
    """The greater or the lesser operand, which is NaN only if both are."""
    xp, kind = backend.xp, backend.traits[x1.dtype].kind
    if kind == "b":
        return x1 | x2 if largest else x1 & x2
    if kind in "iu":
        return xp.maximum(x1, x2) if largest else xp.minimum(x1, x2)
    high, low = (x1, x2) if largest else (x2, x1)
    if kind == "f":
        first_wins = high >= low
    else:
        breaks_tie = (xp.real(high) == xp.real(low)) & (xp.imag(high) >= xp.imag(low))
        first_wins = ((xp.real(high) > xp.real(low)) | breaks_tie) & ~xp.isnan(x1)
    return xp.where(first_wins | xp.isnan(x2), x1, x2)


@elementwise
def fmod(backend: Backend, x1: Array, x2: Array) -> Array:
    return (_float_fmod if backend.traits[x1.dtype].is_inexact else _integer_fmod)(backend, x1, x2)


@fmod.slopes
def _(backend: Backend, y: Array, x1: Array, x2: Array) -> Any:
    return 1.0, lambda: backend.xp.round(backend.detach((y - x1) / x2))


def _float_fmod(backend: Backend, x1: Array, x2: Array) -> Array:
    sign = unit_sign(backend, x1)
    return sign * backend.xp.remainder(sign * x1, backend.xp.abs(x2))


def _integer_fmod(backend: Backend, x1: Array, x2: Array) -> Array:
    xp = backend.xp
    rest = xp.remainder(x1, _safe_divisor(backend, x2))
    overshot = xp.not_equal(rest, 0) & (xp.less(x1, 0) != xp.less(x2, 0))
    return xp.where(overshot, xp.subtract(rest, x2), rest)


@primitive
def divmod(backend: Backend, x1: Array, x2: Array) -> tuple[Array, Array]:
    xp = backend.xp
    with backend.quiet():
        if backend.traits[x1.dtype].is_integer:
            divisor = _safe_divisor(backend, x2)
            # Where 1 stands in for 0 or -1, dividing is the same as multiplying.
            factor = xp.where(xp.equal(divisor, x2), xp.ones_like(x2), x2)
            return xp.multiply(xp.floor_divide(x1, divisor), factor), xp.remainder(x1, divisor)
        rest = xp.remainder(x1, x2)
        quotient = xp.floor_divide(backend.detach(x1), backend.detach(x2))
    quotient = xp.where(xp.isinf(x1) & (x2 != 0), rest, quotient)  # which is NaN there
    return xp.where(xp.isinf(rest), -1.0, quotient), rest


def _safe_divisor(backend: Backend, x: Array) -> Array:
    """Integers with 1 in place of 0 and -1, either of which can trap a processor's division."""
    xp = backend.xp
    traps = xp.equal(x, 0)
    if backend.traits[x.dtype].kind == "i":
        traps = traps | xp.equal(x, -1)
    return xp.where(traps, xp.ones_like(x), x)


@elementwise
def cbrt(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    sign = unit_sign(backend, x)
    root = xp.pow(x * sign, 1 / 3)
    with backend.quiet():
        step = (x * sign / root / root - root) / 3  # a Newton step, since 1 / 3 was rounded
    return (root + backend.detach(xp.where(xp.isfinite(step), step, 0.0))) * sign


@elementwise
def exp2(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    if backend.traits[x.dtype].kind != "c":
        return xp.pow(2.0, x)
    size, turn = xp.pow(2.0, xp.real(x)), xp.imag(x) * _LN2
    imag = xp.where((turn == 0) & ~xp.isfinite(size), turn, size * xp.sin(turn))
    return complex_from(backend, size * xp.cos(turn), imag)


@exp2.slopes
def _(backend: Backend, y: Array, x: Array) -> Any:
    return (conjugate(backend, y) * _LN2,)


@elementwise
def logaddexp2(backend: Backend, x1: Array, x2: Array) -> Array:
    xp = backend.xp
    first_leads = x1 > x2
    high, low = xp.where(first_leads, x1, x2), xp.where(first_leads, x2, x1)
    gap = xp.where(xp.isinf(high) & (high == low), 0.0, low - high)
    total = high + xp.log1p(xp.pow(2.0, gap)) / _LN2
    return xp.where(xp.isinf(high) & (high == low), (x1 + x2) / 2, total)


@logaddexp2.slopes
def _(backend: Backend, _: None, x1: Array, x2: Array) -> Any:
    gap = backend.xp.where(backend.xp.isinf(x1) & (x1 == x2), 0.0, x1 - x2) * _LN2
    return lambda: sigmoid(backend, gap), lambda: sigmoid(backend, -gap)


@elementwise
def lerp(backend: Backend, start: Array, end: Array, weight: Array) -> Array:
    xp = backend.xp
    span = end - start
    overflows = ~xp.isfinite(span)
    from_end = xp.real(weight) >= 0.5
    step = (weight - backend.cast(from_end, weight.dtype)) * xp.where(overflows, 0.0, span)
    blend = start * (1 - weight) + end * weight
    return xp.where(overflows, blend, xp.where(from_end, end, start) + step)


@lerp.slopes
def _(backend: Backend, _: None, start: Array, end: Array, weight: Array) -> Any:
    share = conjugate(backend, weight)
    return lambda: 1 - share, share, lambda: conjugate(backend, end - start)


@elementwise
def i0(backend: Backend, x: Array) -> Array:
    return bessel_i(backend, 0, x)


@i0.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (i0_slope(backend, x),)


@elementwise
def i0_slope(backend: Backend, x: Array) -> Array:
    return bessel_i(backend, 1, x)
