"""NumPy's older names for the standard's functions, so that habitual spellings work too."""

from .. import _ops, _standard
from .._args import as_array, as_count, check_countable, check_kind
from .._call import Call, body_of, op
from .._primitives.precision import as_floating
from .._standard._operands import flattened_if_none, optional_dtype
from .._types import Array, ArrayLike, Device, DTypeLike

# fmt: off
__all__ = [
    "absolute", "amax", "amin", "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctan2",
    "arctanh", "array", "asanyarray", "concatenate", "conjugate", "cumprod", "cumsum", "degrees",
    "fabs", "invert", "left_shift", "mod", "power", "radians", "right_shift", "true_divide",
]
# fmt: on

absolute = _standard.abs
amax = _standard.max
amin = _standard.min
arccos = _standard.acos
arccosh = _standard.acosh
arcsin = _standard.asin
arcsinh = _standard.asinh
arctan = _standard.atan
arctan2 = _standard.atan2
arctanh = _standard.atanh
asanyarray = _standard.asarray
concatenate = _standard.concat
conjugate = _standard.conj
degrees = _ops.rad2deg
invert = _standard.bitwise_invert
left_shift = _standard.bitwise_left_shift
mod = _standard.remainder
power = _standard.pow
radians = _ops.deg2rad
right_shift = _standard.bitwise_right_shift
true_divide = _standard.divide


@op
def array(
    call: Call,
    object: ArrayLike,
    dtype: DTypeLike | None = None,
    *,
    copy: bool | None = True,
    ndmin: int = 0,
    device: Device | None = None,
) -> Array:
    """Convert `object` to an array as `asarray` does, but copy it by default.

    Leading axes of length 1 are added until the result has `ndmin` dimensions.

    Examples
    --------
    >>> xops.numpy.array([1, 2], "float32", ndmin=2)
    array([[1., 2.]], dtype=float32)
    """
    ndmin = as_count(call, "ndmin", ndmin)
    check_countable(call, "ndmin", ndmin)
    x = body_of(_standard.asarray)(call, object, dtype, device=device, copy=copy)
    return x[(*(None,) * (ndmin - x.ndim), ...)] if ndmin > x.ndim else x


@op
def cumsum(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Compute the running sum of `a` along `axis`, or by default over the flattened array.

    Examples
    --------
    >>> xops.numpy.cumsum([[1, 2], [3, 4]])
    array([ 1,  3,  6, 10])
    """
    return _scan(call, "cumulative_sum", a, axis, dtype)


@op
def cumprod(
    call: Call, a: ArrayLike, axis: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """Compute the running product of `a` along `axis`, or by default over the flattened array.

    Examples
    --------
    >>> xops.numpy.cumprod([[1, 2], [3, 4]])
    array([ 1,  2,  6, 24])
    """
    return _scan(call, "cumulative_prod", a, axis, dtype)


@op
def fabs(call: Call, x: ArrayLike, /) -> Array:
    """Compute the absolute value of each element of real `x`, giving a floating dtype.

    Examples
    --------
    >>> xops.numpy.fabs([-1, 2])
    array([1., 2.])
    """
    backend, x = as_array(call, "x", x)
    check_kind(call, "x", backend, x, "biuf")
    return backend.xp.abs(as_floating(backend, x))


def _scan(call: Call, name: str, a: ArrayLike, axis: int | None, dtype: DTypeLike | None) -> Array:
    backend, a = as_array(call, "a", a)
    a, axis = flattened_if_none(call, backend, a if a.ndim else a[None], axis)
    if backend.traits[a.dtype].kind == "b":  # the standard's scans need not accept bools
        a = backend.cast(a, backend.default_dtype("integral", backend.device(a)))
    return getattr(backend.xp, name)(a, axis=axis, dtype=optional_dtype(call, backend, dtype))
