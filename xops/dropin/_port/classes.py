"""Copies of classes, and twins: instances of a copy that share their state with an original's."""

from __future__ import annotations

import abc
import enum
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partialmethod
from types import FunctionType, MemberDescriptorType
from typing import Any, NamedTuple

import numpy as np

from ..._backends.registry import LIBRARIES
from .._storage.array import refuse_subclass
from .._storage.scope import HOST, Place, current
from .._storage.values import PLAIN
from .shared import Crossing

_REBUILT = frozenset(
    {"__dict__", "__weakref__", "__slots__", "__slotnames__", "__abstractmethods__", "_abc_impl"}
)
_NOT_NUMPY_CODE = tuple(f"{library}." for library in LIBRARIES if library != "numpy")
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8


class Ways(NamedTuple):
    """What a class's copy needs of its translator."""

    shared: Crossing
    as_method: Callable[[Any], Any]
    """A function's copy, which takes and gives a backend's arrays if it is called from outside."""
    adopt: Callable[[Any], Any]
    """An attribute that may have been set from outside, for ported code."""
    reveal: Callable[[Any, Place], Any]
    """An attribute for a reader outside."""


@dataclass
class Record:
    place: Place = HOST
    original: Any = None
    crossing: Crossing | None = None


_records: dict[int, Record] = {}


def record_of(instance: Any) -> Record:
    if id(instance) not in _records:
        weakref.finalize(instance, _records.pop, id(instance), None)
    return _records.setdefault(id(instance), Record())


def original_of(instance: Any) -> Any:
    record = _records.get(id(instance))
    return record and record.original


class Ported:
    """The root of every copy. It converts attributes as they cross."""

    _xops_ways: Ways

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if type(value) in PLAIN or name == "__class__":
            return value
        record, ways = _records.get(id(self)), type(self)._xops_ways
        if record is not None and record.crossing is not None and _is_stored(self, name):
            return record.crossing.inward(value) if current().is_ported else value
        if current().is_ported:
            return ways.adopt(value)
        return value if name == "__dict__" else ways.reveal(value, record.place if record else HOST)

    def __setattr__(self, name: str, value: Any) -> None:
        record = _records.get(id(self))
        is_computed = isinstance(getattr(type(self), name, None), property)
        if record is not None and record.crossing is not None and not is_computed:
            value = record.crossing.outward(value)
        super().__setattr__(name, value)


def _is_stored(instance: Any, name: str) -> bool:
    return name == "__dict__" or name in object.__getattribute__(instance, "__dict__")


class PortedType(type):
    """The metaclass of every copy. Its class variables are the original's."""

    def __setattr__(cls, name: str, value: Any) -> None:
        original = vars(cls).get("_xops_original")
        if original is None or name.startswith(("__", "_abc_")):
            return super().__setattr__(name, value)
        crossing = cls._xops_ways.shared  # type: ignore[attr-defined]
        setattr(original, name, crossing.outward(value))
        return super().__setattr__(name, _Live(original, name, crossing))

    def __instancecheck__(cls, instance: object) -> bool:
        original = vars(cls).get("_xops_original")
        return super().__instancecheck__(instance) or bool(
            original and isinstance(instance, original)
        )


class _Live:
    """A class variable, read from the original each time."""

    def __init__(self, owner: type, name: str, crossing: Crossing) -> None:
        self.owner, self.name, self.crossing = owner, name, crossing

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        value = getattr(self.owner, self.name)
        return self.crossing.inward(value) if current().is_ported else value


class _Slot:
    """A copy has no slots, but a twin must read and write those of its original."""

    def __init__(self, slot: MemberDescriptorType) -> None:
        self.slot = slot

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        record = _records.get(id(instance))
        if record is not None and record.crossing is not None:
            value = self.slot.__get__(record.original)
            return record.crossing.inward(value) if current().is_ported else value
        try:
            return object.__getattribute__(instance, "__dict__")[self.slot.__name__]
        except KeyError:
            raise AttributeError(self.slot.__name__) from None

    def __set__(self, instance: Any, value: Any) -> None:
        if (original := original_of(instance)) is not None:
            return self.slot.__set__(original, value)
        object.__getattribute__(instance, "__dict__")[self.slot.__name__] = value
        return None


