"""The median filter."""

import math
from collections.abc import Sequence
from itertools import product

from ... import _primitives as prims
from ..._args.literals import read_literal
from ..._call import Call, op
from ..._shapes import element_count
from ..._types import Array, ArrayLike, Axes, Shape
from .._known import as_nested_lists
from .._ufuncs import REAL
from ..rolling import rank_bracket
from .extension import (
    Image,
    as_image,
    as_size,
    check_window,
    extended,
    finished,
    for_each_axis,
    reaches,
)

_LONG_LINE = 32
_STEPS_TO_SELECT = 16  # the cost of a median for each neighbour, in multiply-adds


@op
def median_filter(
    call: Call,
    input: ArrayLike,
    size: int | Sequence[int] | None = None,
    footprint: ArrayLike | None = None,
    mode: str = "reflect",
    cval: ArrayLike = 0.0,
    origin: int | Sequence[int] = 0,
    *,
    axes: Axes | None = None,
) -> Array:
    """Take the median around each element, as `scipy.ndimage.median_filter` does.

    With an even number of neighbours, the greater of the two middle values is taken. A NaN among
    the neighbours gives NaN.

    Parameters
    ----------
    input : array_like
        A real image or other array, of any number of dimensions.
    size : int or sequence of int, optional
        The length of a box of neighbours, for all axes or for each. Give this or `footprint`.
    footprint : array_like, optional
        A mask that is true at the neighbours, with one dimension for each of `axes`. Under tracing
        and on Dask, pass it as a list.
    mode : str or sequence of str, default "reflect"
        What lies past the edges, for all axes or for each: "reflect", "mirror", "nearest", "wrap"
        or "constant", as `correlate_nd` describes.
    cval : scalar, default 0.0
        The value past the edges in mode "constant".
    origin : int or sequence of int, default 0
        The shift of the window, for all axes or for each. A positive one moves it towards lower
        indices.
    axes : int or sequence of int, optional
        The axes to filter. By default, all.

    Returns
    -------
    array
        The shape and dtype of `input`. Unlike in SciPy, bools and integers give float64.

    Raises
    ------
    TypeError
        If `input` or `cval` is complex, or both or neither of `size` and `footprint` are given.
    ValueError
        If `size` is below 1, `footprint` has no true element, either does not match `axes`, `mode`
        is unknown, or `origin` lies outside the window.
    numpy.exceptions.AxisError
        If an axis is out of range.
    MemoryError
        If the window is too large to compute.

    See Also
    --------
    xops.rolling_quantile : Takes a moving median or quantile along one axis, and skips NaN.
    xops.uniform_filter : Takes the mean instead.

    Examples
    --------
    >>> xops.median_filter([1, 9, 2, 3, 0], 3)
    array([1., 2., 3., 2., 0.])
    """
    image = as_image(call, input, mode, cval, axes, REAL)
    backend, xp, x = image.backend, image.backend.xp, image.values
    if (size is None) == (footprint is None):
        raise call.type_error("give either size or footprint")
    if footprint is None:
        sizes, flags = tuple(for_each_axis(call, "size", size, image.axes, as_size)), None
    else:
        sizes, flags = _as_footprint(call, image, footprint)
    pairs = dict(zip(image.axes, reaches(call, image, sizes, origin), strict=True))
    count = math.prod(sizes)
    if element_count(x) == 0 or count == 1:
        return finished(image, x)
    is_line = flags is None and count == max(sizes) >= _LONG_LINE
    cost = _STEPS_TO_SELECT * (1 if is_line else count if flags is None else sum(map(bool, flags)))
    name = "size" if flags is None else "footprint"
    check_window(call, name, image, dict(zip(image.axes, sizes, strict=True)), cost)
    padded = extended(image, x, pairs)

    if is_line:
        axis = image.axes[sizes.index(count)]
        upper = rank_bracket(backend, x, count, lambda n: n // 2, 0.0)
        lanes = prims.rolling_quantile(backend, xp.moveaxis(padded, axis, -1), count, count, upper)
        return finished(image, xp.moveaxis(lanes[..., count - 1 :], -1, axis))
    extents = tuple([sum(pairs.get(axis, (0, 0))) + 1 for axis in range(x.ndim)])
    if flags is None:
        return finished(image, prims.local_median(backend, padded, extents, None))
    steps = [math.prod(extents[axis + 1 :]) for axis in image.axes]
    taps = [
        sum([at * step for at, step in zip(place, steps, strict=True)])
        for n, place in enumerate(product(*map(range, sizes)))
        if flags[n]
    ]
    return finished(image, prims.local_median(backend, padded, extents, tuple(taps)))


def _as_footprint(call: Call, image: Image, footprint: ArrayLike) -> tuple[Shape, Sequence[bool]]:
    literal = read_literal(call, "footprint", as_nested_lists(call, "footprint", footprint))
    if literal is None:
        raise call.type_error("footprint must be an array of bools")
    if len(literal.shape) != len(image.axes):
        raise call.value_error(
            f"footprint must have {len(image.axes)} dimensions, got shape {literal.shape}"
        )
    if not any(literal.values):
        raise call.value_error("footprint must have a true element")
    return literal.shape, literal.values
