"""Ops that make an array longer or shorter."""

import math
from collections.abc import Sequence

from ..._args import as_array, as_axes, as_choice, as_shape, check_allocatable
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes


@op
def resize(call: Call, a: ArrayLike, new_shape: int | Sequence[int]) -> Array:
    """Fill a new array with the elements of `a` in order, starting again when they run out.

    An empty `a` gives zeros.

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
    """Cut off the slices at the ends that hold only zeros. The result is a view.

    Its shape depends on values, so this waits for a GPU and cannot be traced.

    Parameters
    ----------
    filt : array_like
    trim : {"fb", "f", "b"}
        Whether to cut at the front, at the back or at both.
    axis : int or sequence of ints, optional
        By default all the axes, which leaves the bounding box of the non-zero elements.

    Examples
    --------
    >>> xops.trim_zeros([0, 0, 1, 0, 2, 0])
    array([1, 0, 2])
    """
    backend, filt = as_array(call, "filt", filt)
    trim = trim.lower() if isinstance(trim, str) else trim
    ends = as_choice(call, "trim", trim, ("fb", "bf", "f", "b"))
    axes = as_axes(call, axis, filt.ndim)
    if not axes:
        return filt
    is_nonzero = backend.cast(backend.detach(filt), backend.xp.bool)
    key = [slice(None)] * filt.ndim
    for each in axes:
        start, stop = _occupied_span(call, backend, is_nonzero, each)
        key[each] = slice(start if "f" in ends else 0, stop if "b" in ends or not stop else None)
    return filt[tuple(key)]


def _occupied_span(call: Call, backend: Backend, mask: Array, axis: int) -> tuple[int, int]:
    """The least range along an axis outside which `mask` is false; (0, 0) if it all is."""
    xp = backend.xp
    if 0 in mask.shape:
        return 0, 0
    others = tuple([other for other in range(mask.ndim) if other != axis])
    occupied = backend.cast(xp.any(mask, axis=others) if others else mask, xp.int8)
    front, back = xp.argmax(occupied), xp.argmax(xp.flip(occupied))
    start, skipped, is_occupied = backend.concrete(
        xp.stack([front, back, backend.cast(xp.max(occupied), front.dtype)]),
        lambda: call.type_error(
            "the shape of the result depends on the values of filt, which is traced or lazy"
        ),
    )
    return (start, mask.shape[axis] - skipped) if is_occupied else (0, 0)
