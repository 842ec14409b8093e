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
    """Test for positive infinity. Complex input is refused.

    Examples
    --------
    >>> xops.isposinf([np.inf, -np.inf, np.nan])
    array([ True, False, False])
    """
    return _is_infinity(call, x, math.inf)


@op
def isneginf(call: Call, x: ArrayLike) -> Array:
    """Test for negative infinity. Complex input is refused.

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
    """Test whether each imaginary part is zero.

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
    """Test whether each imaginary part is other than zero.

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
    """Tell whether the dtype is complex, whatever the values.

    Examples
    --------
    >>> xops.iscomplexobj([1 + 0j])
    True
    """
    backend, x = as_array(call, "x", x)
    return backend.traits[x.dtype].kind == "c"


@op
def isrealobj(call: Call, x: ArrayLike) -> bool:
    """Tell whether the dtype is other than complex, whatever the values.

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

    A `tol` above 1 counts in the dtype's epsilons; otherwise it is absolute. The result is `a` or
    a view of it. Its dtype depends on the values, so complex input cannot be traced.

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
    """Convert to an array, and raise ValueError if it holds NaN or an infinity.

    The result may be `a` itself. The check waits for a GPU, and is skipped under tracing.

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
        return from_literal(call, "a", literal, place, dtype)  # which refuses to wrap
    if backend.traits[dtype].is_inexact:
        a = cast_operand(call, "a", backend, a, dtype)  # which may overflow
    if backend.traits[a.dtype].is_inexact:
        problem = "a must not hold NaN or infinities"
        a = backend.require(a, backend.xp.isfinite(a), lambda: call.value_error(problem))
    return cast_operand(call, "a", backend, a, dtype)
