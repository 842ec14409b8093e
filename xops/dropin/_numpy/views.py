"""NumPy's functions that return views.

Most run NumPy's own function on the array's layout, and wrap the resulting layout over the same
buffer. That touches no data, and gives NumPy's own argument checks and errors.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib import stride_tricks

from .._storage.array import Scalar, Value, Weak, fresh, layout, ndarray, over, view
from .._storage.buffer import Buffer
from .._storage.hosting import Function
from .._storage.layout import Layout, is_dense, memory_order
from .._storage.scope import Unsupported
from .._storage.values import as_value, copied, mapped, on_host, place_for


def as_array(x: Any) -> ndarray:
    """Like `as_value`, but a scalar becomes an array of its own."""
    value = as_value(x)
    if type(value) is ndarray:
        return value
    place = place_for([value])
    return fresh(place, copied(value, place))


def as_scalar(x: Value) -> Scalar:
    """Copy the current value of a 0-d array into a scalar."""
    place = x._place
    return over(Scalar, Buffer(place, copied(x, place)))


def plain(options: Any) -> Any:
    """Replace the wrappers among sizes or axes with their values on the host."""

    return mapped(_known, options)


def _known(x: Any) -> Any:
    return on_host(x, "a size or an axis")[()] if isinstance(x, Value) else x


def _viewing(function: Function, parameter: str = "a") -> Function:
    """Make a function that runs NumPy's `function` on the layout of its first argument.

    `parameter` is the name of that argument, for calls that pass it by keyword.
    """

    def call(*args: Any, **options: Any) -> Any:
        given = args[0] if args else options.pop(parameter)
        x = as_array(given)
        source = layout(x)
        rest, options = plain((args[1:], options))
        result = function(source, *rest, **options)
        if isinstance(result, (list, tuple)):
            return type(result)([_part(x, part) for part in result])
        if (
            function in _KEEP_SCALARS
            and isinstance(given, (np.generic, Scalar))
            and not result.ndim
        ):
            return as_scalar(x)
        return x if result is source else _part(x, result)

    return call


def _part(x: ndarray, part: Any) -> Value:
    return view(x, part) if isinstance(part, np.ndarray) else as_scalar(x)


def _each(function: Function) -> Function:
    """Like `_viewing`, for a function such as `atleast_1d` that takes any number of arrays."""
    one = _viewing(function)
    return lambda *arys: one(arys[0]) if len(arys) == 1 else tuple(map(one, arys))


def c_copy(x: Value) -> ndarray:
    """A copy in C order."""
    place = place_for([x])
    return fresh(place, copied(x, place))


def is_contiguous(x: Value, order: str) -> bool:
    full = layout(x)
    axes = tuple(range(full.ndim))
    return is_dense(full.shape, full.strides, axes if order == "C" else axes[::-1])


def _is_fortran(x: Value, order: str | None) -> bool:
    order = (order or "C").upper()
    return order == "F" or (order == "A" and is_contiguous(x, "F") and not is_contiguous(x, "C"))


def _transposed(x: Value) -> ndarray:
    return view(x, layout(x).T)


def reshape(
    a: Any,
    /,
    shape: Any = None,
    order: str = "C",
    *,
    copy: bool | None = None,
    newshape: Any = None,
) -> Any:
    x = a if type(a) is ndarray else as_array(a)
    shape = plain(shape if newshape is None else newshape)  # its name before NumPy 2.1
    if order != "C" and _is_fortran(x, order):
        return _transposed(reshape(_transposed(x), np.atleast_1d(shape)[::-1], copy=copy))
    x = c_copy(x) if copy else x
    try:
        result = _reshaped(layout(x), shape)
    except ValueError:
        if copy is False or is_contiguous(x, "C"):
            raise
        x = c_copy(x)
        result = _reshaped(layout(x), shape)
    return as_scalar(x) if not result.ndim and isinstance(a, Scalar) else view(x, result)


def _reshaped(source: Layout, shape: Any) -> Layout:
    return source.reshape(shape, copy=False)


def ravel(a: Any, order: str = "C") -> Any:
    x = as_array(a)
    if order in ("K", "k"):
        x = view(x, layout(x).transpose(memory_order(layout(x).strides)))
    elif _is_fortran(x, order):
        x = _transposed(x)
    return reshape(x if is_contiguous(x, "C") else c_copy(x), -1)


def broadcast_arrays(*args: Any, subok: bool = False) -> tuple[Any, ...]:
    arrays = [as_array(x) for x in args]
    shape = np.broadcast_shapes(*[x.shape for x in arrays])
    stretched = [x if x.shape == shape else broadcast_to(x, shape) for x in arrays]
    for x, y in zip(arrays, stretched, strict=True):
        y._is_writeable = x._is_writeable
    return tuple(stretched)


def unstack(x: Any, /, *, axis: int = 0) -> tuple[Any, ...]:
    return tuple(moveaxis(x, axis, 0))


def as_strided(
    x: Any, shape: Any = None, strides: Any = None, subok: bool = False, writeable: bool = True
) -> ndarray:
    x, (shape, strides) = as_array(x), plain((shape, strides))
    if strides is not None:
        size = x._place.numpy_dtypes[x._buffer.data.dtype].itemsize
        if any(step % size for step in strides):
            raise Unsupported("the strides are not multiples of the item size")
        strides = [operator.index(step) // size for step in strides]
    return view(x, stride_tricks.as_strided(layout(x), shape, strides, writeable=writeable))


def through(x: Value, lens: Any) -> ndarray:
    """A view of `x` through a lens."""
    y = view(x, x._layout)
    y._lens = lens
    return y


def _component(name: str) -> Callable[[Any], Any]:
    """Make `real` or `imag`."""

    def component(val: Any) -> Any:
        if not isinstance(val, Value) and isinstance(val, (int, float, complex, np.generic)):
            return getattr(val, name)
        x = as_value(val)
        if x.dtype.kind == "c":
            return as_scalar(through(x, name)) if isinstance(x, Scalar) else through(x, name)
        if name == "real":
            return x
        if type(x) is Weak:
            return 0.0
        place = x._place
        zeros = fresh(
            place,
            place.xp.zeros_like(copied(x, place)),
            x._buffer.strides if x._layout is None else None,
        )
        zeros._is_writeable = False
        return as_scalar(zeros) if isinstance(x, Scalar) else zeros

    return component


def as_view_by_einsum(subscripts: Any, operand: Any) -> ndarray | None:
    """The view that a call such as ``einsum("ii->i", x)`` gives, or None if it must sum."""
    x = as_array(operand)
    try:
        return view(x, np.einsum(subscripts, layout(x))[...]) if x.ndim else None
    except TypeError:  # the subscripts need a sum, which a layout cannot compute
        return None


_KEEP_SCALARS = (np.squeeze, np.transpose)
broadcast_to = _viewing(np.broadcast_to, "array")
moveaxis = _viewing(np.moveaxis)
real, imag = _component("real"), _component("imag")

FUNCTIONS: dict[str, Function] = {
    **{
        name: _viewing(operator.attrgetter(name)(np), parameter)
        for parameter, names in {
            "a": "diagonal expand_dims rollaxis squeeze swapaxes transpose",
            "m": "flip fliplr flipud rot90",
            "ary": "array_split dsplit hsplit split vsplit",
            "x": "matrix_transpose linalg.diagonal linalg.matrix_transpose "
            "lib.stride_tricks.sliding_window_view",
        }.items()
        for name in names.split()
    },
    **{f.__name__: _each(f) for f in (np.atleast_1d, np.atleast_2d, np.atleast_3d)},
    **{f.__name__: f for f in (broadcast_arrays, ravel, reshape, unstack)},
    "broadcast_to": broadcast_to,
    "moveaxis": moveaxis,
    "real": real,
    "imag": imag,
    "lib.stride_tricks.as_strided": as_strided,
}
