"""`pad` and its arguments. What each mode puts in the borders is in `borders`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ... import _primitives as prims
from ..._args import (
    Place,
    as_array,
    as_arrays,
    as_axis,
    as_choice,
    as_count,
    check_allocatable,
    check_holdable,
    check_known_sizes,
)
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from .._known import as_nested_lists
from ..updates._operands import as_values
from . import borders
from .borders import Border, Pair
from .lines import map_lines

_OPTION_OF_MODE = {
    "constant": "constant_values",
    "edge": None,
    "empty": None,
    "linear_ramp": "end_values",
    "maximum": "stat_length",
    "mean": "stat_length",
    "median": "stat_length",
    "minimum": "stat_length",
    "reflect": "reflect_type",
    "symmetric": "reflect_type",
    "wrap": None,
}


@op
def pad(
    call: Call,
    /,
    array: ArrayLike,
    pad_width: Any,
    mode: str | Callable[..., Any] = "constant",
    **kwargs: Any,
) -> Array:
    """Pad an array, by adding elements at both ends of each axis.

    Axes are padded in order, so the corners are computed from the borders of earlier axes.

    Parameters
    ----------
    array : array_like
        The array to pad.
    pad_width : int, pair, sequence of pairs, or dict
        How many elements go ``(before, after)`` on each axis, from the first axis on (PyTorch
        starts from the last). A single number or pair applies to every axis. A dict maps axes to
        widths.
    mode : str or callable, default "constant"
        What fills the borders:

        - "constant": `constant_values`.
        - "empty": zeros, where NumPy leaves the borders uninitialised.
        - "edge": the nearest element.
        - "linear_ramp": a straight line from `end_values` to the nearest element, rounded down for
          integers.
        - "maximum", "minimum", "mean", "median": that statistic of the nearest `stat_length`
          elements, rounded half to even for integers.
        - "reflect", "symmetric": a mirror image. Only "symmetric" repeats the edge element.
        - "wrap": the elements at the other end, as in circular padding.
        - A function, called as ``mode(line, (before, after), axis, kwargs)`` on a copy of each 1-d
          slice of the zero-padded array. It changes the line in place, or returns a new one.
    **kwargs
        The option of the chosen mode. Each of the first three is a number, a pair, or a pair for
        each axis, like `pad_width`.

        - `constant_values`: the fill for "constant", cast to the dtype of `array`. By default 0.
        - `end_values`: the outermost values for "linear_ramp". By default 0.
        - `stat_length`: how many elements a statistic covers. By default the whole axis.
        - `reflect_type`: "even" (the default) or "odd". An odd image is also mirrored in value,
          about the edge element.

    Returns
    -------
    array
        A new array in the dtype of `array`, with each axis longer by its two widths.

    Raises
    ------
    TypeError
        If `array` is not numeric, a width is not an integer, or complex values would pad a real
        array.
    ValueError
        If a width is negative, the widths or an option have the wrong shape, the mode or an option
        is unknown, a Python int does not fit the dtype, or the mode needs elements of an empty
        axis.
    numpy.exceptions.AxisError
        If a key of `pad_width` is out of range.

    See Also
    --------
    xops.trim_zeros : Removes borders of zeros.
    xops.insert : Adds elements at any position.

    Notes
    -----
    The statistics and ramps of integers are exact, where NumPy computes them in float64. An odd
    reflection that is wider than the array extends each end separately, so its rounding can differ
    from NumPy's.

    Examples
    --------
    >>> xops.pad([1, 2, 3], (1, 2), constant_values=(8, 9))
    array([8, 1, 2, 3, 9, 9])
    >>> xops.pad([1, 2, 3], 3, "reflect")
    array([2, 3, 2, 1, 2, 3, 2, 1, 2])
    """
    backend, x = as_array(call, "array", array)
    widths = _as_widths(call, pad_width, x.ndim)
    check_known_sizes(call, *(x.shape if any(map(sum, widths)) else ()))
    shape = tuple([length + sum(pair) for length, pair in zip(x.shape, widths, strict=True)])
    check_allocatable(call, "pad_width", shape)
    check_holdable(call, "pad_width", [max([0, *[sum(pair) for pair in widths]])])
    if callable(mode):
        x = _padded(backend, x, widths, borders.zeros)
        return x if 0 in shape else _filled_by(call, backend, x, widths, mode, kwargs)

    option = _OPTION_OF_MODE[as_choice(call, "mode", mode, _OPTION_OF_MODE)]
    for name in kwargs:
        if name != option:
            raise call.value_error(f"{name} is not an option of mode {mode!r}")
    setting = kwargs.get(option) if option else None
    if option in ("constant_values", "end_values") and type(setting) not in PYTHON_TYPES:
        backend, (x, _) = as_arrays(call, **{"array": array, option: setting})
    border, values = _as_border(call, backend, x, mode, setting)
    if 0 in x.shape and mode not in ("constant", "empty"):
        for axis, length in enumerate(x.shape):
            if length == 0 and shape[axis]:
                raise call.value_error(f"mode {mode!r} cannot extend axis {axis}, which is empty")
        border = borders.zeros
    return _padded(backend, x, widths, border, *values)


def _padded(
    backend: Backend, x: Array, widths: list[Pair], border: Border, *values: Array
) -> Array:
    """Pad `x` with what `border` gives. `values` are the arrays besides `x` that it reads."""

    def around(x: Array, axis: int) -> tuple[Array, Array]:
        return border(backend, x, axis, widths[axis])

    if not any(sum(pair) for pair in widths):
        return backend.xp.asarray(x, copy=True)
    return prims.surround(backend, x, widths, around, *values)


def _filled_by(
    call: Call,
    backend: Backend,
    x: Array,
    widths: list[Pair],
    function: Callable[..., Any],
    options: dict[str, Any],
) -> Array:
    def filled(axis: int, line: Array) -> Array:
        line = backend.xp.asarray(line, copy=True)
        result = function(line, widths[axis], axis, options)
        if result is None:
            return line
        _, (_, result) = as_arrays(call, **{"array": line, "the result of mode": result})
        result = _cast_like(call, "the result of mode", backend, result, line)
        if result.shape != line.shape:
            raise call.value_error(
                f"mode must return None or a line of shape {tuple(line.shape)}, "
                f"got shape {tuple(result.shape)}"
            )
        return result

    for axis in range(x.ndim):
        x = map_lines(call, backend, partial(filled, axis), x, axis)
    return x


def _as_border(
    call: Call, backend: Backend, x: Array, mode: str, setting: Any
) -> tuple[Border, list[Array]]:
    """The mode's function with its option bound, and any arrays in that option."""
    if mode == "empty" or (mode == "constant" and setting is None):
        return borders.zeros, []
    if mode == "constant":
        values = _cast_like(call, "constant_values", backend, setting, x)
        values = _in_pairs(call, "constant_values", backend, values, x.ndim)
        return partial(borders.constants, values), [values]
    if mode == "linear_ramp":
        values = _as_ramp_ends(call, backend, x, 0 if setting is None else setting)
        values = _in_pairs(call, "end_values", backend, values, x.ndim)
        return partial(borders.ramps, values), [values]
    if mode in ("reflect", "symmetric"):
        parity = "even" if setting is None else setting
        is_odd = as_choice(call, "reflect_type", parity, ("even", "odd")) == "odd"
        return partial(borders.reflections, mode == "symmetric", is_odd), []
    if mode in ("edge", "wrap"):
        return borders.edges if mode == "edge" else borders.wraps, []
    return partial(borders.statistics, mode, _as_stat_lengths(call, backend, x, mode, setting)), []


