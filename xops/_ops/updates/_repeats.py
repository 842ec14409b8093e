"""Dividing, or raising to a power, once for each occurrence of a repeated index.

There is no loop: the values at each index are multiplied together, and applied once.
"""

import math
from collections.abc import Callable

from ..._backends import Backend
from ..._call import Call
from ..._primitives.formulas import unit_sign
from ..._primitives.precision import widest
from ..._types import Array
from .._scattering import scattered, widest_integers

Gather = Callable[[Array, Array, str], Array]
"""``gather(start, terms, reduce)`` reduces the terms by index, giving a total in the shape of `x`.

`start` is 0-d, and `terms` has the shape of the update's values.
"""


def repeatedly(
    call: Call, name: str, backend: Backend, x: Array, indices: Array, values: Array, how: str
) -> Array:
    """Apply `how`, which is "quotient" or "power", for every occurrence of each index."""
    xp, traits = backend.xp, backend.traits[x.dtype]

    def gather(start: Array, terms: Array, reduce: str) -> Array:
        starts, _ = xp.broadcast_arrays(start, x)
        return scattered(call, name, backend, starts, indices, terms, reduce)

    wide = widest(backend, x) if traits.is_inexact else widest_integers(backend, x)
    one = backend.scalar(1, wide.dtype, backend.device(x))
    products = gather(one, values, "prod")
    # Dividing by 1, or raising to it, is exact for real floats. Other dtypes need a mask, to leave
    # the elements that no index selects as they are.
    if traits.kind != "f":
        touched = gather(one == 0, xp.ones_like(values, dtype=xp.bool), "set")
        wide = xp.where(touched, wide, one)
    with backend.quiet():
        if how == "quotient":
            result = _quotients(backend, gather, wide, products, values)
        elif traits.kind == "f":
            result = _real_powers(backend, gather, wide, products, values, indices)
        else:
            result = xp.pow(wide, products)
        result = backend.cast(result, x.dtype)
    return result if traits.kind == "f" else xp.where(touched, result, x)


def _quotients(backend: Backend, gather: Gather, x: Array, products: Array, values: Array) -> Array:
    """Divide `x` by the products of the divisors, even where a product overflows or underflows.

    In those places it divides four times by the product's fourth root, which is still in range.
    """
    xp, traits = backend.xp, backend.traits[x.dtype]
    sizes = xp.abs(backend.detach(products))
    fits = (sizes >= 2.0 ** (2 - traits.max_exponent)) & (sizes < math.inf)
    if not backend.is_lazy(fits) and backend.concrete(xp.all(fits), AssertionError):
        return xp.divide(x, products)
    values = backend.cast(values, x.dtype)
    one = backend.scalar(1, x.dtype, backend.device(x))
    root = gather(one, xp.sqrt(xp.sqrt(values if traits.kind == "c" else xp.abs(values))), "prod")
    signed = x if traits.kind == "c" else x * gather(one, unit_sign(backend, values), "prod")
    return xp.where(
        fits, xp.divide(x, xp.where(fits, products, one)), signed / root / root / root / root
    )


def _real_powers(
    backend: Backend, gather: Gather, x: Array, products: Array, values: Array, indices: Array
) -> Array:
    """Raise real `x` to each of its exponents in turn, with the right result for a negative base.

    Such a base stays negative while the exponents are odd. The first one that is not odd makes it
    positive if it is even, and NaN if it is fractional.
    """
    xp, device = backend.xp, backend.device(x)
    exponents = backend.detach(values)
    never = backend.scalar(backend.traits[indices.dtype].bounds[1] - 1, indices.dtype, device)
    order = xp.cumulative_sum(xp.ones_like(indices), dtype=indices.dtype)
    order = order[(slice(None), *[None] * (x.ndim - 1))]
    keys = 2 * order + backend.cast(xp.trunc(exponents) != exponents, indices.dtype)
    first = gather(never, xp.where(xp.abs(xp.remainder(exponents, 2.0)) == 1, never, keys), "min")
    sign = unit_sign(backend, x)
    powers = xp.pow(sign * x, products) * xp.where(first == never, sign, 1.0)
    is_undefined = (first % 2 == 1) & (x < 0) & (x > -math.inf) & (products != 0)
    return xp.where(is_undefined, math.nan, powers)
