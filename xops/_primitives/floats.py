"""The make-up of floats: their parts, their neighbours and their special values."""

import math
from typing import Any

from .._types import Array, DType
from .backend import Backend
from .formulas import apply_formula, complex_from
from .precision import without_half
from .primitive import primitive


@primitive
def round_decimals(backend: Backend, x: Array, decimals: int) -> Array:
    """For single or double precision, and any `decimals` but 0."""
    xp = backend.xp
    scale = 10.0 ** min(abs(decimals), 308)
    with backend.quiet():
        if decimals > 0:
            scaled = xp.round(x * scale)
            rounded = xp.where(xp.isfinite(scaled), xp.divide(scaled, scale), x)
        else:
            scaled = xp.round(xp.divide(x, scale))
            rounded = xp.where(xp.isfinite(x), xp.where(scaled == 0, scaled, scaled * scale), x)
    return rounded


@primitive
def frexp(backend: Backend, x: Array) -> tuple[Array, Array]:
    xp = backend.xp
    wide = without_half(backend, x)
    size = xp.where(xp.isfinite(wide) & (wide != 0), xp.abs(backend.detach(wide)), 0.5)
    # log2 cannot tell on which side of a power of two a value lies, but it does find the nearest
    # power. An exact comparison then settles the side.
    nearest = backend.cast(xp.round(xp.log2(size)), xp.int32)
    exponent = nearest + backend.cast(_shifted(backend, size, -nearest) >= 1, xp.int32)
    return backend.cast(_shifted(backend, wide, -exponent), x.dtype), exponent


@frexp.vjp
def _(backend: Backend, g: Any, y: Any, x: Array) -> Any:
    return (ldexp(backend, g[0], -y[1]),)


@primitive
def ldexp(backend: Backend, x: Array, exponent: Array) -> Array:
    """The exponent is int32."""
    return apply_formula(backend, _shifted, x, exponent)


def _shifted(backend: Backend, x: Array, exponent: Array) -> Array:
    """`x` times a power of two, in three factors that are each a normal number.

    The largest step comes last, so that a subnormal result is rounded only once.
    """
    limit = backend.traits[x.dtype].max_exponent - 2
    steps = []
    for _ in range(3):
        steps.append(backend.xp.clip(exponent, -limit, limit))
        exponent = exponent - steps[-1]
    for step in reversed(steps):
        x = x * _power_of_two(backend, step, x.dtype)
    return x


def _power_of_two(backend: Backend, exponent: Array, dtype: DType) -> Array:
    """Built from shifts and squares, since `pow` need not be exact, least of all on a GPU."""
    xp = backend.xp
    size = xp.abs(exponent)
    # A 1 shifted by 31 places is negative in int32, but of the right size.
    power, rest = (backend.cast(xp.ones_like(size) << n, dtype) for n in (size >> 5, size & 31))
    for _ in range(5):
        power = power * power
    power = power * xp.abs(rest)
    return xp.where(exponent < 0, 1 / power, power)


@primitive
def spacing(backend: Backend, x: Array) -> Array:
    xp = backend.xp
    infinity = xp.full_like(x, math.inf)
    with backend.quiet():
        return xp.nextafter(x, xp.where(x < 0, -infinity, infinity)) - x


@primitive
def nan_to_num(backend: Backend, x: Array, nan: Array, posinf: Array, neginf: Array) -> Array:
    """The replacements have the real dtype of `x`, and broadcast to its shape."""
    return apply_formula(backend, _replaced, x, nan, posinf, neginf)


@nan_to_num.vjp
def _(backend: Backend, g: Array, _: None, x: Array, *replacements: Array) -> Any:
    is_real = backend.traits[x.dtype].kind == "f"
    return (backend.xp.where(abs(x) < math.inf, g, 0.0),) if is_real else ()


def _replaced(backend: Backend, x: Array, nan: Array, posinf: Array, neginf: Array) -> Array:
    xp = backend.xp
    if backend.traits[x.dtype].kind == "c":
        real, imag = (
            _replaced(backend, part(x), nan, posinf, neginf) for part in (xp.real, xp.imag)
        )
        return xp.where(xp.isfinite(x), x, complex_from(backend, real, imag))
    bounded = xp.where(x == math.inf, posinf, xp.where(x == -math.inf, neginf, x))
    return xp.where(xp.isnan(x), nan, bounded)
