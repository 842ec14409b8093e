"""Arithmetic on several operands."""

from ... import _primitives as prims
from ..._args import as_arrays, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.formulas import apply_formula
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from .._ufuncs import ANY, REAL, operands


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
    return prims.extreme_number(backend, x1, x2, largest)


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
    return prims.fmod(backend, x1, x2)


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
    return prims.divmod(backend, x1, x2)


def _division_operands(call: Call, x1: ArrayLike, x2: ArrayLike) -> tuple[Backend, Array, Array]:
    backend, (x1, x2) = operands(call, REAL, floating=False, x1=x1, x2=x2)
    if backend.traits[x1.dtype].kind == "b":
        x1, x2 = backend.cast(x1, backend.xp.int8), backend.cast(x2, backend.xp.int8)
    return backend, x1, x2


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


@op
def lerp(call: Call, start: ArrayLike, end: ArrayLike, weight: ArrayLike, /) -> Array:
    """Interpolate linearly: ``start + weight * (end - start)``.

    For finite ends, weights 0 and 1 give exactly those ends, and none between them overflows.

    Examples
    --------
    >>> xops.lerp(10, 20, [0, 0.25, 1, 2])
    array([10. , 12.5, 20. , 30. ])
    """
    backend, arrays = operands(call, ANY, start=start, end=end, weight=weight)
    return prims.lerp(backend, *arrays)
