"""Differences of neighbouring elements along an axis."""

from ... import _primitives as prims
from ..._args import as_axis, as_count, check_ndim, promoted
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import promote_traits
from ..._primitives.differences import difference, loses_digits
from ..._shapes import along, extent
from ..._types import Array, ArrayLike, DType


@op
def diff(
    call: Call,
    x: ArrayLike,
    /,
    n: int = 1,
    axis: int = -1,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """Take the differences of neighbouring elements along an axis, `n` times over.

    One pass gives ``x[i + 1] - x[i]``, the discrete or finite difference.

    Parameters
    ----------
    x : array_like
        Values in one or more dimensions.
    n : int, default 1
        The number of passes. Each shortens the axis by one, until it is empty.
    axis : int, default -1
        The axis along which to subtract.
    prepend, append : array_like, optional
        Values to join to `x` first; unlike in NumPy, also when `n` is 0. A scalar stands for one
        slice, and an array must match `x` on every other axis.

    Returns
    -------
    array
        The shape of the joined input, shorter by `n` along `axis`, in the promoted dtype. Integers
        wrap round, and bools tell whether neighbours differ. When `n` is 0 or nothing is left, it
        may be `x` or a view of it.

    Raises
    ------
    ValueError
        If `x` is 0-d, `n` is negative, or `prepend` or `append` has the wrong shape or is a Python
        int that does not fit the dtype.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.gradient : Estimates derivatives, and keeps the shape.
    xops.ediff1d : Flattens the input, and joins values to the result.
    xops.numpy.cumulative_sum : Undoes a difference.

    Examples
    --------
    >>> xops.diff([1, 4, 9, 16], prepend=0)
    array([1, 3, 5, 7])
    """
    backend, (x, prepend, append) = promoted(call, x=x, prepend=prepend, append=append)
    check_ndim(call, "x", x, 1)
    n, axis = as_count(call, "n", n), as_axis(call, axis, x.ndim)
    if prepend is not None or append is not None:
        before = _slices_to_join(call, "prepend", backend, prepend, x, axis)
        after = _slices_to_join(call, "append", backend, append, x, axis)
        x = backend.xp.concat([*before, x, *after], axis=axis)
    return prims.neighbour_differences(backend, x, n, axis)


def gaps(backend: Backend, points: Array, axis: int, dtype: DType) -> Array:
    """The steps between coordinates along an axis, in a floating dtype.

    Integers are subtracted first: as floats, neighbouring timestamps would coincide.
    """
    traits = promote_traits(backend.traits[points.dtype], backend.traits[dtype])
    wide = backend.dtype(traits.name, backend.device(points))
    if not loses_digits(backend, points, wide) or extent(points, axis) == 0:
        return backend.cast(
            prims.neighbour_differences(backend, backend.cast(points, wide), 1, axis), dtype
        )
    later, earlier = points[along(axis, slice(1, None))], points[along(axis, slice(-1))]
    return backend.cast(difference(backend, later, earlier, wide), dtype)


def _slices_to_join(
    call: Call, name: str, backend: Backend, end: Array | None, x: Array, axis: int
) -> list[Array]:
    if end is None:
        return []
    if end.ndim == 0:
        return [backend.xp.broadcast_to(end, (*x.shape[:axis], 1, *x.shape[axis + 1 :]))]
    if end.ndim == x.ndim:
        pairs = [(extent(end, other), extent(x, other)) for other in range(x.ndim) if other != axis]
        if all(a is None or b is None or a == b for a, b in pairs):
            return [end]
    raise call.value_error(
        f"{name} must be a scalar or match the shape of x, {tuple(x.shape)}, on every axis but "
        f"{axis}; got shape {tuple(end.shape)}"
    )
