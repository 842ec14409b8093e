"""Arithmetic on two operands."""

from ..._args import as_arrays, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, apply_formula, operands, unit_sign


@op
def float_power(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Raise `x1` to the power `x2` in the widest floating dtype, whatever their own.

    Examples
    --------
    >>> xops.float_power([2, 4], [-1, 40])
    array([5.00000000e-01, 1.20892582e+24])
    """
    backend, (x1, x2) = as_arrays(call, **required(call, x1=x1, x2=x2))
    backend, (x1, x2) = operands(call, ANY, x1=widest(backend, x1), x2=widest(backend, x2))
    return backend.xp.pow(x1, x2)


@op
def fmax(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the greater of each pair, passing over NaN unless both are NaN.

    Complex numbers are ordered by real part, then by imaginary part.

    Examples
    --------
    >>> xops.fmax([1, np.nan, 5], [2, 3, np.nan])
    array([2., 3., 5.])
    """
    return _extreme(call, x1, x2, largest=True)


@op
def fmin(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Take the lesser of each pair, passing over NaN unless both are NaN.

    Complex numbers are ordered by real part, then by imaginary part.

    Examples
    --------
    >>> xops.fmin([1, np.nan, 5], [2, 3, np.nan])
    array([1., 3., 5.])
    """
    return _extreme(call, x1, x2, largest=False)


def _extreme(call: Call, x1: ArrayLike, x2: ArrayLike, largest: bool) -> Array:
    backend, (x1, x2) = operands(call, ANY, floating=False, x1=x1, x2=x2)
    xp, kind = backend.xp, backend.traits[x1.dtype].kind
    if kind == "b":
        return x1 | x2 if largest else x1 & x2
    if kind in "iu":
        return xp.maximum(x1, x2) if largest else xp.minimum(x1, x2)
    high, low = (x1, x2) if largest else (x2, x1)
    if kind == "f":
        first_wins = high >= low
    else:
        breaks_tie = (xp.real(high) == xp.real(low)) & (xp.imag(high) >= xp.imag(low))
        first_wins = ((xp.real(high) > xp.real(low)) | breaks_tie) & ~xp.isnan(x1)
    return xp.where(first_wins | xp.isnan(x2), x1, x2)


@op
def fmod(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Find the remainder of a division that rounds towards zero. It has the sign of `x1`.

    A divisor of zero gives NaN for floats and 0 for integers.

    Examples
    --------
    >>> xops.fmod([-7, 7], 3)
    array([-1,  1])
    """
    backend, x1, x2 = _division_operands(call, x1, x2)
    is_float = backend.traits[x1.dtype].is_inexact
    return apply_formula(backend, _float_fmod if is_float else _integer_fmod, x1, x2)


def _float_fmod(backend: Backend, x1: Array, x2: Array) -> Array:
    sign = unit_sign(backend, x1)
    return sign * backend.xp.remainder(sign * x1, backend.xp.abs(x2))


def _integer_fmod(backend: Backend, x1: Array, x2: Array) -> Array:
    xp = backend.xp
    rest = xp.remainder(x1, _safe_divisor(backend, x2))
    overshot = xp.not_equal(rest, 0) & (xp.less(x1, 0) != xp.less(x2, 0))
    return xp.where(overshot, xp.subtract(rest, x2), rest)


@op
def divmod(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
    """Find the quotient, rounded down, and the remainder, which has the sign of `x2`.

    Integers divided by zero give (0, 0). Infinities follow NumPy, where ``floor_divide`` follows
    the standard: the quotient of an infinite `x1` is NaN.

    Examples
    --------
    >>> xops.divmod([-7, 7], 3)
    (array([-3,  2]), array([2, 1]))
    """
    backend, x1, x2 = _division_operands(call, x1, x2)
    xp = backend.xp
    with backend.quiet():
        if backend.traits[x1.dtype].is_integer:
            divisor = _safe_divisor(backend, x2)
            # Where 1 stands in for 0 or -1, dividing is the same as multiplying.
            factor = xp.where(xp.equal(divisor, x2), xp.ones_like(x2), x2)
            return xp.multiply(xp.floor_divide(x1, divisor), factor), xp.remainder(x1, divisor)
        rest = xp.remainder(x1, x2)
        quotient = xp.floor_divide(backend.detach(x1), backend.detach(x2))
    quotient = xp.where(xp.isinf(x1) & (x2 != 0), rest, quotient)  # which is NaN there
    return xp.where(xp.isinf(rest), -1.0, quotient), rest


def _division_operands(call: Call, x1: ArrayLike, x2: ArrayLike) -> tuple[Backend, Array, Array]:
    backend, (x1, x2) = operands(call, REAL, floating=False, x1=x1, x2=x2)
    if backend.traits[x1.dtype].kind == "b":
        x1, x2 = backend.cast(x1, backend.xp.int8), backend.cast(x2, backend.xp.int8)
    return backend, x1, x2


def _safe_divisor(backend: Backend, x: Array) -> Array:
    """Integers with 1 in place of 0 and -1, either of which can trap a processor's division."""
    xp = backend.xp
    traps = xp.equal(x, 0)
    if backend.traits[x.dtype].kind == "i":
        traps = traps | xp.equal(x, -1)
    return xp.where(traps, xp.ones_like(x), x)


@op
def heaviside(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Step from 0, where `x1` is negative, to 1, where it is positive. At zero, give `x2`.

    Examples
    --------
    >>> xops.heaviside([-3, 0, 2, np.nan], 0.5)
    array([0. , 0.5, 1. , nan])
    """
    backend, (x1, x2) = operands(call, REAL, x1=x1, x2=x2)
    return apply_formula(backend, _heaviside, x1, x2)


def _heaviside(backend: Backend, x: Array, at_zero: Array) -> Array:
    xp = backend.xp
    return xp.where(x == 0, at_zero, xp.ceil(xp.clip(backend.detach(x), 0.0, 1.0)))
