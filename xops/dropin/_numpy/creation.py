"""Functions that make new arrays, copies and casts.

A new array goes to the current scope's place, unless `device` or `like` names another. Memory order
is only recorded, in the buffer's strides, and the backend lays the data out as it likes.
"""

import math
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from itertools import islice
from typing import Any

import numpy as np

from ..._backends import backend_of
from ..._types import Device, Shape
from .._storage.array import Scalar, Value, fresh, layout, ndarray, read, view
from .._storage.hosting import Function, call_on_host
from .._storage.layout import dense_strides, memory_order
from .._storage.miniature import is_in_c_order
from .._storage.scope import HOST, NUMERIC, NotNumeric, Place, Unsupported, current, place_of_native
from .._storage.values import (
    SEQUENCES,
    arrays_in,
    as_value,
    borrowed,
    copied,
    native,
    on_host,
    place_for,
)
from .elementwise import promoting_as
from .views import as_scalar, broadcast_to, is_contiguous, plain

_FLOAT = np.dtype(float)


def numeric(dtype: Any) -> np.dtype[Any]:
    """Convert any spelling of a dtype, or a backend's dtype, to NumPy's. It must be numeric."""
    try:
        found: np.dtype[Any] = np.dtype(dtype)
    except TypeError:
        found = np.dtype(str(dtype).rpartition(".")[2])
    if found not in NUMERIC:
        raise NotNumeric(f"xops does not support the dtype {found}")
    return found


@contextmanager
def placed(device: Device = None, like: Any = None) -> Iterator[None]:
    """Enter a scope in which new arrays go where the arguments `device` and `like` say."""
    scope = current()
    if like is not None:
        scope = replace(scope, place=place_for([as_value(like)]), is_chosen=True)
    if device is not None:
        scope = replace(scope, place=scope.on_device(device), is_chosen=True)
    with scope.entered():
        yield


def _placing(function: Function) -> Function:
    """Add the parameters `device` and `like` to a function that makes an array."""

    def call(*args: Any, device: Device = None, like: Any = None, **options: Any) -> Any:
        if device is None and like is None:
            return function(*args, **options)
        with placed(device, like):
            return moved(function(*args, **options), current().place)

    call.__name__ = function.__name__
    return call


def moved(x: Any, place: Place) -> Any:
    """`x` if it is already at `place`, and otherwise a copy there."""
    source = x._place
    if source is place:
        return x
    values = native(x, place) if source is HOST else read(x)
    return fresh(place, place.xp.asarray(values, device=place.device, copy=True))


def _strides(shape: Shape, order: str | None, like: Value | None = None) -> Shape | None:
    """The strides that `order` gives a new array, or None for C order.

    The orders "A" and "K" follow the array `like`.
    """
    order = (order or "K").upper()
    if order not in ("C", "F", "A", "K"):
        raise ValueError(f"order must be one of 'C', 'F', 'A', or 'K' (got {order!r})")
    if like is not None and order in "AK" and like.ndim == len(shape) > 1:
        if order == "K" and not is_in_c_order(like) and not is_contiguous(like, "C"):
            return dense_strides(shape, memory_order(layout(like).strides))
        order = "F" if _is_only_fortran(like) else "C"
    elif like is not None and order == "A":
        order = "F" if _is_only_fortran(like) else "C"
    return dense_strides(shape, tuple(range(len(shape)))[::-1]) if order == "F" else None


def _is_only_fortran(x: Value) -> bool:
    return is_contiguous(x, "F") and not is_contiguous(x, "C")


def _copy(x: Value, dtype: np.dtype[Any] | None, order: str | None) -> ndarray:
    place = place_for([x])
    strides = None if order == "K" and is_in_c_order(x) else _strides(x.shape, order, x)
    return fresh(place, copied(x, place, dtype), strides)


def _is_as_asked(x: Value, dtype: np.dtype[Any] | None, order: str | None) -> bool:
    """Whether `x` already has this dtype and order, and so needs no copy."""
    place = x._place
    if dtype is not None and dtype != x.dtype and place.dtype(dtype) != place.dtype(x.dtype):
        return False
    return order not in ("C", "F") or is_contiguous(x, order)


