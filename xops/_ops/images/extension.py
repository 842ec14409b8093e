"""What the filters share: reading per-axis arguments, and padding an image past its edges."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ... import _primitives as prims
from ..._args import (
    as_axes,
    as_choice,
    as_integer,
    check_holdable,
    check_kind,
    check_known_sizes,
    check_ndim,
    promoted,
    required,
)
from ..._args.arrays import convert
from ..._args.placement import locate
from ..._backends import Backend, backend_of
from ..._call import Call
from ..._primitives.ceilings import ARITHMETIC_STEPS
from ..._primitives.precision import without_half
from ..._types import Array, ArrayLike, Axes, DType
from .._ufuncs import cast_operand
from ..shape import borders

MODES = (
    *("reflect", "constant", "nearest", "mirror", "wrap"),
    *("grid-mirror", "grid-constant", "grid-wrap"),
)
_BORDERS: dict[str, borders.Border] = {
    "reflect": partial(borders.reflections, True, False),
    "grid-mirror": partial(borders.reflections, True, False),
    "mirror": partial(borders.reflections, False, False),
    "nearest": borders.edges,
    "wrap": borders.wraps,
    "grid-wrap": borders.wraps,
}


class Image(NamedTuple):
    backend: Backend
    values: Array
    """The input, in single or double precision."""
    dtype: DType
    """The dtype of the result."""
    axes: tuple[int, ...]
    modes: list[str]
    cval: Array


def as_image(
    call: Call, input: ArrayLike, mode: Any, cval: ArrayLike, axes: Axes | None, kinds: str
) -> Image:
    backend, (x,) = promoted(call, floating=True, **required(call, input=input))
    check_kind(call, "input", backend, x, kinds)
    check_known_sizes(call, *x.shape)
    axes, values = as_axes(call, axes, x.ndim, "axes"), without_half(backend, x)
    modes = for_each_axis(call, "mode", mode, axes, partial(as_choice, choices=MODES))
    fill = convert(call, "cval", cval, locate(call, {"input": x, "cval": cval}))
    check_ndim(call, "cval", fill, 0, 0)
    fill = cast_operand(call, "cval", backend, fill, values.dtype)
    return Image(backend, values, x.dtype, axes, modes, fill)


def for_each_axis(
    call: Call, name: str, value: Any, axes: Sequence[int], read: Callable[[Call, str, Any], Any]
) -> list[Any]:
    """A value for each axis, from an argument that holds one for all or one for each."""
    if backend_of(value) is not None and value.ndim == 1:
        check_known_sizes(call, *value.shape)
        value = [value[position] for position in range(value.shape[0])]
    if not isinstance(value, (tuple, list, range)):
        return [read(call, name, value)] * len(axes)
    if len(value) != len(axes):
        raise call.value_error(
            f"{name} must hold one value for each of {len(axes)} axes, got {len(value)}"
        )
    return [read(call, name, item) for item in value]


def as_size(call: Call, name: str, value: Any) -> int:
    if (size := as_integer(call, name, value)) < 1:
        raise call.value_error(f"{name} must be at least 1, got {size}")
    return size


def reaches(
    call: Call, image: Image, sizes: Sequence[int], origin: Any, sign: int = 1
) -> list[Any]:
    """How far a filter reaches back and ahead on each axis. A convolution has `sign` -1."""
    pairs = []
    origins = for_each_axis(call, "origin", origin, image.axes, as_integer)
    for size, shift in zip(sizes, origins, strict=True):
        if not 0 <= (back := size // 2 + shift) < size:
            raise call.value_error(
                f"origin must lie from {-(size // 2)} to {(size - 1) // 2} for a filter of size "
                f"{size}, got {shift}"
            )
        pairs.append((back, size - 1 - back)[::sign])
    return pairs


def check_window(call: Call, name: str, image: Image, sizes: dict[int, int], cost: int) -> None:
    """Raise MemoryError if a window would take too much memory or time.

    `sizes` maps axes to the window's lengths, and `cost` is the steps of arithmetic per element.
    """
    shape = [length or 1 for length in image.backend.chunk_shape(image.values)]
    check_holdable(call, name, [n + sizes.get(axis, 1) - 1 for axis, n in enumerate(shape)])
    if (steps := math.prod(shape) * cost) > ARITHMETIC_STEPS:
        raise MemoryError(f"{call.name}: {name} asks for {steps} steps of arithmetic")


def extended(image: Image, x: Array, pairs: dict[int, borders.Pair]) -> Array:
    """`x` padded by the image's modes. `pairs` maps axes to the widths before and after."""
    widths = [pairs.get(axis, (0, 0)) for axis in range(x.ndim)]
    cval = image.backend.cast(image.cval, x.dtype)

    def around(x: Array, axis: int) -> borders.Sides:
        border = _BORDERS.get(image.modes[image.axes.index(axis)])
        return (cval, cval) if border is None else border(image.backend, x, axis, widths[axis])

    return prims.surround(image.backend, x, widths, around, cval)


def finished(image: Image, result: Array) -> Array:
    """A new array in the result's dtype."""
    return image.backend.xp.astype(result, image.dtype, copy=result is image.values)
