"""Membership of a set."""

from .._shapes import extent
from .._types import Array
from .backend import Backend
from .primitive import Outline, primitive
from .sorting import argsort, searchsorted, sort
from .tuning import limits


@primitive
def membership(backend: Backend, x: Array, needles: Array) -> Array:
    """Whether each element equals any of `needles`, a 1-d array of the same dtype."""
    xp = backend.xp
    count = extent(needles, 0)
    if count is not None and count <= limits.few_needles:
        found = xp.zeros_like(x, dtype=xp.bool)
        for position in range(count):
            found = xp.logical_or(found, xp.equal(x, needles[position]))
        return found
    kind = backend.traits[x.dtype].kind
    if kind == "b":
        return xp.where(x, xp.any(needles), xp.logical_not(xp.all(needles)))
    search = _search_complex if kind == "c" else _search_real
    flat = xp.reshape(backend.detach(x), (-1,))
    return xp.reshape(search(backend, flat, backend.detach(needles)), x.shape)


@membership.shape
def _(backend: Backend, x: Array, needles: Array) -> Outline:
    return Outline(tuple(x.shape), backend.xp.bool)


def _search_real(backend: Backend, x: Array, needles: Array) -> Array:
    xp = backend.xp
    ordered = sort(backend, needles, 0, stable=False)
    positions = xp.clip(searchsorted(backend, ordered, x), max=ordered.shape[0] - 1)
    return xp.equal(xp.take(ordered, positions), x)


def _search_complex(backend: Backend, x: Array, needles: Array) -> Array:
    """Find the run of needles with the right real part, then bisect its imaginary parts."""
    xp = backend.xp
    needles = xp.take(needles, argsort(backend, xp.imag(needles), 0))
    needles = xp.take(needles, argsort(backend, xp.real(needles), 0))
    reals, imags = xp.real(needles)[:-1], xp.imag(needles)
    low = searchsorted(backend, reals, xp.real(x), "left")
    high = searchsorted(backend, reals, xp.real(x), "right")
    for _ in range(int(needles.shape[0]).bit_length()):
        middle = low + (high - low) // 2
        beyond = (middle < high) & (xp.take(imags, middle) < xp.imag(x))
        low, high = xp.where(beyond, middle + 1, low), xp.where(beyond, high, middle)
    return xp.equal(xp.take(needles, low), x)