def array(
    object: Any,
    dtype: Any = None,
    *,
    copy: bool | None = True,
    order: str | None = "K",
    subok: bool = False,
    ndmin: int = 0,
) -> Any:
    dtype = None if dtype is None else numeric(dtype)
    if isinstance(copy, Enum):  # array-api-compat passes NumPy's private `_CopyMode`
        copy = {"ALWAYS": True, "NEVER": False}.get(copy.name)
    is_array = isinstance(object, Value) or backend_of(object) is not None
    if not is_array and not isinstance(object, SEQUENCES) and hasattr(object, "__array_ufunc__"):
        object = np.asarray(object)  # such as a pandas column
    elif not isinstance(object, Value) and isinstance(object, np.ndarray) and not subok:
        object = np.asarray(object)
    x = as_value(object, dtype)
    is_new = isinstance(object, SEQUENCES)
    if isinstance(x, Scalar) or (copy and not is_new) or not _is_as_asked(x, dtype, order):
        x, is_new = _copy(x, dtype, order or "K"), True
    if copy is False and is_new:
        raise ValueError("Unable to avoid copy while creating an array as requested.")
    return view(x, layout(x)[(*(None,) * (ndmin - x.ndim), ...)]) if ndmin > x.ndim else x


def asarray(
    a: Any, dtype: Any = None, order: str | None = None, *, copy: bool | None = None
) -> Any:
    if (
        type(a) is ndarray
        and order is None
        and copy in (None, False)
        and (dtype is None or a.dtype == dtype)
    ):
        return a
    return array(a, dtype, copy=copy, order=order)


def asanyarray(
    a: Any, dtype: Any = None, order: str | None = None, *, copy: bool | None = None
) -> Any:
    return array(a, dtype, copy=copy, order=order, subok=True)


def ascontiguousarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=None, order="C", ndmin=1)


def asfortranarray(a: Any, dtype: Any = None) -> Any:
    return array(a, dtype, copy=None, order="F", ndmin=1)


def astype(
    x: Any,
    dtype: Any,
    order: str = "K",
    casting: Any = "unsafe",
    subok: bool = True,
    copy: bool = True,
) -> Any:
    x, dtype = as_value(x), numeric(dtype)
    if casting != "unsafe":
        np.empty(0, x.dtype).astype(dtype, casting=casting)
        if casting == "same_value":
            raise Unsupported('xops does not support casting="same_value"')
    if isinstance(x, Scalar):
        return as_scalar(_copy(x, dtype, order))
    return x if not copy and _is_as_asked(x, dtype, order) else _copy(x, dtype, order)


def _as_shape(shape: Any) -> Shape:
    shape = plain(shape)
    sizes = tuple(map(operator.index, shape if np.iterable(shape) else [shape]))
    if any(size < 0 for size in sizes):
        raise ValueError("negative dimensions are not allowed")
    return sizes


def _filled(place: Place, shape: Shape, value: Value, dtype: Any, strides: Shape | None) -> ndarray:
    source = value._place
    if source is HOST and not value.ndim:
        number = native(value, HOST, dtype).item()
        data = place.xp.full(shape, number, dtype=place.dtype(dtype), device=place.device)
        return fresh(place, data, strides)
    place = place if source is HOST else source
    return fresh(place, copied(broadcast_to(value, shape), place, dtype), strides)


def full(shape: Any, fill_value: Any, dtype: Any = None, order: str = "C") -> Any:
    shape, dtype = _as_shape(shape), None if dtype is None else numeric(dtype)
    value = as_value(fill_value, dtype if type(fill_value) is int else None)
    place = current().home(math.prod(shape))
    return _filled(place, shape, value, dtype or value.dtype, _strides(shape, order))


def full_like(
    a: Any,
    fill_value: Any,
    dtype: Any = None,
    order: str = "K",
    subok: bool = True,
    shape: Any = None,
) -> Any:
    x = as_value(a)
    shape = x.shape if shape is None else _as_shape(shape)
    dtype = x.dtype if dtype is None else numeric(dtype)
    value = as_value(fill_value, dtype if type(fill_value) is int else None)
    return _filled(place_for([x]), shape, value, dtype, _strides(shape, order, x))


