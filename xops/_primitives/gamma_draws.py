"""Gamma variates by Marsaglia and Tsang's method. A shape below 1 uses shape + 1, scaled down."""

from collections.abc import Callable

from .._types import Array, Shape
from .backend import Backend
from .philox import Draw, draws, one_draw
from .primitive import primitive

_CANDIDATES = 8  # each is accepted with a chance above 0.95


@primitive
def standard_gamma(backend: Backend, key: Array, a: Array, shape: Shape) -> Array:
    """`a` is in the widest float, and broadcasts to the shape."""
    with backend.quiet():
        return _gamma(backend, a, lambda draw: draws(backend, key, draw, shape, a.dtype))


def one_gamma(backend: Backend, position: Array, key0: Array, key1: Array, a: Array) -> Array:
    """The element of `standard_gamma` at a flat position, as a formula to compile."""
    return _gamma(backend, a, lambda draw: one_draw(backend, position, key0, key1, *draw, a.dtype))


def _gamma(backend: Backend, a: Array, drawn: Callable[[Draw], Array]) -> Array:
    xp = backend.xp
    centre = xp.where(a < 1, a + 1, a) - 1 / 3
    cube: Array = 1.0
    for n in range(_CANDIDATES):
        z = drawn(Draw("normal", 2 * n + 1))
        step = z / xp.sqrt(9 * centre)
        growth = step * (3 + step * (3 + step))
        log_chance = z * z / 2 + centre * (3 * xp.log1p(step) - growth)
        is_accepted = log_chance > -drawn(Draw("exponential", 2 * n + 2))
        cube = xp.where(is_accepted, (1 + step) ** 3, cube)
    shrinkage = xp.exp(-drawn(Draw("exponential")) / xp.where(a == 0, 1.0, a))
    return centre * cube * xp.where(a == 0, 0.0, xp.where(a < 1, shrinkage, 1.0))
