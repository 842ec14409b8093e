"""Finding and converting the arrays in a call's arguments and results."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field, is_dataclass
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ..._backends import backend_of
from .._storage.array import Scalar, Value, Weak
from .._storage.hosting import StandIn
from .._storage.scope import HOST, NUMERIC, Place, place_of_native, shared_place
from .._storage.values import PLAIN, SEQUENCES, arrays_in, as_value, copied, mapped, native
from .classes import Ported, original_of, record_of


def is_native(x: Any) -> bool:
    return not isinstance(x, Value) and backend_of(x) is not None


def _state(x: Any) -> dict[str, Any]:
    """An object's attributes, slots included."""
    if isinstance(x, (type, ModuleType, StandIn)):
        return {}
    try:
        state: Any = object.__getstate__(x)
    except TypeError:
        return {}
    return {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}


@dataclass
class Survey:
    place: Place = HOST
    natives: list[Any] = field(default_factory=list)
    has_wrappers: bool = False
    has_instances: bool = False

    def visit(self, x: Any) -> None:
        if isinstance(x, Value):
            self.has_wrappers, place = True, x._buffer.place
        elif isinstance(x, (dict, *SEQUENCES)):
            items = x.values() if isinstance(x, dict) else x
            for item in () if PLAIN.issuperset(map(type, items)) else items:
                self.visit(item)
            return
        elif type(x) in PLAIN:
            return
        elif (own := place_of_native(x)) is not None:
            self.natives.append(x)
            place = own
        elif isinstance(x, Ported) and original_of(x) is None:
            self.has_instances, place = True, record_of(x).place
        else:
            held = arrays_in(_state(original_of(x) or x))
            place = shared_place([place_of_native(y) or HOST for y in held if is_native(y)])
        self.place = shared_place([self.place, place])


def survey(arguments: Any) -> Survey:
    found = Survey()
    found.visit(arguments)
    return found


class Arguments:
    """What stands for each argument during a call."""

    def __init__(self, translate: Callable[[Any], Any]) -> None:
        self._translate = translate
        self._seen: dict[int, Any] = {}
        self._containers: list[tuple[Any, Any, Any]] = []
        """Each list or dict, what stands for it, and a copy of that as it was."""

    def inward(self, x: Any) -> Any:
        if type(x) in PLAIN or isinstance(x, (Value, StandIn)):
            return x
        if id(x) not in self._seen:
            self._seen[id(x)] = x, self._converted(x)
        return self._seen[id(x)][1]

    def _converted(self, x: Any) -> Any:
        own: Any
        if isinstance(x, dict):
            entries = {key: self.inward(item) for key, item in x.items()}
            own = x if all(entries[key] is item for key, item in x.items()) else copy(x)
            own.update(entries)
        elif isinstance(x, SEQUENCES):
            items = x if PLAIN.issuperset(map(type, x)) else [self.inward(item) for item in x]
            is_same = items is x or all(new is old for new, old in zip(items, x, strict=True))
            own = x if is_same else getattr(x, "_make", type(x))(items)
        else:
            own = self._translate(x)
            return self._holder(x) if own is x and not isinstance(x, Ported) else own
        if not isinstance(x, tuple):
            self._containers.append((x, own, copy(own)))
        return own

    def _holder(self, x: Any) -> Any:
        """A caller's own object, such as a dataclass of tensors. A model keeps its tensors."""
        state = {} if callable(x) or is_native(x) else _state(x)
        if all(place_of_native(y) is HOST for y in arrays_in(state)):
            return x
        own = copy(x)
        self._seen[id(x)] = x, own
        for name, value in state.items():
            object.__setattr__(own, name, self.inward(value) if arrays_in(value) else value)
        if hasattr(x, "__dict__"):
            self._containers.append((vars(x), vars(own), dict(vars(own))))
        return own

    def introduce(self, natives: list[Any]) -> list[Value]:
        """Tell each array of the others, which it must not overlap if it is written to."""
        wrapped = []
        for at, x in enumerate(natives):
            if isinstance(y := self.inward(x), Value):
                y._buffer.neighbours = _Others(natives, at)
                wrapped.append(y)
        return wrapped

    def write_back(self, outward: Callable[[Any], Any]) -> None:
        """What the code put in its arguments' lists and dicts reaches the caller's."""
        if not self._containers:
            return
        originals = {id(own): x for x, own in self._seen.values() if not _was_replaced(own)}
        for x, own, before in self._containers:
            old, new = ([*c, *c.values()] if isinstance(c, dict) else c for c in (before, own))
            if len(old) == len(new) and all(a is b for a, b in zip(old, new, strict=True)):
                continue
            keys, values = list(own), list(own.values() if isinstance(own, dict) else own)
            items = [originals[id(y)] if id(y) in originals else outward(y) for y in values]
            x.clear()
            x.update(zip(keys, items, strict=True)) if isinstance(x, dict) else x.extend(items)


def _was_replaced(x: Any) -> bool:
    return isinstance(x, Value) and x._buffer.is_written and not x._buffer.is_borrowed


@dataclass
class _Others:
    """The arrays of one's backend, but for itself. They are listed only if it is written to."""

    arrays: list[Any]
    at: int

    def __iter__(self) -> Iterator[Any]:
        own = backend_of(self.arrays[self.at])
        return (x for at, x in enumerate(self.arrays) if at != self.at and backend_of(x) is own)


def revealed(x: Any, place: Place) -> Any:
    """One result as the caller's backend holds it."""
    if isinstance(x, Value):
        own = x._buffer.place
        if own is not HOST or place is not HOST:
            return native(x, place if own is HOST else own)
        values = copied(x, HOST) if x._buffer.is_constant else native(x, HOST)
        return values.item() if type(x) is Weak else values[()] if isinstance(x, Scalar) else values
    if isinstance(x, Ported):
        if (original := original_of(x)) is not None:
            return original
        if place is not HOST:
            record_of(x).place = place
    elif isinstance(x, StandIn):
        return x.original
    elif place is not HOST and (type(x) is np.ndarray or isinstance(x, np.generic)):
        return native(as_value(x), place) if x.dtype in NUMERIC else x
    elif type(x) is SimpleNamespace or is_dataclass(x):
        for name, value in _state(x).items():
            if any(isinstance(y, Value) for y in arrays_in(value)):
                object.__setattr__(x, name, mapped(lambda y: revealed(y, place), value))
    return x
