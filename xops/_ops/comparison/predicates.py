"""Asking what kind of values an array holds."""

import math

from ..._args import Place, as_array, as_dtype, as_real, check_kind
from ..._args.literals import from_literal, read_literal
from ..._call import Call, op
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike, DTypeLike
from .._ufuncs import REAL, cast_operand


@op
def isposinf(call: Call, x: ArrayLike) -> Array:
    """Test each element for positive infinity.

    Parameters
    ----------
    x : array_like
        Real values.

    Returns
    -------
    array
        Bools, in the shape of `x`.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.isneginf : Tests for negative infinity.
    xops.numpy.isinf : Tests for either sign.

    Examples
    --------
    >>> xops.isposinf([np.inf, -np.inf, np.nan])
    array([ True, False, False])
    """
    return _is_infinity(call, x, math.inf)


@op
def isneginf(call: Call, x: ArrayLike) -> Array:
    """Test each element for negative infinity.

    Parameters
    ----------
    x : array_like
        Real values.

    Returns
    -------
    array
        Bools, in the shape of `x`.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.isposinf : Tests for positive infinity.
    xops.numpy.isinf : Tests for either sign.

    Examples
    --------
    >>> xops.isneginf([np.inf, -np.inf, np.nan])
    array([False,  True, False])
    """
    return _is_infinity(call, x, -math.inf)


def _is_infinity(call: Call, x: ArrayLike, infinity: float) -> Array:
    backend, x = as_array(call, "x", x)
    if not check_kind(call, "x", backend, x, REAL).is_inexact:
        return backend.xp.zeros_like(x, dtype=backend.xp.bool)
    return x == infinity


@op
def isreal(call: Call, x: ArrayLike) -> Array:
    """Test whether the imaginary part of each element is zero.

    Parameters
    ----------
    x : array_like
        Real or complex values.

    Returns
    -------
    array
        Bools, in the shape of `x`. All are true for a real dtype.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.iscomplex : Gives the opposite answer.
    xops.isrealobj : Tests the dtype instead of the values.

    Examples
    --------
    >>> xops.isreal([1, 1j])
    array([ True, False])
    """
    backend, x = as_array(call, "x", x)
    xp = backend.xp
    is_complex = backend.traits[x.dtype].kind == "c"
    return xp.imag(x) == 0 if is_complex else xp.ones_like(x, dtype=xp.bool)


@op
def iscomplex(call: Call, x: ArrayLike) -> Array:
    """Test whether the imaginary part of each element is non-zero.

    Parameters
    ----------
    x : array_like
        Real or complex values.

    Returns
    -------
    array
        Bools, in the shape of `x`. All are false for a real dtype.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.isreal : Gives the opposite answer.
    xops.iscomplexobj : Tests the dtype instead of the values.

    Examples
    --------
    >>> xops.iscomplex([1, 1j])
    array([False,  True])
    """
    backend, x = as_array(call, "x", x)
    xp = backend.xp
    is_complex = backend.traits[x.dtype].kind == "c"
    return xp.imag(x) != 0 if is_complex else xp.zeros_like(x, dtype=xp.bool)


@op
def iscomplexobj(call: Call, x: ArrayLike) -> bool:
    """Tell whether an array has a complex dtype, whatever its values.

    Parameters
    ----------
    x : array_like
        An array, or data to convert to one.

    Returns
    -------
    bool
        True for a complex dtype, even if every imaginary part is zero.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.isrealobj : Gives the opposite answer.
    xops.iscomplex : Tests each value instead of the dtype.

    Examples
    --------
    >>> xops.iscomplexobj([1 + 0j])
    True
    """
    backend, x = as_array(call, "x", x)
    return backend.traits[x.dtype].kind == "c"


@op
def isrealobj(call: Call, x: ArrayLike) -> bool:
    """Tell whether an array has a dtype other than complex, whatever its values.

    Parameters
    ----------
    x : array_like
        An array, or data to convert to one.

    Returns
    -------
    bool
        True for a bool, integer or real floating dtype.

    Raises
    ------
    TypeError
        If `x` is not numeric.

    See Also
    --------
    xops.iscomplexobj : Gives the opposite answer.
    xops.isreal : Tests each value instead of the dtype.

    Examples
    --------
    >>> xops.isrealobj([1 + 0j])
    False
    """
    backend, x = as_array(call, "x", x)
    return backend.traits[x.dtype].kind != "c"


@op
def real_if_close(call: Call, a: ArrayLike, tol: float = 100) -> Array:
    """Drop the imaginary parts if every one of them is smaller than a tolerance.

    Parameters
    ----------
    a : array_like
        Real or complex values.
    tol : float, default 100
        The bound on the size of the imaginary parts. Above 1, it counts machine epsilons of the
        dtype; otherwise it is absolute.

    Returns
    -------
    array
        Either `a` itself or its real part, which may be a view.

    Raises
    ------
    TypeError
        If `tol` is not a real number, or `a` is complex and traced or lazy, since the dtype of the
        result depends on its values.

    See Also
    --------
    xops.numpy.real : Always drops the imaginary parts, and can be traced.

    Examples
    --------
    >>> xops.real_if_close([2 + 1e-15j])
    array([2.])
    """
    backend, a = as_array(call, "a", a)
    tol = as_real(call, "tol", tol)
    xp, traits = backend.xp, backend.traits[a.dtype]
    if traits.kind != "c":
        return a
    sizes = widest(backend, xp.abs(xp.imag(a)))
    negligible = xp.all(sizes < (tol * traits.eps if tol > 1 else tol))
    problem = "the result's dtype depends on the values of a, which is traced or lazy"
    return xp.real(a) if backend.concrete(negligible, lambda: call.type_error(problem)) else a


@op
def asarray_chkfinite(call: Call, a: ArrayLike, dtype: DTypeLike | None = None) -> Array:
    """Convert to an array, and check that it holds no NaN or infinity.

    The check waits for a GPU, and is skipped under tracing.

    Parameters
    ----------
    a : array_like
        The values to convert and check.
    dtype : dtype, optional
        The dtype of the result. By default, that of `a`.

    Returns
    -------
    array
        The values in `dtype`. It may be `a` itself.

    Raises
    ------
    TypeError
        If `a` is complex and `dtype` is an integer or real floating dtype.
    ValueError
        If a value is NaN or infinite, before or after the conversion, or is a Python int that does
        not fit `dtype`.

    See Also
    --------
    xops.nan_to_num : Replaces such values instead of raising.
    xops.numpy.isfinite : Finds where they are.

    Examples
    --------
    >>> xops.asarray_chkfinite([1, 2], dtype="float32")
    array([1., 2.], dtype=float32)
    """
    literal = None if dtype is None else read_literal(call, "a", a)
    backend, a = as_array(call, "a", a)
    place = Place(backend, backend.device(a))
    dtype = a.dtype if dtype is None else as_dtype(call, backend, place.device, dtype)
    if literal is not None and literal.widest is int and backend.traits[dtype].is_integer:
        return from_literal(call, "a", literal, place, dtype)  # raises if an int does not fit
    if backend.traits[dtype].is_inexact:
        # Cast before the check, since a narrower dtype may overflow to infinity.
        a = cast_operand(call, "a", backend, a, dtype)
    if backend.traits[a.dtype].is_inexact:
        problem = "a must not hold NaN or infinities"
        a = backend.require(a, backend.xp.isfinite(a), lambda: call.value_error(problem))
    return cast_operand(call, "a", backend, a, dtype)
