"""Whether floats agree within a tolerance."""

import math
from functools import partial

from .._types import Array
from .backend import Backend
from .mapping import map_elements
from .precision import widest
from .primitive import primitive


@primitive
def isclose(
    backend: Backend, a: Array, b: Array, rtol: Array, atol: Array, equal_nan: bool
) -> Array:
    """The arrays are floating and broadcast together. The tolerances are in the widest float."""
    with backend.quiet():
        return map_elements(backend, partial(within, backend, equal_nan), a, b, rtol, atol)


def within(
    backend: Backend,
    equal_nan: bool,
    a: Array,
    b: Array,
    rtol: Array,
    atol: Array,
    residue: Array | None = None,
) -> Array:
    """The test of `isclose`. If integers were rounded to `a` and `b`, add `residue` to `a - b`."""
    xp, a, b = backend.xp, widest(backend, a), widest(backend, b)
    gap, equal = a - b, a == b
    if residue is not None:
        gap, equal = gap + residue, equal & (residue == 0)
    size = xp.abs(b)
    close = ((xp.abs(gap) <= atol + rtol * size) & (size < math.inf)) | equal
    return close | (xp.isnan(a) & xp.isnan(b)) if equal_nan else close
