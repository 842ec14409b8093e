"""Keeping NaN from an unused branch out of the gradient.

In ``where(x > 0, sqrt(x), 0)``, the backward pass multiplies a cotangent of 0 by a slope that is
infinite or NaN, which gives NaN. The user of a ported package cannot edit that line, so `spared`
makes the product 0. It skips the guard where the slopes are known to be finite.
"""

import cmath
from collections.abc import Callable, Sequence
from typing import Any

from ..._dtypes import PYTHON_TYPES
from ..._types import Array
from .._storage.scope import Place

_FINITE_SLOPES = """
    add subtract negative positive conjugate maximum minimum fmax fmin floor ceil trunc rint sign
    degrees radians deg2rad rad2deg copysign fabs spacing nextafter heaviside divmod modf frexp
    less less_equal greater greater_equal equal not_equal isnan isinf isfinite signbit logical_and
    logical_or logical_xor logical_not
"""
_UNGUARDED = frozenset(_FINITE_SLOPES.split())
_PRODUCTS = """
    convolve correlate cross dot einsum inner kron matmul matvec outer tensordot vdot vecdot vecmat
    linalg.cross linalg.multi_dot linalg.outer linalg.tensordot
"""
_REDUCTIONS = """
    cumprod cumulative_prod prod std var linalg.matrix_norm linalg.norm linalg.vector_norm
"""
_REDUCING = frozenset(_REDUCTIONS.split())
MIXING = _REDUCING | frozenset(_PRODUCTS.split())
"""Functions that combine many elements. A NaN should spoil only the results that depend on it."""
_STEEP_AT_ZERO = frozenset({"sqrt", "cbrt", "power", "float_power", "hypot", "absolute"})
_STEEP_WHERE_INFINITE = """
    multiply divide square reciprocal exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh
    arctan arcsinh arctanh logaddexp logaddexp2 remainder fmod floor_divide
"""
_TELLING = _STEEP_AT_ZERO | frozenset(_STEEP_WHERE_INFINITE.split())
"""Functions whose result is enough to show that their slopes are finite."""


def spared(place: Place, name: str, f: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    """Compute `f(*inputs)` so that a result with a cotangent of 0 adds 0 to the gradient.

    `name` is NumPy's name for `f`, and decides which guard is needed.
    """
    backend = place.backend
    if name in _UNGUARDED or not backend.watcher(inputs):
        return f(*inputs)
    arrays = [x for x in inputs if type(x) not in PYTHON_TYPES]
    if not any(backend.traits[x.dtype].is_inexact for x in arrays):
        return f(*inputs)
    if name in MIXING:
        return _without_gaps(place, name, f, inputs)
    if name in _TELLING and all(map(backend.can_look_at, arrays)):
        y = f(*inputs)
        if _has_finite_slopes(place, name, backend.known(y), inputs):
            return y

    def of_arrays(*xs: Array) -> Any:
        remaining = iter(xs)
        return f(*[x if type(x) in PYTHON_TYPES else next(remaining) for x in inputs])

    return backend.transforms.sparing(of_arrays, place.xp.broadcast_arrays(*arrays))


def _without_gaps(place: Place, name: str, f: Callable[..., Any], inputs: Sequence[Array]) -> Any:
    """Guard a function in `MIXING` against gaps, which are NaNs and infinities in its inputs.

    The function runs again with the gaps replaced by 1. Each result that no gap affects is taken
    from that second call, whose gradient is clean.
    """
    backend, xp = place.backend, place.backend.xp
    y = f(*inputs)
    if backend.traits[y.dtype].kind != "f":
        return y
    if backend.can_look_at(y) and cmath.isfinite(backend.known(y).sum().item()):
        return y
    # In a reduction only NaN is a gap: an infinity can leave it finite, as in a norm of order -inf.
    gaps = [xp.isnan(x) if name in _REDUCING else ~xp.isfinite(x) for x in inputs]
    clean = f(*[xp.where(gap, xp.ones_like(x), x) for gap, x in zip(gaps, inputs, strict=True)])
    y = backend.detach(y)
    is_unaffected = xp.isfinite(y) | (backend.detach(clean) == y)
    # The other results keep their values, and spoil the gradient only if they are used.
    moved = xp.where(xp.isfinite(clean), clean, 0.0)
    one = moved - backend.detach(moved) + 1
    affected = backend.transforms.sparing(xp.multiply, [one, y])
    return xp.where(is_unaffected, clean, affected)


def _has_finite_slopes(place: Place, name: str, y: Array, inputs: Sequence[Any]) -> bool:
    """Whether the result `y` of a function in `_TELLING` proves that every slope is finite."""
    if not cmath.isfinite((y.sum() if y.ndim else y).item()):
        return False
    is_smooth = type(inputs[-1]) in (int, float) and inputs[-1] >= 1
    return name not in _STEEP_AT_ZERO or is_smooth or bool(y.all())
