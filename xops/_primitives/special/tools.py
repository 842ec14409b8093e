"""Small steps that the formulas share."""

import math
from collections.abc import Sequence

from ..._types import Array
from ..backend import Backend
from ..series import horner

INF, NAN = math.inf, math.nan

_SERIES_REACH = 2.0**-6
_EXPM1_SERIES = [1 / math.factorial(k + 1) for k in range(8)]
_LOG1P_SERIES = [(-1) ** k / (k + 1) for k in range(10)]


def patched(backend: Backend, result: Array, *cases: tuple[Array, Array | float]) -> Array:
    """`result`, with each case's value where its mask holds. A later case beats an earlier one."""
    for mask, value in cases:
        result = backend.xp.where(mask, value, result)
    return result


def inside(backend: Backend, *arrays: Array) -> tuple[Array, list[Array]]:
    """A mask of where all the arrays are positive and finite, and the arrays with 1 elsewhere."""
    is_inside = (arrays[0] > 0) & (arrays[0] < INF)
    for x in arrays[1:]:
        is_inside = is_inside & (x > 0) & (x < INF)
    return is_inside, [backend.xp.where(is_inside, x, 1.0) for x in arrays]


def column(backend: Backend, values: Sequence[float], like: Array) -> Array:
    """Constants along a new first axis."""
    return backend.from_python(values, like.dtype, backend.device(like))[:, None]


def plus_or_minus(backend: Backend, is_plus: Array, like: Array) -> Array:
    return 2 * backend.cast(is_plus, like.dtype) - 1


def magnitude(backend: Backend, x: Array) -> Array:
    """abs(x), but with a slope of 1 at 0, which a formula that is smooth there needs."""
    return backend.xp.where(x < 0, -x, x)


def is_whole(backend: Backend, x: Array) -> Array:
    return backend.xp.floor(x) == x


def alternating(backend: Backend, whole: Array) -> Array:
    """-1 to the power of a whole number."""
    whole = backend.detach(whole)
    return 1 - 2 * (whole - 2 * backend.xp.floor(whole / 2))


def sin_pi(backend: Backend, x: Array) -> Array:
    """sin(pi x). The nearest integer is subtracted first, so that rounding pi costs no accuracy."""
    whole = backend.xp.round(backend.detach(x))
    return alternating(backend, whole) * backend.xp.sin(math.pi * (x - whole))


def cot_pi(backend: Backend, x: Array) -> Array:
    """cot(pi x). Written as 1 / tan, its second derivative would cancel near half-integers."""
    angle = math.pi * (x - backend.xp.round(backend.detach(x)))
    return backend.xp.cos(angle) / backend.xp.sin(angle)


def sin_pi_of_sum(backend: Backend, x: Array, y: Array) -> Array:
    """sin(pi (x + y)), which keeps its digits where the sum would round to a whole number."""
    xp = backend.xp
    whole_x, whole_y = xp.round(backend.detach(x)), xp.round(backend.detach(y))
    x, y = x - whole_x, y - whole_y
    carry = xp.round(backend.detach(x + y))
    sign = (
        alternating(backend, whole_x) * alternating(backend, whole_y) * alternating(backend, carry)
    )
    # With half of the carry taken from each fraction, neither difference rounds near a root.
    return sign * xp.sin(math.pi * ((x - carry / 2) + (y - carry / 2)))


def with_exact_values(backend: Backend, x: Array, is_known: Array, exact: Array) -> Array:
    """`exact` where it is known and finite, and `x` elsewhere, with the derivatives of `x`."""
    xp = backend.xp
    is_known = is_known & xp.isfinite(exact) & xp.isfinite(x)
    return xp.where(is_known, exact + (x - backend.detach(x)), x)


def from_zero(backend: Backend, is_zero: Array, x: Array, power: Array | float) -> Array:
    """x**power where `x` is 0, with its first two derivatives from above, and 0 elsewhere.

    The derivatives of `pow` itself would multiply 0 by infinity at the whole powers.
    """
    xp, x = backend.xp, backend.xp.where(is_zero, x - backend.detach(x), 0.0)
    power = xp.where(is_zero, backend.detach(power + xp.zeros_like(x)), INF)
    is_steep = (power > 0) & (power < 2) & (power != 1)
    steep = xp.pow(xp.where(is_steep, x, 1.0), xp.where(is_steep, power, 1.0))
    cases = [(power == 2, x * x), (power == 1, x), (power == 0, 1.0), (power < 0, INF)]
    return patched(backend, xp.where(is_steep, steep, 0.0), *cases)


