"""The value between two order statistics."""

from .._types import Array
from .backend import Backend
from .formulas import fused
from .precision import widest


def interpolated(backend: Backend, low: Array, high: Array, fraction: Array) -> Array:
    """Interpolate linearly from `low` to `high`, in the widest float.

    The result is finite between finite ends, and never falls as `fraction` rises.
    """
    return fused(backend, _interpolated, low, high, fraction)[0]


def _interpolated(backend: Backend, low: Array, high: Array, fraction: Array) -> tuple[Array]:
    low, high = widest(backend, low), widest(backend, high)
    xp, is_near_low = backend.xp, fraction < 0.5
    step, share = xp.where(is_near_low, fraction, fraction - 1), backend.detach(fraction)
    # Only finite gaps reach the gradient of `fraction`, or one slice with a NaN would spoil it.
    with backend.quiet():
        blended = xp.where(share == 1, high, low * (1 - share) + high * share)
        blended = xp.where((share == 0) | (low == high), low, blended)
        is_finite = xp.isfinite(high - low)
        stepped = xp.where(is_finite, high - low, 0.0) * step + xp.where(is_near_low, low, high)
    return (xp.where(is_finite, stepped, blended),)
