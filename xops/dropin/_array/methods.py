"""The methods and attributes of arrays and scalars.

Most methods call the function of the same name in `_numpy/`. Those that are not defined here fall
back to NumPy's own, on the host.
"""

import inspect
import operator
from functools import update_wrapper
from typing import Any

import numpy as np

from ..._types import Array, Device
from .._numpy import creation, indexing, looping, views
from .._numpy.table import by_name
from .._storage.array import Scalar, Value, layout, members_of, ndarray, refuse_subclass, view
from .._storage.hosting import Function, call_on_host
from .._storage.refusal import refusal
from .._storage.scope import HOST, Unsupported, current, resolved
from .._storage.values import carries_gradient, native, on_host
from .._storage.writing import assign
from .operators import IN_PLACE_OPERATORS, OPERATORS

_FLAGS = {
    "C": "c_contiguous",
    "F": "f_contiguous",
    "O": "owndata",
    "W": "writeable",
    "A": "aligned",
}
_LIKE_THE_FUNCTION = """
    all any argmax argmin argpartition argsort cumprod cumsum diagonal dot max mean min
    nonzero prod put ravel repeat round searchsorted squeeze std sum swapaxes take trace var
"""


def _method(name: str) -> Function:
    """Make a method from the function of this name."""
    function = by_name()[name]
    return update_wrapper(
        lambda x, /, *xs, **options: function(x, *xs, **options), function, ["__name__"], ()
    )


def _one_or_many(sizes: tuple[Any, ...]) -> Any:
    """Read arguments given either as ``f(2, 3)`` or as ``f((2, 3))``. None if there are none."""
    return sizes[0] if len(sizes) == 1 else sizes or None


def _set_imag(x: Value, values: Any) -> None:
    if x.dtype.kind != "c":
        raise TypeError("array does not have imaginary part to set")
    assign(views.imag(x), values)


def _home(x: Value) -> Any:
    """The place of `x`, or the current place if `x` is still on the host."""
    return current().place if x._place is HOST else x._place


class _Flags:
    """The object that ``x.flags`` gives."""

    def __init__(self, x: Value) -> None:
        self._x, self.owndata = x, x._base is None
        self.aligned, self.writebackifcopy = True, False
        self.c_contiguous = self.contiguous = views.is_contiguous(x, "C")
        self.f_contiguous = self.fortran = views.is_contiguous(x, "F")
        self.fnc = self.f_contiguous and not self.c_contiguous
        self.forc = self.f_contiguous or self.c_contiguous
        self.behaved, self.carray = self.writeable, self.writeable and self.c_contiguous
        self.farray = self.writeable and self.fnc

    @property
    def writeable(self) -> bool:
        return self._x._is_writeable and not isinstance(self._x, Scalar)

    @writeable.setter
    def writeable(self, value: bool) -> None:
        self._x._is_writeable = bool(value)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, _FLAGS.get(key, key.lower()))

    def __setitem__(self, key: str, value: bool) -> None:
        setattr(self, _FLAGS.get(key, key.lower()), value)

    def __eq__(self, other: Any) -> bool:
        return all(self[key] == getattr(other, name, None) for key, name in _FLAGS.items())

    def __repr__(self) -> str:
        return "".join(f"  {name.upper()} : {self[key]}\n" for key, name in _FLAGS.items())


