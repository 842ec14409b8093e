"""Differences. Integers are subtracted first, since as floats close timestamps would be equal."""

from .._shapes import along, extent
from .._types import Array, DType
from .backend import Backend
from .precision import without_half
from .primitive import primitive


def loses_digits(backend: Backend, x: Array, dtype: DType) -> bool:
    """Whether `x` holds integers that a floating dtype might round."""
    traits = backend.traits[x.dtype]
    return traits.is_integer and traits.digits > backend.traits[dtype].digits


def difference(backend: Backend, x1: Array, x2: Array, dtype: DType) -> Array:
    """`x1 - x2` in a floating dtype. Integers of one dtype neither wrap nor round on the way."""
    xp, traits = backend.xp, backend.traits[x1.dtype]
    if x1.dtype != x2.dtype or not loses_digits(backend, x1, dtype):
        return xp.subtract(backend.cast(x1, dtype), backend.cast(x2, dtype))
    sizes = xp.subtract(xp.maximum(x1, x2), xp.minimum(x1, x2))
    sizes = backend.cast(backend.cast(sizes, backend.dtypes[traits.unsigned]), dtype)
    return xp.where(xp.less(x1, x2), -sizes, sizes)


def from_least(
    backend: Backend, x: Array, axes: tuple[int, ...], dtype: DType, kept: Array | None = None
) -> Array:
    """Subtract each slice's minimum from integers that `dtype` would round, giving floats.

    This is for functions that a shift does not change, such as the variance. Any other `x` is
    returned as it is.
    """
    xp = backend.xp
    if not loses_digits(backend, x, dtype) or 0 in x.shape:
        return x
    greatest = backend.scalar(backend.traits[x.dtype].bounds[1], x.dtype, backend.device(x))
    least = xp.min(x if kept is None else xp.where(kept, x, greatest), axis=axes, keepdims=True)
    return difference(backend, x, least, dtype)


@primitive
def neighbour_differences(backend: Backend, x: Array, n: int, axis: int) -> Array:
    """Each element less the one before it, `n` times over. Bools tell whether they differ."""
    length = extent(x, axis)
    if length is not None and (n >= length or 0 in x.shape):
        return x[along(axis, slice(0, max(length - n, 0)))]
    dtype = x.dtype
    subtract = backend.xp.not_equal if backend.traits[dtype].kind == "b" else backend.xp.subtract
    later, earlier = along(axis, slice(1, None)), along(axis, slice(None, -1))
    if n == 1:
        return subtract(x[later], x[earlier])
    x = without_half(backend, x)
    for _ in range(n):
        x = subtract(x[later], x[earlier])
    return backend.cast(x, dtype)
