"""Elementwise functions whose values and derivatives are right in the tails and at the kinks.

Libraries differentiate by textbook formulas, which cancel or overflow far from zero, and PyTorch's
compiler even computes values by them. The repairs that use this module name the library's version.

Each branch of a `where` is given harmless input at the elements where it is not chosen, because a
NaN in the discarded branch would still reach the gradient.
"""

import math
from collections.abc import Callable
from typing import Any

from ..._primitives.scaling import power_of_two_near
from ..._types import Array

_LN2 = math.log(2)
_LARGE = 2.0**30  # above this, x**2 + 1 rounds to x**2 even in double precision
_STEEP = 20.0  # above this, exp(x) + exp(-x) rounds to exp(x)


class Formulas:
    """The formulas on one library. Operands share a dtype, of single or double precision."""

    def __init__(self, library: Any, detach: Callable[[Array], Array]) -> None:
        self._xp, self._detach = library, detach

    def _branches(
        self,
        x: Array,
        is_far: Array,
        near: Callable[[Array], Array],
        far: Callable[[Array], Array],
        harmless: float = 2.0,
    ) -> Array:
        where = self._xp.where
        return where(is_far, far(where(is_far, x, harmless)), near(where(is_far, harmless, x)))

    def expm1(self, x: Array) -> Array:
        def near(x: Array) -> Array:
            half = self._xp.tanh(x / 2)
            return 2 * half / (1 - half)

        def far(x: Array) -> Array:
            return self._xp.exp(x) - 1

        return self._branches(x, abs(x) > 0.5, near, far)

    def tanh(self, x: Array) -> Array:
        def far(x: Array) -> Array:
            decay = self._xp.exp(-2 * abs(x))
            return self._xp.sign(x) * (1 - 2 * decay / (1 + decay))

        return self._branches(x, abs(x) > 1, self._xp.tanh, far)

    def sinh(self, x: Array) -> Array:
        def far(x: Array) -> Array:
            return self._xp.copysign(self._half_exp(x), self._detach(x))

        return self._branches(x, abs(x) > _STEEP, self._xp.sinh, far)

    def cosh(self, x: Array) -> Array:
        return self._branches(x, abs(x) > _STEEP, self._xp.cosh, self._half_exp)

    def _half_exp(self, x: Array) -> Array:
        root = self._xp.exp(abs(x) / 2)
        return root / 2 * root

    def asinh(self, x: Array) -> Array:
        def far(x: Array) -> Array:
            return self._xp.sign(x) * (self._xp.log(abs(x)) + _LN2)

        return self._branches(x, abs(x) > _LARGE, self._xp.asinh, far)

    def acosh(self, x: Array) -> Array:
        xp = self._xp

        def near(x: Array) -> Array:
            return xp.log1p((x - 1) + xp.sqrt(x - 1) * xp.sqrt(x + 1))

        return self._branches(x, x > _LARGE, near, lambda x: xp.log(x) + _LN2)

    def atanh(self, x: Array) -> Array:
        return (self._xp.log1p(x) - self._xp.log1p(-x)) / 2

    def hypot(self, x1: Array, x2: Array) -> Array:
        xp = self._xp
        unit, is_origin = self._unit(x1, x2), (x1 == 0) & (x2 == 0)
        a, b = xp.where(is_origin, 1.0, x1 / unit), x2 / unit
        is_infinite = xp.isinf(x1) | xp.isinf(x2)
        a, b = xp.where(is_infinite, 1.0, a), xp.where(is_infinite, 1.0, b)
        length = xp.where(is_origin, 0.0, xp.sqrt(a * a + b * b) * unit)
        return xp.where(is_infinite, math.inf, length)

    def atan2(self, x1: Array, x2: Array) -> Array:
        xp, unit = self._xp, self._unit(x1, x2)
        is_flat = ((x1 == 0) & (x2 == 0)) | xp.isinf(x1) | xp.isinf(x2)
        angle = xp.atan2(xp.where(is_flat, 1.0, x1 / unit), xp.where(is_flat, 1.0, x2 / unit))
        return xp.where(is_flat, xp.atan2(self._detach(x1), self._detach(x2)), angle)

    def _unit(self, x1: Array, x2: Array) -> Array:
        return power_of_two_near(self._xp, self._detach(self._xp.maximum(abs(x1), abs(x2))))

    def logaddexp(self, x1: Array, x2: Array) -> Array:
        xp = self._xp
        high, low = xp.where(x1 > x2, x1, x2), xp.where(x1 > x2, x2, x1)
        is_void = xp.isinf(high) & (high == low)
        total = high + xp.log1p(xp.exp(xp.where(is_void, 0.0, low - high)))
        return xp.where(is_void, (x1 + x2) / 2, total)

    def floor_divide(self, x1: Array, x2: Array) -> Array:
        """The floor of a rounded quotient can be one too high."""
        xp = self._xp
        rough, exact = xp.floor(x1 / x2), xp.round((x1 - xp.remainder(x1, x2)) / x2)
        return xp.where(xp.isfinite(exact) & (exact != rough), exact, rough)

    def clip(self, x: Array, low: Any, high: Any) -> Array:
        """Where `x` lies on a bound, the whole gradient goes to `x`."""
        where = self._xp.where
        if low is not None:
            x = where((x < low) | (low != low), low, x)
        return x if high is None else where((x > high) | (high != high), high, x)

    def root_base(self, x: Array) -> Array:
        """A base for which a square root gives the right power of 0.5 or -0.5.

        Libraries take a root for those exponents, which differs from `pow` at -0.0 and -inf.
        """
        xp = self._xp
        return xp.where(xp.signbit(x) & ((x == 0) | xp.isinf(x)), -x, x)

    def complex_power(self, power: Callable[[Array, Array], Array], x1: Array, x2: Array) -> Array:
        """The library's `power` takes the logarithm of the base, which fails at 0 and infinity."""
        where, is_zero = self._xp.where, x1 == 0
        is_trivial = (is_zero | ~self._xp.isfinite(x1)) & ((x2 == 0) | (x2 == 1))
        is_known = is_trivial | (is_zero & (x2.real > 0))
        # 0 ** 2 is written as a product, so that its second derivative is right.
        zero = where(is_zero & (x2 == 2), x1, 0)
        known = where(x2 == 0, 1, where(x2 == 1, x1, zero * zero))
        return where(is_known, known, power(where(is_known, 1, x1), where(is_known, 1, x2)))

    def complex_quotient(self, x1: Array, x2: Array) -> Array:
        """Libraries add real and imaginary parts on the way, so huge operands are scaled down."""
        xp = self._xp
        limit = float(xp.finfo(x1.dtype).max) / 4
        is_huge = (abs(x1) > limit) | (abs(x2) > limit)
        shrinks = is_huge & xp.isfinite(x1) & xp.isfinite(x2)
        return xp.where(shrinks, x1 / 4, x1) / xp.where(shrinks, x2 / 4, x2)