@members_of(Value)
class _OfBoth(Value):
    """The members of both arrays and scalars."""

    __slots__ = ()

    @property
    def native(self) -> Array:
        """The backend's own array. It is a copy only if the backend cannot express the view."""
        return native(self, _home(self))

    @property
    def device(self) -> Device:
        return _home(self).device

    def to_device(self, device: Device, /, *, stream: Any = None) -> Any:
        return creation.moved(self, resolved(_home(self).backend, device))

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def strides(self) -> tuple[int, ...]:
        size = self.dtype.itemsize * (2 if isinstance(self._lens, str) else 1)
        return tuple(step * size for step in layout(self).strides)

    @property
    def base(self) -> Any:
        return self._base

    flags = property(_Flags)
    T = property(_method("transpose"))
    mT = property(_method("matrix_transpose"))
    real = property(views.real, lambda x, values: assign(views.real(x), values))
    imag = property(views.imag, _set_imag)
    flat = property(indexing.flatiter, lambda x, values: operator.setitem(x.flat, ..., values))
    __getitem__ = indexing.getitem

    def astype(self, dtype: Any, *args: Any, **options: Any) -> Any:
        try:
            return creation.astype(self, dtype, *args, **options)
        except Unsupported:
            kind = np.generic if isinstance(self, Scalar) else np.ndarray
        return call_on_host(kind.astype, [self, dtype, *args], options, "if untracked")

    def choose(self, *choices: Any, out: Any = None, mode: str = "raise") -> Any:
        return by_name()["choose"](self, _one_or_many(choices), out, mode)

    def clip(self, min: Any = None, max: Any = None, out: Any = None, **options: Any) -> Any:
        return by_name()["clip"](self, min, max, out, **options)

    def compress(self, condition: Any, *args: Any, **options: Any) -> Any:
        return by_name()["compress"](condition, self, *args, **options)

    def conjugate(self) -> Any:
        return by_name()["conjugate"](self) if self.dtype.kind == "c" else self

    conj = conjugate

    def copy(self, order: str = "C") -> Any:
        return self if isinstance(self, Scalar) else creation.array(self, order=order)

    def flatten(self, order: str = "C") -> Any:
        flat = views.ravel(self, order)
        return views.c_copy(flat) if flat._buffer is self._buffer else flat

    def item(self, *index: Any) -> Any:
        x = (
            self
            if not index
            else self.flat[index[0]]
            if _is_flat(index)
            else self[_one_or_many(index)]
        )
        if x.size != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return (
            looping.as_python(x.reshape(())[()])
            if _stays_an_array(x)
            else on_host(x, "item()").item()
        )

    def reshape(self, *shape: Any, **options: Any) -> Any:
        return views.reshape(self, shape[0] if len(shape) == 1 else shape, **options)

    def setflags(self, write: bool | None = None, align: Any = None, uic: Any = None) -> None:
        self._is_writeable = self._is_writeable if write is None else bool(write)

    def tobytes(self, order: str = "C") -> bytes:
        return on_host(views.ravel(self, order), "tobytes()").tobytes()

    def tolist(self) -> Any:
        if not _stays_an_array(self):
            return on_host(self, "tolist()").tolist()
        return [row.tolist() for row in self] if self.ndim else self.item()  # type: ignore[attr-defined]

    def transpose(self, *axes: Any) -> Any:
        return by_name()["transpose"](self, _one_or_many(axes))

    def view(self, dtype: Any = None, type: Any = None) -> Any:
        if inspect.isclass(dtype) and issubclass(dtype, np.ndarray):
            dtype, type = None, dtype
        x, own = views.as_array(self), self.dtype
        dtype = own if dtype is None else np.dtype(dtype)
        if type not in (None, ndarray, np.ndarray):
            refuse_subclass(type)
        y: Any
        if dtype == own:
            y = view(x, x._layout)
        elif dtype.itemsize == own.itemsize and dtype.kind in "iu" and own.kind in "biu":
            y = views.through(x, dtype)
        else:
            reason = "it reinterprets the bytes of one dtype as another"
            y = call_on_host(np.ndarray.view, (x, dtype), {}, reason=reason)
            if x._place is not HOST:
                y.setflags(write=False)  # this views a copy, so a write would be lost
        return y[()] if isinstance(self, Scalar) else y

    def __getattr__(self, name: str) -> Any:
        """Run any other member, such as `tofile` or `is_integer`, on the host."""
        kind: Any = self.__class__
        if name.startswith("_") or not hasattr(kind, name):
            raise AttributeError(f"'numpy.{kind.__name__}' object has no attribute {name!r}")
        member = getattr(kind, name)
        if not callable(member):
            access: Any = "if allowed" if kind is np.ndarray else "if untracked"
            return call_on_host(member.__get__, [self], {}, access)
        return lambda *args, **options: call_on_host(member, (self, *args), options, "if untracked")


def _stays_an_array(x: Value) -> bool:
    """Whether `item` and `tolist` should give weak scalars, to keep a gradient in ported code."""
    return x.dtype.kind == "f" and current().is_ported and carries_gradient(x)


def _is_flat(index: tuple[Any, ...]) -> bool:
    return len(index) == 1 and not isinstance(index[0], tuple)


@members_of(ndarray)
class _OfArrays(Value):
    """The members that only arrays have."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]
    __iter__ = indexing.rows
    __setitem__ = indexing.setitem

    def __new__(cls, shape: Any, dtype: Any = float, *args: Any, **options: Any) -> Any:
        if args or set(options) - {"order"}:
            return call_on_host(np.ndarray, (shape, dtype, *args), options)
        return by_name()["empty"](shape, dtype, **options)

    def __len__(self) -> int:
        return len(layout(self))

    def __delitem__(self, key: Any) -> None:
        raise ValueError("cannot delete array elements")

    def __contains__(self, value: Any) -> bool:
        return bool(by_name()["any"](self == value))

    def _set_shape(self, shape: Any) -> None:
        try:
            self._layout = views.reshape(self, shape, copy=False)._layout
        except ValueError:
            views.reshape(self, shape)
            raise AttributeError("Incompatible shape for in-place modification.") from None

    shape = property(Value.shape.fget, _set_shape)  # type: ignore[attr-defined]

    def fill(self, value: Any) -> None:
        assign(self, value)

    def partition(self, *args: Any, **options: Any) -> None:
        assign(self, by_name()["partition"](self, *args, **options))

    def sort(self, axis: int = -1, *args: Any, **options: Any) -> None:
        assign(self, by_name()["sort"](self, operator.index(axis), *args, **options))

    def resize(self, *shape: Any, refcheck: bool = True) -> None:
        resized = by_name()["zeros"](_one_or_many(shape), self.dtype)
        if not views.is_contiguous(self, "C") or not self._buffer.reclaim(self):
            raise refusal("this array cannot be resized in place", "use numpy.resize or reshape")
        if resized.size == self.size:
            return _OfArrays._set_shape(self, resized.shape)
        if self._base is not None:
            raise ValueError("cannot resize this array: it does not own its data")
        kept = min(self.size, resized.size)
        resized.flat[:kept] = views.ravel(self)[:kept]
        self._buffer, self._layout = resized._buffer, None
        return None


members_of(Value)(OPERATORS | {name: _method(name) for name in _LIKE_THE_FUNCTION.split()})
members_of(ndarray)(IN_PLACE_OPERATORS)