def near_edge(
    backend: Backend, is_edge: Array, x: Array, power: Array, scale: Array, bend: Array
) -> Array:
    """scale * x**power * (1 + bend * x) where `x` is on the edge, at 0, and 0 elsewhere.

    This gives a function its first two one-sided derivatives at the edge of its domain. `scale`
    affects those only at a whole power, and `bend` only at the least whole power that the caller
    can pass, so neither has to be right at other powers.
    """
    xp, is_steep = backend.xp, power < 0
    leading = from_zero(backend, is_edge & ~is_steep, x, power)
    factor = xp.where(is_edge & (power <= 2), scale * (1 + bend * xp.where(is_edge, x, 0.0)), 1.0)
    return xp.where(is_edge & is_steep, INF, leading * factor)


def off_zero(backend: Backend, shape: Array) -> Array:
    """Move a shape parameter of 0 just inside the domain, so that a formula can give its slopes."""
    return backend.xp.where(shape == 0, shape + math.sqrt(backend.traits[shape.dtype].eps), shape)


def times_exp(backend: Backend, factor: Array, log: Array) -> Array:
    """factor * exp(log), which overflows only if the product does."""
    xp = backend.xp
    vanishes = (factor == 0) & xp.isinf(xp.exp(backend.detach(log) / 2))
    root = xp.exp(xp.where(vanishes, 0.0, log) / 2)
    return root * factor * root + 0.0


def softplus(backend: Backend, x: Array) -> Array:
    """log(1 + exp(x))"""
    xp = backend.xp
    return xp.where(x < 0, 0.0, x) + xp.log1p(xp.exp(-magnitude(backend, x)))


def log_ratio(backend: Backend, x: Array, y: Array) -> Array:
    """log(x / y) of positive numbers, which keeps its digits near 0, and does not overflow."""
    xp = backend.xp
    size = xp.abs(xp.log(backend.detach(x / y)))
    is_near, is_far = size < 0.5, size > 80
    near = xp.log1p(xp.where(is_near, x - y, 0.0) / y)
    middle = xp.log(xp.where(is_far, 1.0, x) / xp.where(is_far, 1.0, y))
    return patched(backend, middle, (is_near, near), (is_far, xp.log(x) - xp.log(y)))


def expm1_over(backend: Backend, rate: Array, x: Array) -> Array:
    """expm1(rate * x) / rate, which is x at a rate of 0."""
    xp, t = backend.xp, rate * x
    is_near, is_far = xp.abs(t) < _SERIES_REACH, t > 50
    near = x * horner(_EXPM1_SERIES, xp.where(is_near, t, 0.0))
    divisor = xp.where(is_near, 1.0, rate)
    root = xp.exp(xp.where(is_far, t, 0.0) / 2)  # exp(t) would overflow before the result does
    return patched(
        backend,
        xp.expm1(xp.where(is_far, 0.0, t)) / divisor,
        (is_near, near),
        (is_far, root / divisor * root),
        (t == INF, xp.copysign(backend.detach(t), backend.detach(x))),
    )


def log1p_over(backend: Backend, rate: Array, x: Array) -> Array:
    """log1p(rate * x) / rate, which is x at a rate of 0."""
    xp, t = backend.xp, rate * x
    is_near, overflows = xp.abs(t) < _SERIES_REACH, t == INF
    near = x * horner(_LOG1P_SERIES, xp.where(is_near, t, 0.0))
    logs = [xp.log(xp.where(overflows, xp.abs(factor), 1.0)) for factor in (rate, x)]
    log = xp.log1p(xp.where(overflows, 0.0, t)) + logs[0] + logs[1]
    return xp.where(is_near, near, log / xp.where(is_near, 1.0, rate))


def log1p_shortfall(backend: Backend, x: Array) -> tuple[Array, Array]:
    """A mask of where x - log1p(x) would cancel, and its value there, from a series."""
    is_near = backend.xp.abs(x) < _SERIES_REACH
    near = backend.xp.where(is_near, x, 0.0)
    return is_near, near * near * -horner(_LOG1P_SERIES[1:], near)
