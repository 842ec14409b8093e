"""A call from outside into ported code: a backend's arrays in, and the same out."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from functools import wraps
from types import FunctionType, GeneratorType, MethodType, SimpleNamespace
from typing import Any, Protocol
from weakref import WeakValueDictionary

import numpy as np

from ..._backends import backend_of
from .._core.array import Scalar, Value, Weak
from .._core.hosting import Function, StandIn
from .._core.refusal import USE_HOST, PortError
from .._core.scope import HOST, NUMERIC, Place, Scope, current, place_of_native, shared_place
from .._core.values import PLAIN, SEQUENCES, arrays_in, as_value, copied, mapped, native
from .classes import Ported, original_of, record_of
from .functions import is_ported

ENTRANCES: WeakValueDictionary[str, Function] = WeakValueDictionary()
"""By name, since a compiled graph can hold a string but not a function."""


class Package(Protocol):
    """What a call needs of its translator."""

    allows_host: bool

    def argument(self, value: Any) -> Any: ...
    def owns(self, value: Any) -> bool: ...
    def original(self, value: Any) -> Any: ...
    def settle(self) -> None: ...


def is_native(x: Any) -> bool:
    return not isinstance(x, Value) and backend_of(x) is not None


def entrance(
    package: Package, ported: Callable[[], Function], original: Function | None
) -> Function:
    """`ported()` for callers outside. With no backend in sight, `original` is called instead."""

    def call(*args: Any, **options: Any) -> Any:
        outer, given = current(), (args, options)
        arrays = arrays_in(given)
        natives = [x for x in arrays if not isinstance(x, Value)]
        place, held = _place(package, given, arrays)
        if place is HOST and outer.place is HOST and len(natives) == len(arrays) and not held:
            if original is not None and not outer.is_ported:
                return original(*args, **options)
        is_nested = len(natives) < len(arrays) or (outer.is_ported and not natives)
        scope = replace(
            outer,
            place=outer.place if place is HOST else place,
            is_ported=True,
            allows_host=package.allows_host or (outer.is_ported and outer.allows_host),
            is_traced=outer.is_traced or any(map(_is_traced, natives)),
            refusals=[],
            seeded=outer.seeded if outer.is_ported else set(),
        )
        return _Call(package, scope, is_nested).run(ported, args, options, natives)

    return call


def _place(package: Package, given: Any, arrays: list[Any]) -> tuple[Place, bool]:
    """Where the arguments are, and whether any is an instance of a ported class."""
    places, held = [], False

    def visit(x: Any) -> Any:
        nonlocal held
        if isinstance(x, Ported) and original_of(x) is None:
            held = True
            places.append(record_of(x).place)
        elif type(x) not in PLAIN and not isinstance(x, type) and package.owns(type(x)):
            arrays_held.extend(arrays_in(getattr(x, "__dict__", None)))
        return x

    arrays_held: list[Any] = []
    mapped(visit, given)
    for x in (*arrays, *arrays_held):
        places.append(x._buffer.place if isinstance(x, Value) else place_of_native(x) or HOST)
    return shared_place(places), held


def _is_traced(x: Any) -> bool:
    backend = backend_of(x)
    assert backend is not None
    return not backend.allows_unknown_sizes and backend.known(x) is None


class _Call:
    def __init__(self, package: Package, scope: Scope, is_nested: bool) -> None:
        self.package, self.scope, self.is_nested = package, scope, is_nested
        self.seen: dict[int, Any] = {}
        self.containers: list[tuple[Any, Any, Any]] = []
        """Each list or dict among the arguments, what stands for it, and a copy of that."""

    def run(
        self, ported: Callable[[], Function], args: Any, options: Any, natives: list[Any]
    ) -> Any:
        with self._inside():
            args = self._inward(args)
            options = {name: self._inward(value) for name, value in options.items()}
            self._introduce(natives)
            try:
                result = ported()(*args, **options)
            finally:
                self._write_back()
        if result is None and self.is_nested is False:
            self._check_writes_are_seen(args, natives)
        for x in args[:1]:
            if isinstance(x, Ported):
                self.outward(x)
        return result if self.is_nested else self.outward(result)

    @contextmanager
    def _inside(self) -> Iterator[None]:
        refusals = self.scope.refusals
        with self.scope.entered():
            self.package.settle()
            try:
                yield
            except PortError:
                raise
            except Exception as error:
                if refusals:
                    raise refusals[0] from error
                if isinstance(error, (TypeError, ValueError)) and "xops." in str(error):
                    error.add_note(f"If compiled code was given an array, {USE_HOST}.")
                raise
            finally:
                self.package.settle()
        if refusals:  # the code caught it, so its answer may not be NumPy's
            raise refusals[0]

    def _inward(self, x: Any) -> Any:
        if type(x) in PLAIN or isinstance(x, (Value, StandIn)):
            return x
        if id(x) not in self.seen:
            self.seen[id(x)] = self._converted(x)
        return self.seen[id(x)]

    def _converted(self, x: Any) -> Any:
        if isinstance(x, dict):
            entries = {key: self._inward(item) for key, item in x.items()}
            own = x if all(entries[key] is item for key, item in x.items()) else x.copy()
            own.update(entries)
        elif isinstance(x, SEQUENCES):
            items = x if PLAIN.issuperset(map(type, x)) else [self._inward(item) for item in x]
            is_same = items is x or all(new is old for new, old in zip(items, x, strict=True))
            own = x if is_same else getattr(x, "_make", type(x))(items)
        else:
            return self.package.argument(x)
        if not isinstance(x, tuple) and not self.is_nested:
            self.containers.append((x, own, own.copy()))
        return own

    def _introduce(self, natives: list[Any]) -> None:
        for at, x in enumerate(natives if len(natives) > 1 else ()):
            if isinstance(wrapped := self.seen.get(id(x)), Value):
                wrapped._buffer.neighbours = _Others(natives, at)

    def _write_back(self) -> None:
        """What the code put in its arguments' lists and dicts reaches the caller's."""
        originals = {id(own): x for x, own, _ in self.containers}
        for x, own, before in self.containers:
            old, new = (list(c.values()) if isinstance(c, dict) else c for c in (before, own))
            if len(old) == len(new) and all(a is b for a, b in zip(old, new, strict=True)):
                continue
            items = [originals.get(id(item)) or self.outward(item) for item in new]
            keys = list(own)
            x.clear()
            x.update(zip(keys, items, strict=True)) if isinstance(x, dict) else x.extend(items)

    def _check_writes_are_seen(self, args: Any, natives: list[Any]) -> None:
        if args and isinstance(args[0], Ported):
            return
        for x in natives:
            buffer = getattr(self.seen.get(id(x)), "_buffer", None)
            if buffer is not None and buffer.is_written and not buffer.is_borrowed:
                name = buffer.place.backend.name
                raise PortError(
                    f"the function only writes to its argument, and arrays of {name} cannot "
                    "change; port one that also returns it"
                )

    def outward(self, result: Any) -> Any:
        return mapped(self._leaf, result)

    def _leaf(self, x: Any) -> Any:
        if isinstance(x, GeneratorType):
            return self._generator(x)
        code = x.__func__ if isinstance(x, MethodType) else x
        if isinstance(code, FunctionType) and is_ported(code):
            return wraps(x)(entrance(self.package, lambda: x, None))
        return revealed(self.package.original(x), self.scope.place)

    def _generator(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        sent = None
        while True:
            with self._inside():
                try:
                    item = steps.send(self._inward(sent))
                except StopIteration as stop:
                    return self.outward(stop.value)
            sent = yield self.outward(item)


class _Others:
    """A list without one item, made only if it is needed."""

    def __init__(self, items: list[Any], at: int) -> None:
        self.items, self.at = items, at

    def __iter__(self) -> Iterator[Any]:
        own = backend_of(self.items[self.at])
        return (x for at, x in enumerate(self.items) if at != self.at and backend_of(x) is own)


def revealed(x: Any, place: Place) -> Any:
    """One result as the caller's backend holds it."""
    if isinstance(x, Value):
        own = x._buffer.place
        if own is not HOST:
            return native(x, own)
        if place is not HOST:
            return native(x, place)
        values = copied(x, HOST) if x._buffer.is_constant else native(x, HOST)
        return values.item() if type(x) is Weak else values[()] if isinstance(x, Scalar) else values
    if isinstance(x, Ported):
        if (original := original_of(x)) is not None:
            return original
        record = record_of(x)
        record.place = record.place if place is HOST else place
    elif isinstance(x, StandIn):
        return x.original
    elif place is not HOST and (type(x) is np.ndarray or isinstance(x, np.generic)):
        return native(as_value(x), place) if x.dtype in NUMERIC else x
    elif (type(x) is SimpleNamespace or is_dataclass(x)) and arrays_in(
        getattr(x, "__dict__", None)
    ):
        vars(x).update(mapped(lambda item: revealed(item, place), dict(vars(x))))
    return x
