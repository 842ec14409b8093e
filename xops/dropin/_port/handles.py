"""Handles: the proxies that a caller holds in place of ported instances and classes.

Each method call and attribute access on a handle is a ported call on the real object. A handle
keeps no copy of the object's state, so a write through it is a write to the object.
"""

import copy
from collections.abc import Callable
from functools import cache, partial, wraps
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

from .._storage.scope import HOST, Place, callee
from . import hooks, members
from .touching import Handle, target_of, touch

_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow matmul and or xor lshift rshift"
_SPECIAL = """
    abs aenter aexit aiter anext array bool bytes complex contains delitem dir enter eq exit float
    format ge getitem gt hash index instancecheck int invert iter le len lt ne neg next pos repr
    reversed round str subclasscheck
"""
_METHODS = [
    *[f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")],
    *[f"__{name}__" for name in _SPECIAL.split()],
]
_READ_FROM_THE_TYPE = ("__array_priority__", "__array_ufunc__", "__dataclass_fields__")
_OWN = frozenset({"__reduce_ex__", "__mro_entries__", "__copy__", "__deepcopy__"})
"""The attributes that a handle answers itself, instead of reading them from its object."""

_handles: WeakValueDictionary[tuple[int, int], Any] = WeakValueDictionary()


def handle(x: Any, port: Any, place: Place = HOST) -> Any:
    """The handle on `x` for this port, which stays the same while the caller holds it.

    It remembers the last place other than the host, for later calls that are given no arrays.
    """
    if (made := existing(x, port)) is None:
        kind: Any = type(x)
        made = _handles[id(x), id(port)] = object.__new__(_type_for(kind))
        for name, value in (("_xops_target", x), ("_xops_port", port), ("_xops_place", HOST)):
            object.__setattr__(made, name, value)
    if place is not HOST:
        object.__setattr__(made, "_xops_place", place)
    return made


def existing(x: Any, port: Any) -> Any:
    return _handles.get((id(x), id(port)))


def port_of(x: Handle) -> Any:
    return object.__getattribute__(x, "_xops_port")


def place_of(x: Handle) -> Place:
    return object.__getattribute__(x, "_xops_place")  # type: ignore[no-any-return]


class _Handle(Handle):
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        x = target_of(self)
        if name == "__class__":
            return x.__class__
        if name in _OWN:
            return object.__getattribute__(self, name)
        if name.startswith("__") and name != "__dict__" and issubclass(type(x), (type, ModuleType)):
            return getattr(x, name)
        return port_of(self).read(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        port_of(self).call(members.set_attribute, (self, name, value), {}, self)

    def __delattr__(self, name: str) -> None:
        delattr(target_of(self), name)

    def __copy__(self) -> Any:
        return port_of(self).call(copy.copy, (self,), {}, self)

    def __deepcopy__(self, memo: Any) -> Any:
        return port_of(self).call(lambda x: callee(copy.deepcopy)(x, memo), (self,), {}, self)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return port_of(self).recipe(target_of(self))

    def __mro_entries__(self, bases: Any) -> tuple[type, ...]:
        """Let a handle on a class serve as a base class.

        The subclass inherits from the original class, and from a mixin before it that runs the
        inherited methods and properties as ported calls.
        """
        cls, port = target_of(self), port_of(self)

        def entering(f: Any) -> Any:
            return f and wraps(f)(lambda *args, **options: port.call(f, args, options))

        inherited: dict[str, Any] = {"__slots__": (), "__module__": cls.__module__}
        for name in dir(cls):
            found = members.member(cls, name)
            if type(found) is FunctionType and "attr" not in name:
                inherited[name] = entering(found)
            elif type(found) is property:
                inherited[name] = property(*map(entering, (found.fget, found.fset, found.fdel)))
        # The mixin is a plain class, so no metaclass or `__init_subclass__` registers it.
        return type.__new__(type, cls.__name__, (), inherited), cls


def _forwarding(name: str) -> Callable[..., Any]:
    """Make a special method that runs the object's own as a ported call."""

    def method(self: Handle, /, *args: Any) -> Any:
        return port_of(self).call(partial(_special, name), (self, *args), {}, self)

    return method


def _special(name: str, x: Any, /, *args: Any) -> Any:
    return hooks.item(x, *args) if name == "__getitem__" else members.special(x, name, *args)


def _call(self: Handle, /, *args: Any, **options: Any) -> Any:
    return port_of(self).call(target_of(self), args, options, self)


def _set_item(self: Handle, key: Any, value: Any) -> None:
    port_of(self).call(hooks.set_item, (self, key, value), {}, self)


def _compare_class(self: Handle, other: Any) -> bool:
    return target_of(self) is touch(other)


@cache
def _type_for(kind: type) -> Any:
    """The class of handles on instances of `kind`.

    It has only the special methods that `kind` has, since code tests for them, as with `callable`.
    """
    own: dict[str, Any] = {"__slots__": ()}
    for name in _METHODS:
        if (found := members.member(kind, name)) is not members.MISSING:
            own[name] = found and _forwarding(name)
    for name, method in (("__call__", _call), ("__setitem__", _set_item)):
        if members.member(kind, name) is not members.MISSING:
            own[name] = method
    own |= {name: getattr(kind, name) for name in _READ_FROM_THE_TYPE if hasattr(kind, name)}
    if callable(own.get("__array_ufunc__")):
        own["__array_ufunc__"] = lambda self, *args, **options: self.__array_ufunc__(
            *args, **options
        )
    if issubclass(kind, type):
        own["__eq__"], own["__getitem__"] = _compare_class, lambda self, _: self
    return type(kind.__name__, (_Handle,), own)