class _Cached(cached_property[Any]):
    """A twin's cache is its original's, where a backend's arrays do not belong."""

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is not None and original_of(instance) is not None:
            return self.func(instance)
        return super().__get__(instance, owner)


class _RefusedType(type):
    """A subclass of ndarray, which code may ask about but not use."""

    original: type

    def __call__(cls, *args: Any, **options: Any) -> Any:
        refuse_subclass(cls.original)

    def __getattr__(cls, name: str) -> Any:
        refuse_subclass(cls.original)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.original)


@cache
def _metaclass(own: type) -> type:
    return PortedType if own is type else type(own.__name__, (PortedType, own), {})


def is_copyable(cls: type) -> bool:
    """Errors, enums and tuples keep their identity. A compiled class, or a model of a backend's,
    has no NumPy code to copy.
    """
    return (
        cls.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        and not issubclass(cls, (BaseException, enum.Enum, tuple, type, int, str, bytes))
        and not vars(cls).get("_is_protocol")
        and not any(base.__module__.startswith(_NOT_NUMPY_CODE) for base in cls.__mro__)
        and any(
            isinstance(_code_of(x), FunctionType)
            for base in cls.__mro__
            for x in vars(base).values()
        )
    )


def _code_of(member: Any) -> Any:
    return member.fget if isinstance(member, property) else getattr(member, "__func__", member)


def empty_copy(cls: type, bases: tuple[type, ...], ways: Ways) -> type:
    """A copy with no members yet, made without the hooks that would register it anywhere."""
    if issubclass(cls, np.ndarray):
        return _RefusedType(cls.__name__, (), {"original": cls})
    if not any(issubclass(base, Ported) for base in bases):
        bases = (Ported, *[base for base in bases if base is not object])
    own = {name: vars(cls)[name] for name in ("__module__", "__orig_bases__") if name in vars(cls)}
    members = {**own, "__qualname__": cls.__qualname__, "_xops_original": cls, "_xops_ways": ways}
    metaclasses = [type(base) for base in bases if isinstance(base, PortedType)]
    own_metaclass: Any = type(cls)
    metaclass = _metaclass(own_metaclass)
    if not all(issubclass(metaclass, other) for other in metaclasses):
        metaclass = type(metaclass.__name__, (metaclass, *dict.fromkeys(metaclasses)), {})
    root = abc.ABCMeta if isinstance(cls, abc.ABCMeta) else type
    made: type = root.__new__(metaclass, cls.__name__, bases, members)
    return made


def fill(made: type, cls: type, ways: Ways) -> None:
    if isinstance(made, _RefusedType):
        return
    for name, member in list(vars(cls).items()):
        if name not in _REBUILT:
            type.__setattr__(made, name, _member(cls, name, member, ways))
    if isinstance(cls, abc.ABCMeta):
        type.__setattr__(made, "__abstractmethods__", cls.__abstractmethods__)


def _member(cls: type, name: str, member: Any, ways: Ways) -> Any:
    def method(function: Any) -> Any:
        return function and ways.as_method(function)

    if name == "__annotate_func__":  # Python 3.14 reads deferred annotations from its code
        return member
    if name == "__init_subclass__":
        hook = ways.shared.inward(member.__func__)
        return classmethod(lambda c, **options: "_xops_original" in vars(c) or hook(c, **options))
    if isinstance(member, (staticmethod, classmethod)):
        return type(member)(method(member.__func__))
    if type(member) is property:
        return property(
            method(member.fget), method(member.fset), method(member.fdel), member.__doc__
        )
    if isinstance(member, cached_property):
        cached = _Cached(method(member.func))
        cached.attrname = name
        return cached
    if isinstance(member, partialmethod):
        return partialmethod(method(member.func), *member.args, **member.keywords)
    if isinstance(member, MemberDescriptorType):
        return _Slot(member)
    if hasattr(type(member), "__get__"):
        return method(member) if callable(member) else ways.shared.inward(member)
    return member if name.startswith("__") else _Live(cls, name, ways.shared)


def make_twin(twin: Any, original: Any, crossing: Crossing) -> None:
    if hasattr(original, "__dict__"):
        object.__setattr__(twin, "__dict__", object.__getattribute__(original, "__dict__"))
    record = record_of(twin)
    record.original, record.crossing = original, crossing
