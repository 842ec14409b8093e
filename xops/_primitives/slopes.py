"""Real functions of the standard whose derivatives libraries get wrong in the tails or at kinks.

The repairs of PyTorch and JAX call these, so each portable form is the library's plain function.
"""

from typing import Any

from .._types import Array
from .backend import Backend
from .exponentials import sigmoid
from .primitive import primitive
from .scaling import power_of_two_near


@primitive
def expm1(backend: Backend, x: Array) -> Array:
    return backend.compat.expm1(x)


@expm1.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (backend.xp.exp(x),)


@primitive
def tanh(backend: Backend, x: Array) -> Array:
    return backend.compat.tanh(x)


@tanh.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    """1 - tanh(x)**2 would cancel. Beyond the bound, the slope has underflowed."""
    bound = backend.traits[x.dtype].max_exponent / 2
    growth = backend.xp.exp(backend.xp.clip(x, -bound, bound))
    secant = 2 / (growth + 1 / growth)
    return (secant * secant,)


@primitive
def asinh(backend: Backend, x: Array) -> Array:
    return backend.compat.asinh(x)


@asinh.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (1 / hypot(backend, x, backend.xp.ones_like(x)),)


@primitive
def acosh(backend: Backend, x: Array) -> Array:
    return backend.compat.acosh(x)


@acosh.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (1 / (backend.xp.sqrt(x - 1) * backend.xp.sqrt(x + 1)),)


@primitive
def atanh(backend: Backend, x: Array) -> Array:
    return backend.compat.atanh(x)


@atanh.slopes
def _(backend: Backend, _: None, x: Array) -> Any:
    return (1 / ((1 - x) * (1 + x)),)


@primitive
def hypot(backend: Backend, x1: Array, x2: Array) -> Array:
    return backend.compat.hypot(x1, x2)


@hypot.slopes
def _(backend: Backend, _: None, x1: Array, x2: Array) -> Any:
    a, b, square, _unit = _in_polar_range(backend, x1, x2)
    length = backend.xp.sqrt(square)
    return lambda: a / length, lambda: b / length


@primitive
def atan2(backend: Backend, x1: Array, x2: Array) -> Array:
    return backend.compat.atan2(x1, x2)


@atan2.slopes
def _(backend: Backend, _: None, x1: Array, x2: Array) -> Any:
    a, b, square, unit = _in_polar_range(backend, x1, x2)
    return lambda: b / square * (1 / unit), lambda: -a / square * (1 / unit)


def _in_polar_range(backend: Backend, x1: Array, x2: Array) -> list[Array]:
    """x1 and x2 divided by a power of two near their length, their sum of squares, and that power.

    The origin and points at infinity, where the slopes are 0, become (0, 0) with a length of 1.
    """
    xp, size = backend.xp, backend.detach(backend.xp.maximum(abs(x1), abs(x2)))
    is_flat, unit = (size == 0) | xp.isinf(size), power_of_two_near(xp, size)
    a, b = [xp.where(is_flat, 0.0, x) / unit for x in (x1, x2)]
    return [a, b, xp.where(is_flat, 1.0, a * a + b * b), unit]


@primitive
def logaddexp(backend: Backend, x1: Array, x2: Array) -> Array:
    return backend.compat.logaddexp(x1, x2)


@logaddexp.slopes
def _(backend: Backend, _: None, x1: Array, x2: Array) -> Any:
    gap = backend.xp.where(backend.xp.isinf(x1) & (x1 == x2), 0.0, x1 - x2)
    return lambda: sigmoid(backend, gap), lambda: sigmoid(backend, -gap)


@primitive
def nextafter(backend: Backend, x1: Array, x2: Array) -> Array:
    return backend.compat.nextafter(x1, x2)


@nextafter.slopes
def _(backend: Backend, _: None, x1: Array, x2: Array) -> Any:
    """PyTorch has no derivative for it before 2.13."""
    return 1.0, 0.0
