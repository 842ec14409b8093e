"""Axis arguments, made non-negative."""

from typing import Any

from numpy.exceptions import AxisError

from .._call import Call
from .scalars import as_integer, as_integers


def as_axis(call: Call, axis: Any, ndim: int, name: str = "axis") -> int:
    index: int = axis if type(axis) is int else as_integer(call, name, axis)
    if -ndim <= index < ndim:
        axes: list[int] = [*range(ndim)]
        return axes[index]  # a constant, even if a compiler made the index symbolic
    raise AxisError(index, ndim, call.name if name == "axis" else f"{call.name}: {name}")


def as_axes(call: Call, axes: Any, ndim: int, name: str = "axis") -> tuple[int, ...]:
    """Distinct axes in the order given, from one or a sequence of them. None means all."""
    if axes is None:
        return tuple(range(ndim))
    if type(axes) is int:
        return (as_axis(call, axes, ndim, name),)
    indices = tuple([as_axis(call, axis, ndim, name) for axis in as_integers(call, name, axes)])
    if len(set(indices)) < len(indices):
        raise call.value_error(f"{name} must not repeat an axis, got {axes} for {ndim} dimensions")
    return indices


def distinct_axes(call: Call, ndim: int, axis1: Any, axis2: Any) -> tuple[int, int]:
    first, second = as_axis(call, axis1, ndim, "axis1"), as_axis(call, axis2, ndim, "axis2")
    if first == second:
        raise call.value_error(f"axis1 and axis2 must be different axes, got {axis1} and {axis2}")
    return first, second