def _cast_like(call: Call, name: str, backend: Backend, values: ArrayLike, x: Array) -> Array:
    return as_values(call, name, Place(backend, backend.device(x)), values, x, "set")


def _as_ramp_ends(call: Call, backend: Backend, x: Array, end_values: ArrayLike) -> Array:
    """Cast `end_values` to the dtype of `x` if both are integers, or else to the widest float."""
    _, (_, ends) = as_arrays(call, array=x, end_values=end_values)
    own, given = backend.traits[x.dtype], backend.traits[ends.dtype]
    if (own.is_integer and not given.is_inexact) or (given.kind == "c" and own.kind != "c"):
        return _cast_like(call, "end_values", backend, end_values, x)
    return widest(backend, ends)


def _as_stat_lengths(
    call: Call, backend: Backend, x: Array, mode: str, stat_length: Any
) -> list[Pair]:
    if stat_length is None:
        return [(length, length) for length in x.shape]

    def as_length(value: Any) -> int:
        is_real = isinstance(value, float) and value % 1 >= 0
        length = as_count(call, "stat_length", round(value) if is_real else value)
        can_be_nan = mode in ("mean", "median") and backend.traits[x.dtype].is_inexact
        if length == 0 and not can_be_nan:
            raise call.value_error(f"stat_length must be positive to give a {mode} here, got 0")
        return length

    return _as_pairs(call, "stat_length", stat_length, x.ndim, as_length)


def _as_widths(call: Call, pad_width: Any, ndim: int) -> list[Pair]:
    as_width = partial(as_count, call, "pad_width")
    if not isinstance(pad_width, dict):
        return _as_pairs(call, "pad_width", pad_width, ndim, as_width)
    widths = [(0, 0)] * ndim
    for axis, width in pad_width.items():
        (pair,) = _as_pairs(call, "pad_width", width, 1, as_width)
        widths[as_axis(call, axis, ndim, "pad_width")] = pair
    return widths


def _as_pairs(
    call: Call, name: str, value: Any, ndim: int, as_number: Callable[[Any], int]
) -> list[Pair]:
    """Broadcast nested lengths to one (before, after) for each axis."""
    rows = as_nested_lists(call, name, value)
    if not isinstance(rows, list):
        rows = [rows]
    if not any(isinstance(row, list) for row in rows):
        rows = [rows] if rows or ndim else []
    are_pairs = all(isinstance(row, list) and len(row) in (1, 2) for row in rows)
    if not are_pairs or (len(rows) != 1 and len(rows) != ndim):
        raise _not_pairs(call, name, ndim, describe(value))
    pairs = [(as_number(row[0]), as_number(row[-1])) for row in rows]
    return pairs * ndim if len(pairs) == 1 else pairs


def _in_pairs(call: Call, name: str, backend: Backend, values: Array, ndim: int) -> Array:
    check_known_sizes(call, *values.shape)
    rows, columns = (1, 1, *values.shape)[-2:]
    if values.ndim > 2 or rows not in (1, ndim) or columns not in (1, 2):
        raise _not_pairs(call, name, ndim, f"shape {tuple(values.shape)}")
    return backend.xp.broadcast_to(values, (ndim, 2))


def _not_pairs(call: Call, name: str, ndim: int, received: str) -> ValueError:
    return call.value_error(
        f"{name} must be a number, a pair, or a pair for each of {ndim} axes, got {received}"
    )