def _constant(name: str, value: int) -> dict[str, Function]:
    """Make a pair of functions such as `zeros` and `zeros_like`."""

    def new(shape: Any, dtype: Any = None, order: str = "C") -> Any:
        return full(shape, value, _FLOAT if dtype is None else dtype, order)

    def like(a: Any, *args: Any, **options: Any) -> Any:
        return full_like(a, value, *args, **options)

    return {name: new, f"{name}_like": like}


def eye(N: Any, M: Any = None, k: Any = 0, dtype: Any = float, order: str = "C") -> Any:
    shape = _as_shape([N, N if M is None else M])
    place, dtype = current().home(shape[0] * shape[1]), numeric(dtype or float)
    data = place.xp.eye(
        shape[0], shape[1], operator.index(k), place.dtype(dtype), device=place.device
    )
    return fresh(place, data, _strides(shape, order))


def identity(n: Any, dtype: Any = None) -> Any:
    return eye(n, dtype=dtype)


def arange(start: Any = None, stop: Any = None, step: Any = None, dtype: Any = None) -> Any:
    start, stop = (0, start) if stop is None else (0 if start is None else start, stop)
    if stop is None:
        raise TypeError("arange() requires stop to be specified.")
    ends = [as_value(x) for x in (start, stop, 1 if step is None else step)]
    natural = np.result_type(np.intp, *[x.dtype for x in ends])
    dtype = natural if dtype is None else numeric(dtype)
    if natural.kind in "iu" and dtype.kind in "iu" and dtype.itemsize < natural.itemsize:
        # NumPy wraps around on overflow. So does a cast, whereas the op would raise.
        return astype(arange(start, stop, step), dtype)
    if natural.kind == "c" or (natural.kind == "f" and dtype.kind != "f" and _has_float(ends)):
        raise Unsupported("its arguments are complex, or are floats while its dtype is not")
    first, last, stride = (_number(x) for x in ends)
    place = current().home((last - first) / stride)
    values = fresh(
        place, place.xp.arange(first, last, stride, place.dtype(dtype), device=place.device)
    )
    if all(x._place is HOST or x.dtype.kind != "f" for x in ends):
        return values
    count: Any = arange(values.size)
    # Compute the values from the start and the step, so that those get gradients.
    return astype(count * ends[2] + ends[0], dtype)


def _has_float(values: list[Value]) -> bool:
    return any(x.dtype.kind == "f" for x in values)


def _number(x: Value) -> Any:
    return on_host(x, "the length of a range", detach=True).item()


def from_dlpack(x: Any, /, *, copy: bool | None = None) -> Any:
    is_known = isinstance(x, Value) or place_of_native(x) is not None
    return asarray(x if is_known else borrowed(np.from_dlpack(x)), copy=copy)


def fromiter(iter: Any, dtype: Any, count: int = -1) -> Any:
    items = list(islice(iter, count if count >= 0 else None))
    if not arrays_in(items) or len(items) < count:
        return call_on_host(np.fromiter, (items, dtype, count), {})
    return array(items, dtype)


def result_type(*arrays_and_dtypes: Any) -> np.dtype[Any]:
    return np.result_type(*map(_as_promoted, arrays_and_dtypes))


def can_cast(from_: Any, to: Any, casting: Any = "safe") -> bool:
    return np.can_cast(_as_promoted(from_), to, casting)


def _as_promoted(x: Any) -> Any:
    """What to give NumPy's promotion rules in place of `x`."""
    if not isinstance(x, Value):
        return x
    return 0.0 if promoting_as(x) is float else x.dtype


_NEW = (arange, array, asanyarray, asarray, ascontiguousarray, asfortranarray, astype, eye)
_NEW_TOO = (from_dlpack, fromiter, full, full_like, identity)
_CONSTANTS = {**_constant("zeros", 0), **_constant("ones", 1), **_constant("empty", 0)}

FUNCTIONS: dict[str, Function] = {
    **{f.__name__: _placing(f) for f in (*_NEW, *_NEW_TOO)},
    **{name: _placing(f) for name, f in _CONSTANTS.items()},
    "can_cast": can_cast,
    "result_type": result_type,
}
