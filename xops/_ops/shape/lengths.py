"""Ops that make an array longer or shorter."""

import math
from collections.abc import Sequence

from ... import _primitives as prims
from ..._args import as_array, as_axes, as_choice, as_shape, check_allocatable, check_known_sizes
from ..._backends import Backend
from ..._call import Call, op
from ..._shapes import along, extent
from ..._types import Array, ArrayLike, Axes


@op
def resize(call: Call, a: ArrayLike, new_shape: int | Sequence[int]) -> Array:
    """Repeat or truncate the elements of an array to fill a new shape.

    Parameters
    ----------
    a : array_like
        The elements, which are read in row-major order and start again when they run out. An empty
        `a` gives zeros.
    new_shape : int or sequence of int
        The shape of the result.

    Returns
    -------
    array
        A new array of shape `new_shape`, in the dtype of `a`.

    Raises
    ------
    TypeError
        If `a` is not numeric, or `new_shape` is not of integers.
    ValueError
        If `new_shape` has a negative length.

    See Also
    --------
    xops.pad : Extends each axis at its ends.
    xops.numpy.tile : Repeats the whole array along each axis.

    Examples
    --------
    >>> xops.resize([1, 2, 3], (2, 4))
    array([[1, 2, 3, 1],
           [2, 3, 1, 2]])
    """
    backend, a = as_array(call, "a", a)
    xp = backend.xp
    shape = as_shape(call, "new_shape", new_shape)
    check_allocatable(call, "new_shape", shape)
    count = math.prod(shape)
    period = min(count, math.prod(a.shape))
    if period == 0:
        return xp.zeros(shape, dtype=a.dtype, device=backend.device(a))
    repeated = xp.tile(xp.reshape(a, (-1,))[:period], (-(-count // period),))
    return xp.reshape(repeated[:count], shape)


@op
def trim_zeros(call: Call, filt: ArrayLike, trim: str = "fb", axis: Axes | None = None) -> Array:
    """Strip the leading and trailing zeros, or the slices at the ends that are all zero.

    The shape of the result depends on values, so this waits for a GPU and cannot be traced.

    Parameters
    ----------
    filt : array_like
        The array to trim.
    trim : {"fb", "f", "b"}, default "fb"
        Which ends to trim: "f" is the front, and "b" the back.
    axis : int or sequence of int, optional
        The axes to trim. By default it is all of them, which crops to the bounding box of the
        non-zero elements.

    Returns
    -------
    array
        A view of `filt`, with the same dtype and number of axes. A list gives an array too, where
        NumPy gives a list.

    Raises
    ------
    TypeError
        If `filt` is not numeric, or is traced.
    ValueError
        If `trim` is unknown.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.pad : Adds zeros at the ends.
    xops.flatnonzero : Finds the positions of all the non-zero elements.

    Examples
    --------
    >>> xops.trim_zeros([0, 0, 1, 0, 2, 0])
    array([1, 0, 2])
    """
    backend, filt = as_array(call, "filt", filt)
    trim = trim.lower() if isinstance(trim, str) else trim
    ends = as_choice(call, "trim", trim, ("fb", "bf", "f", "b"))
    axes = as_axes(call, axis, filt.ndim)
    is_nonzero = backend.xp.not_equal(filt, backend.scalar(False, filt.dtype, backend.device(filt)))
    for each in axes:
        filt = _trimmed(call, backend, filt, is_nonzero, each, ends)
    return filt


def _trimmed(call: Call, backend: Backend, x: Array, mask: Array, axis: int, ends: str) -> Array:
    """`x` without the slices at these ends of an axis in which `mask` is all false."""
    check_known_sizes(call, mask.shape[axis])
    xp, length = backend.xp, extent(mask, axis)
    if length == 0:
        return x
    if length is None:
        raise call.type_error("the length of filt must be known, but it is lazy")
    others = tuple([other for other in range(mask.ndim) if other != axis])
    occupied = xp.any(mask, axis=others) if others else mask
    flags = backend.cast(occupied, xp.int8)
    first, skipped = xp.argmax(flags), xp.argmax(xp.flip(flags))
    front = first if "f" in ends else xp.zeros_like(first)
    back = xp.where(xp.any(occupied), length - (skipped if "b" in ends else 0 * skipped), front)

    def error() -> Exception:
        return call.type_error(
            "the shape of the result depends on the values of filt, which is traced or lazy"
        )

    start, stop = backend.size_from(front, error), backend.size_from(back, error)
    if start is not None and stop is not None:
        return x[along(axis, slice(start, stop))]
    positions = xp.arange(length, device=backend.device(x))
    kept = prims.compact(backend, positions, (positions >= front) & (positions < back))
    return xp.take(x, kept, axis=axis)
