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
_UNGUARDED = frozenset(_FINITE_SLOPES.split())
_PRODUCTS = """
    convolve correlate cross dot einsum inner kron matmul matvec outer tensordot vdot vecdot vecmat
    linalg.cross linalg.multi_dot linalg.outer linalg.tensordot
"""
_REDUCTIONS = """
    cumprod cumulative_prod prod std var linalg.matrix_norm linalg.norm linalg.vector_norm
"""
MIXING = frozenset([*_PRODUCTS.split(), *_REDUCTIONS.split()])
"""Functions of many elements at once, where a NaN spoils just the results that depend on it."""
_STEEP_AT_ZERO = frozenset({"sqrt", "cbrt", "power", "float_power", "hypot", "absolute"})
_STEEP_WHERE_INFINITE = """
    multiply divide square reciprocal exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh
    arctan arcsinh arctanh logaddexp logaddexp2 remainder fmod floor_divide
"""
_TELLING = _STEEP_AT_ZERO | frozenset(_STEEP_WHERE_INFINITE.split())
"""Functions whose result shows whether a slope may not be finite."""


def spared(place: Place, name: str, f: Callable[..., Any], inputs: Sequence[Any]) -> Any:
    """`f(*inputs)`, where `f` is NumPy's function of this name and autograd may be watching."""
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
    """Take each result that no NaN or infinity affects from a call that has none in its input."""
    backend, xp = place.backend, place.backend.xp
    y = f(*inputs)
    if backend.traits[y.dtype].kind != "f":
        return y
    if backend.can_look_at(y) and cmath.isfinite(backend.known(y).sum().item()):
        return y
    # An infinity may leave a reduction finite, as it does the least absolute value.
    gaps = [xp.isnan(x) if name in _REDUCTIONS.split() else ~xp.isfinite(x) for x in inputs]
    clean = f(*[xp.where(gap, xp.ones_like(x), x) for gap, x in zip(gaps, inputs, strict=True)])
    y = backend.detach(y)
    is_unaffected = xp.isfinite(y) | (backend.detach(clean) == y)
    # The other results keep their values, and spoil the gradient only if they are used.
    moved = xp.where(xp.isfinite(clean), clean, 0.0)
    one = moved - backend.detach(moved) + 1
    affected = backend.transforms.sparing(xp.multiply, [one, y])
    return xp.where(is_unaffected, clean, affected)


def _has_finite_slopes(place: Place, name: str, y: Array, inputs: Sequence[Any]) -> bool:
    if not cmath.isfinite((y.sum() if y.ndim else y).item()):
        return False
    is_smooth = type(inputs[-1]) in (int, float) and inputs[-1] >= 1
    return name not in _STEEP_AT_ZERO or is_smooth or bool(y.all())
