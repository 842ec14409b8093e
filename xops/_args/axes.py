"""Axis arguments, made non-negative."""

from typing import Any

from numpy.exceptions import AxisError

from .._call import Call
from .scalars import as_integer, as_integers


def as_axis(call: Call, axis: Any, ndim: int, name: str = "axis") -> int:
    index = axis if type(axis) is int else as_integer(call, name, axis)
    if -ndim <= index < ndim:
        return index % ndim
    raise AxisError(index, ndim, call.name if name == "axis" else f"{call.name}: {name}")


def as_axes(call: Call, axes: Any, ndim: int, name: str = "axis") -> tuple[int, ...]:
    """Distinct axes in the order given, from one or a sequence of them. None means all."""
    if type(axes) is int:
        return (as_axis(call, axes, ndim, name),)
    if axes is None:
        return tuple(range(ndim))
    indices: tuple[int, ...] = ()
    for axis in axes if type(axes) in (tuple, list) else as_integers(call, name, axes):
        index = axis if type(axis) is int and 0 <= axis < ndim else as_axis(call, axis, ndim, name)
        if index in indices:
            raise call.value_error(
                f"{name} must not repeat an axis, got {axes} for {ndim} dimensions"
            )
        indices += (index,)
    return indices


def distinct_axes(call: Call, ndim: int, axis1: Any, axis2: Any) -> tuple[int, int]:
    if type(axis1) is type(axis2) is int and 0 <= axis1 < axis2 < ndim:
        return axis1, axis2
    first, second = as_axis(call, axis1, ndim, "axis1"), as_axis(call, axis2, ndim, "axis2")
    if first == second:
        raise call.value_error(f"axis1 and axis2 must be different axes, got {axis1} and {axis2}")
    return first, second
