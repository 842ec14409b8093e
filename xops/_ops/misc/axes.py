"""Views with more axes."""

import math
from collections.abc import Sequence

from ..._args import as_array, as_axis, as_count, check_known_sizes
from ..._args.placement import MAX_DIMENSIONS
from ..._args.scalars import as_integers
from ..._call import Call, op
from ..._types import Array, ArrayLike
from .._lifting import with_leading_axes


@op
def atleast_nd(call: Call, x: ArrayLike, /, ndim: int) -> Array:
    """View an array with at least `ndim` axes, by putting axes of length 1 in front.

    Examples
    --------
    >>> xops.atleast_nd([1, 2], ndim=3)
    array([[[1, 2]]])
    """
    x, ndim = as_array(call, "x", x)[1], as_count(call, "ndim", ndim)
    if ndim > MAX_DIMENSIONS:
        raise call.value_error(f"ndim must be at most {MAX_DIMENSIONS}, got {ndim}")
    return with_leading_axes(x, ndim)


@op
def unflatten(call: Call, x: ArrayLike, /, axis: int, shape: int | Sequence[int]) -> Array:
    """View one axis as several, with the lengths in `shape`. One of those may be -1.

    Examples
    --------
    >>> xops.unflatten(np.ones((5, 12)), -1, (3, -1)).shape
    (5, 3, 4)
    """
    backend, x = as_array(call, "x", x)
    whole = x.shape
    axis = as_axis(call, axis, len(whole))
    check_known_sizes(call, whole[axis])
    lengths = as_integers(call, "shape", shape)
    count = math.prod(lengths)
    if count < 0 and -1 in lengths:
        free = lengths.index(-1)
        lengths = (*lengths[:free], whole[axis] // -count, *lengths[free + 1 :])
        count = math.prod(lengths)
    if not lengths or count != whole[axis] or min(lengths) < 0:
        raise call.value_error(
            f"axis {axis} of length {whole[axis]} cannot be split into shape {shape}"
        )
    return backend.xp.reshape(x, (*whole[:axis], *lengths, *whole[axis + 1 :]))
