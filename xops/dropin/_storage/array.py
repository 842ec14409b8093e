"""The wrapper classes, and the basic functions that create and read wrappers.

The classes hold only state here, and `dropin/_array/` adds their methods. Each reports the type
that it imitates as its `__class__`, so that `isinstance(x, np.ndarray)` holds in ported code. Use
`type(x)` to tell a wrapper from NumPy's own array.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

from ..._types import Array, Shape
from .buffer import Buffer
from .layout import Layout, layout_of
from .refusal import refusal
from .scope import Place

T = TypeVar("T")
V = TypeVar("V", bound="Value")

_OF_THE_HOLDER = ("__module__", "__doc__", "__slots__", "__qualname__", "__firstlineno__")


class Value:
    """The base class of wrappers, both arrays and scalars."""

    __slots__ = ("__weakref__", "_base", "_buffer", "_is_writeable", "_layout", "_lens")

    __xops_wrapper__ = True

    _buffer: Buffer
    _layout: Layout | None
    """The elements that a view covers, or None for the whole buffer."""
    _lens: Any
    """None, or how a view reads each element: as "real", "imag" or another integer dtype."""
    _is_writeable: bool
    _base: ndarray | None

    @property
    def _place(self) -> Place:
        return self._buffer.place

    @property
    def dtype(self) -> np.dtype[Any]:
        buffer, lens = self._buffer, self._lens
        dtype = buffer.place.numpy_dtypes[buffer.data.dtype]
        if lens is None:
            return dtype
        return lens if isinstance(lens, np.dtype) else np.finfo(dtype).dtype

    @property
    def shape(self) -> Shape:
        return self._buffer.shape if self._layout is None else self._layout.shape

    @property
    def ndim(self) -> int:
        return int(self._buffer.data.ndim if self._layout is None else self._layout.ndim)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class _TakesNumPysToo(type):
    """A metaclass that makes `isinstance` and `issubclass` accept NumPy's own arrays too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, np.ndarray)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return subclass is cls or issubclass(subclass, np.ndarray)


class ndarray(Value, metaclass=_TakesNumPysToo):
    """NumPy's array, held by any backend. `native` is the backend's own array."""

    __slots__ = ()
    __module__ = __name__.rsplit(".", 2)[0]

    def __class_getitem__(cls, item: Any) -> Any:
        return np.ndarray.__class_getitem__(item)

    def __init_subclass__(cls) -> None:
        refuse_subclass(cls)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return np.ndarray


class Scalar(Value):
    """A wrapper that imitates one of NumPy's scalars. Unlike a 0-d array, it is immutable."""

    __slots__ = ()
    __iter__ = None  # or Python would iterate by indexing

    def __getattribute__(self, name: str) -> Any:
        if name == "__iter__":  # code tells scalars from sequences by `hasattr(x, "__iter__")`
            raise AttributeError(name)
        return object.__getattribute__(self, name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self.dtype.type


class Weak(Scalar):
    """A Python float that can carry a gradient. It takes the precision of the arrays beside it."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return float


def refuse_subclass(cls: type) -> NoReturn:
    problem = f"{cls.__name__} is a subclass of ndarray, which cannot live on another backend"
    raise refusal(problem, "hold the array in an attribute, or call the original module")


def members_of(kind: type) -> Callable[[T], T]:
    """Return a decorator that copies members onto `kind`, from a class or from a dict."""

    def add(members: T) -> T:
        for name, member in (members if isinstance(members, dict) else vars(members)).items():
            if name not in _OF_THE_HOLDER:
                setattr(kind, name, member)
        return members

    return add


def over(kind: type[V], buffer: Buffer) -> V:
    """Make a wrapper of class `kind` that covers the whole of a buffer."""
    x = object.__new__(kind)
    x._buffer, x._is_writeable = buffer, True
    x._layout = x._lens = x._base = None
    return x


def fresh(place: Place, data: Array, strides: Shape | None = None) -> ndarray:
    """Wrap a backend's array, whose memory nothing else may hold, in a new buffer."""
    return over(ndarray, Buffer(place, _as_array(data), strides))


def fresh_or_scalar(place: Place, data: Array, strides: Shape | None = None) -> Value:
    """Like `fresh`, but a 0-d array becomes a scalar, as most of NumPy's results do."""
    if data.ndim:
        return over(ndarray, Buffer(place, data, strides))
    return over(Scalar, Buffer(place, _as_array(data)))


def view(x: Value, layout: Layout | None) -> ndarray:
    """Make an array that shares the buffer of `x`, with the given layout."""
    y = over(ndarray, x._buffer)
    y._layout, y._lens = layout, x._lens
    y._is_writeable = x._is_writeable and (layout is None or layout.flags.writeable)
    y._base = x._base if x._base is not None else x if type(x) is ndarray else None
    return y


def owner(x: Value) -> Value:
    """The array that `x` is a view of, or `x` itself if it is not a view."""
    return x if x._base is None else x._base


def layout(x: Value) -> Layout:
    """The layout of `x`, built on demand if `x` covers its whole buffer."""
    return layout_of(x._buffer.shape, x._buffer.strides) if x._layout is None else x._layout


def read(x: Value) -> Array:
    """The values of `x` as a backend's array, which may share memory with the buffer."""
    values, lens = x._buffer.read(x._layout), x._lens
    if lens is None:
        return values
    place = x._place
    if isinstance(lens, np.dtype):
        return place.xp.astype(values, place.dtype(lens))
    return getattr(place.xp, lens)(values)


def _as_array(data: Array) -> Array:
    return np.asarray(data) if isinstance(data, np.generic) else data
