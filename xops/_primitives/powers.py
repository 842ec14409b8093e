"""Powers with evenly spaced exponents, exact wherever they are whole."""

from .._types import Array
from .backend import Backend
from .primitive import primitive


@primitive
def geometric_series(
    backend: Backend, base: Array, start: Array, stop: Array, num: int, divisions: int, dtype: str
) -> Array:
    """`base` to each of the `spaced_exponents`, in the floating dtype of this name.

    The arrays broadcast together, and each has the widest real or complex float.
    """
    ndim = max(base.ndim, start.ndim, stop.ndim)
    with backend.quiet():
        exponents = spaced_exponents(backend, start, stop, num, divisions, ndim)
        return backend.cast(_powers(backend, base, exponents), backend.dtypes[dtype])


def spaced_exponents(
    backend: Backend, start: Array, stop: Array, num: int, divisions: int, ndim: int
) -> Array:
    return exponent_at(backend, steps(backend, num, start, ndim), start, stop, divisions)


def exponent_at(
    backend: Backend, position: Array, start: Array, stop: Array, divisions: Array | int
) -> Array:
    """Evenly spaced values with exact ends. One within rounding of a whole number is made whole."""
    xp = backend.xp
    offset = xp.divide(position * (stop - start), divisions)
    exponents = start + offset
    whole = xp.round(xp.real(exponents))
    slack = 2 * backend.traits[position.dtype].eps * (xp.abs(start) + xp.abs(offset))
    exponents = corrected(backend, exponents, xp.abs(exponents - whole) <= slack, whole)
    return xp.where(position == 0, start, xp.where(position == divisions, stop, exponents))


def _powers(backend: Backend, base: Array, exponents: Array) -> Array:
    xp = backend.xp
    if all(backend.traits[x.dtype].kind == "f" for x in (base, exponents)):
        return real_powers(backend, base, exponents)
    dtype = xp.result_type(base.dtype, exponents.dtype)
    base, exponents = backend.cast(base, dtype), backend.cast(exponents, dtype)
    powers = xp.pow(base, exponents)
    # A complex power goes through logarithms, and so misses even 10**2.
    reals = real_powers(backend, xp.real(base), xp.real(exponents))
    is_real = (xp.imag(base) == 0) & (xp.imag(exponents) == 0) & xp.isfinite(reals)
    return xp.where(
        is_real & ~xp.isfinite(powers), reals, corrected(backend, powers, is_real, reals)
    )


def real_powers(backend: Backend, base: Array, exponents: Array) -> Array:
    """`pow`, made exact where the result or its reciprocal is an integer.

    A vectorised `pow` can be off in the last place, even at 10**-5.
    """
    xp = backend.xp
    powers = xp.pow(base, exponents)
    is_reciprocal = exponents < 0
    integers = xp.round(xp.where(is_reciprocal, 1 / powers, powers))
    is_whole = (xp.round(exponents) == exponents) & (xp.round(base) == base) & (base != 0)
    is_resolved = xp.abs(integers) < 1 / (4 * backend.traits[powers.dtype].eps)
    exact = xp.where(is_reciprocal, 1 / integers, integers)
    return corrected(backend, powers, is_whole & is_resolved, exact)


def steps(backend: Backend, num: int, like: Array, ndim: int) -> Array:
    """0 to `num` - 1 in the real dtype of `like`, followed by `ndim` axes of length 1."""
    dtype = backend.dtypes[backend.traits[like.dtype].component.name]
    counted = backend.xp.arange(num, dtype=dtype, device=backend.device(like))
    return backend.xp.reshape(counted, (num, *(1,) * ndim))


def corrected(backend: Backend, x: Array, where: Array, better: Array) -> Array:
    """`x` with the more accurate values of `better` in places, and still with its own gradient."""
    return backend.xp.where(where, backend.detach(better) + (x - backend.detach(x)), x)
