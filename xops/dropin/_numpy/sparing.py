"""No NaN from an unused branch.

In ``where(x > 0, sqrt(x), 0)``, the backward pass multiplies a cotangent of 0 by a slope that is
infinite or NaN. The user of a package cannot edit that line, so here the product is 0.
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
_NOT_ELEMENTWISE = "matmul matvec vecmat vecdot"
_UNGUARDED = frozenset([*_FINITE_SLOPES.split(), *_NOT_ELEMENTWISE.split()])
_STEEP_AT_ZERO = frozenset({"sqrt", "cbrt", "power", "float_power", "hypot", "absolute"})
_STEEP_WHERE_INFINITE = """
    multiply divide square reciprocal exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh
    arctan arcsinh arctanh logaddexp logaddexp2 remainder fmod floor_divide
"""
_TELLING = _STEEP_AT_ZERO | frozenset(_STEEP_WHERE_INFINITE.split())
"""Functions whose result shows whether a slope may not be finite."""


def spared(place: Place, name: str, f: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    """`f(*inputs)`, for an elementwise function that autograd may be watching."""
    backend = place.backend
    if name in _UNGUARDED or not backend.watcher(inputs):
        return f(*inputs)
    arrays = [x for x in inputs if type(x) not in PYTHON_TYPES]
    if not any(backend.traits[x.dtype].is_inexact for x in arrays):
        return f(*inputs)
    if name in _TELLING and all(map(backend.can_look_at, arrays)):
        y = f(*inputs)
        if _has_finite_slopes(place, name, backend.known(y), inputs):
            return y

    def of_arrays(*xs: Array) -> Any:
        remaining = iter(xs)
        return f(*[x if type(x) in PYTHON_TYPES else next(remaining) for x in inputs])

    return backend.transforms.sparing(of_arrays, place.xp.broadcast_arrays(*arrays))


def _has_finite_slopes(place: Place, name: str, y: Array, inputs: Sequence[Any]) -> bool:
    if not cmath.isfinite((y.sum() if y.ndim else y).item()):
        return False
    is_smooth = type(inputs[-1]) in (int, float) and inputs[-1] >= 1
    return name not in _STEEP_AT_ZERO or is_smooth or bool(y.all())
