"""The border between outside code and ported code.

`Port` takes a call in: it finds the backend among the arguments, and runs the original code if
there is none. `_PortedCall` sets up the scope and runs the twin. `_Exit` then replaces wrappers
with the backend's arrays, both in the result and in the arguments that the code wrote to.
"""

import pkgutil
import types
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import cache, partial, wraps
from types import FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from .._storage.array import Value, ndarray
from .._storage.hosting import Function
from .._storage.refusal import ROOT, PortError
from .._storage.scope import HOST, Place, Run, Scope, callee, current, place_of_native, shared_place
from .._storage.values import is_readable
from . import handles, members
from .callees import follow
from .kinds import CONTAINERS, has_methods, is_third_party
from .lending import LENDER
from .origins import Origin, arrived, origin_of
from .reach import backend_arrays, swept
from .revealing import is_cut_off, revealed, sent
from .touching import Handle, is_array_type, package_of, touch

ENTRANCES: WeakValueDictionary[str, Function] = WeakValueDictionary()
"""Each ported function's entry point, by name: a compiled graph can hold only the string."""

_OBJECTS_SEARCHED = 2000
_FUNCTIONS = (FunctionType, MethodType, partial)
_LAZY = (map, filter, zip, enumerate)
_AWAITED = ("coroutine", "async_generator_asend", "async_generator_athrow")


class Port:
    """The entry point for calls into one ported package.

    `origin` matters for a handle's port. It is `GIVEN` if the caller also holds the object itself,
    and `HANDLED` if the caller has only the handle.
    """

    def __init__(self, package: str, allows_host: bool, origin: Origin) -> None:
        self.package, self.allows_host, self.origin = package, allows_host, origin

    def with_origin(self, origin: Origin) -> "Port":
        return port_for(self.package, self.allows_host, origin)

    def call(self, f: Any, args: Any, options: dict[str, Any], owner: Any = None) -> Any:
        """Run `f` ported, or as it is if no backend is involved.

        `owner` is the handle that `f` belongs to, if there is one.
        """
        outer, given = current(), (*args, *options.values())
        place = _place_of(given, f, owner)
        has_wrappers = any(issubclass(type(x), Value) for x in given)
        if place is HOST is outer.place and outer.run is None and not has_wrappers:
            result = f(*map(touch, args), **{name: touch(x) for name, x in options.items()})
            return _Exit(self, HOST, None, given, owner).handed_as_it_is(result)
        ported_call = _PortedCall(self, place or HOST, given, owner)
        return ported_call.run(lambda: callee(f)(*map(touch, args), **options))

    def read(self, owner: Handle, name: str) -> Any:
        """Read an attribute through a handle."""
        x = touch(owner)
        if type(members.member(type(x), name)) is FunctionType:
            return self.entrance(getattr(x, name), owner)
        place = _place_of((), None, owner)
        if place is HOST is current().place and current().run is None:
            return _Exit(self, HOST, None, (), owner, True).handed_as_it_is(getattr(x, name))
        ported_call = _PortedCall(self, place or HOST, (), owner, is_attribute=True)
        return ported_call.run(lambda: members.attribute(x, name))

    def entrance(self, f: Function, owner: Any = None) -> Function:
        """Return a function that calls `f` through this port."""

        def entered(*args: Any, **options: Any) -> Any:
            return self.call(f, args, options, owner)

        return wraps(f)(entered)

    def lent(self, x: Any) -> Any:
        return LENDER.lent(x)

    def recipe(self, x: Any) -> tuple[Any, ...]:
        """A result for `__reduce__` that ports `x` again on loading, by the public `xops.port`."""
        return partial(pkgutil.resolve_name(f"{ROOT}:port"), host=self.allows_host), (x,)


port_for = cache(Port)


def _place_of(given: Sequence[Any], f: Any, owner: Any) -> Place | None:
    """The place of the first backend's array that a call can reach, or `HOST` if it has none.

    The result is None if the search gave up. The call then runs ported, in case it meets one.
    """
    roots = [*given, f]
    for x in [x for x in given if issubclass(type(x), Value) or is_array_type(type(x))]:
        if (place := x._place if isinstance(x, Value) else place_of_native(x)) not in (None, HOST):
            return place
    for x in (owner, *given):
        if issubclass(type(x), Handle) and handles.place_of(x) is not HOST:
            return handles.place_of(x)
    for x in backend_arrays([*roots, owner], _OBJECTS_SEARCHED):
        return x if x is None else x._place if isinstance(x, Value) else place_of_native(x)
    return HOST


class _PortedCall:
    """One call into ported code, with its scope and its records."""

    def __init__(
        self, port: Port, place: Place, given: Sequence[Any], owner: Any, is_attribute: bool = False
    ) -> None:
        outer, packages = current(), frozenset({port.package})
        self._port, self._given, self._owner, self._is_attribute = port, given, owner, is_attribute
        has_natives = any(is_array_type(type(x)) and type(x) is not np.ndarray for x in given)
        self._is_nested = any(issubclass(type(x), Value) for x in given) or (
            outer.is_ported and not has_natives
        )
        """Whether the caller works with wrappers, and so gets them back."""
        if outer.run is not None and self._is_nested:
            self._run = replace(outer.run, packages=outer.run.packages | packages, refusals=[])
        else:
            self._run = Run(port, packages, follow)
        place = outer.place if place is HOST else place
        allows_host = port.allows_host or outer.allows_host
        self._scope = Scope(place, outer.is_chosen, allows_host, outer.is_traced, self._run)

    def run(self, action: Callable[[], Any]) -> Any:
        run, scope = self._run, self._scope
        with scope.entered():
            arrays = self._introduce()
            leaving = _Exit(
                self._port, scope.place, run, self._given, self._owner, self._is_attribute
            )
            try:
                result = action()
            except Exception as error:
                if run.refusals and not isinstance(error, PortError):
                    raise run.refusals[0] from error
                raise
            finally:
                if not self._is_nested:
                    leaving.place = scope.place
                    leaving.write_back()
            if run.refusals:  # the code caught it, so its answer may not be NumPy's
                raise run.refusals[0]
            if self._is_nested:
                return LENDER.handed_back(result)
            if result is None or result is touch(self._owner):
                _check_writes_are_seen(arrays)
            return leaving.handed(result)

    def _introduce(self) -> list[ndarray]:
        """Record each argument's origin and the arrays it must not overlap. Return the arrays."""
        run, arrays = self._run, []
        for x in (self._owner, *self._given):
            if issubclass(type(x), Handle):
                arrived(touch(x), handles.port_of(x).origin, run)
                if self._scope.place is not HOST:
                    handles.handle(touch(x), handles.port_of(x), self._scope.place)
            elif type(y := arrived(x, Origin.GIVEN, run)) is ndarray and y is not x:
                arrays.append(y)
        shared_place([x._place for x in arrays])
        for at, x in enumerate(arrays):
            others = [y for n, y in enumerate(arrays) if n != at and y._place is x._place]
            x._buffer.keep_apart_from([y._buffer.source for y in others])
            self._scope.is_traced |= not (x._place.backend.allows_unknown_sizes or is_readable(x))
        return arrays


def _check_writes_are_seen(arguments: list[ndarray]) -> None:
    """Refuse a call whose only effect is a write that the caller could never see."""
    for x in arguments:
        if x._buffer.is_written and not x._place.backend.is_mutable:
            raise PortError(
                "the function returns nothing and writes to its argument, but arrays of "
                f"{x._place.backend.name} cannot change; port a function that also returns it"
            )


def _is_part_of(holder: Any, run: Run, x: Any) -> bool:
    """Whether to sweep `x` along with `holder`: it is the holder, or the call created it."""
    return x is holder or id(x) not in run.origins


class _Exit:
    """Converts what the caller will hold after a call.

    Wrappers become the backend's arrays. Functions, generators and objects with methods get
    proxies, so that their code is still ported when it runs later.
    """

    def __init__(
        self,
        port: Port,
        place: Place,
        run: Run | None,
        given: Sequence[Any],
        owner: Any,
        is_attribute: bool = False,
    ) -> None:
        self.port, self.place, self.run, self.is_attribute = port, place, run, is_attribute
        self._given, self._owner = given, owner
        self._revealed: dict[int, tuple[Value, Any]] = {}

    def write_back(self) -> None:
        """Replace the wrappers that the code stored in its arguments with the backend's arrays."""
        run = self.run
        assert run is not None
        if run.replaced:  # an immutable array was written, and any argument may hold the old one
            roots = [touch(x) for x in (self._owner, *self._given)]
            swept(roots, lambda x: run.replaced.get(id(x), x), lambda x: self._mark(x, run))
        for holder in list(run.written.values()):
            swept(holder, self._as_stored, partial(_is_part_of, holder, run))

    def _mark(self, x: Any, run: Run) -> bool:
        """Record one of the caller's objects as written, and return whether to look inside `x`."""
        if origin_of(x, run) is Origin.GIVEN:
            run.written[id(x)] = x
        return origin_of(x, run) is not Origin.SHARED

    def _as_stored(self, x: Any) -> Any:
        if issubclass(type(x), Handle) and handles.port_of(x) is LENDER:
            return touch(x)
        return self._array(x) if issubclass(type(x), Value) else x

    def _array(self, x: Value) -> Any:
        """Reveal a wrapper only once, so that all references to it get the same array."""
        if id(x) not in self._revealed:
            self._revealed[id(x)] = x, revealed(x, self.place, is_kept=self._owner is not None)
        return self._revealed[id(x)][1]

    def handed(self, result: Any) -> Any:
        """Convert the result of a ported call."""
        return swept(result, self._as_result, self._is_new_or_read)

    def handed_as_it_is(self, result: Any) -> Any:
        """Convert the result of an unported call.

        Its objects still get handles, since their methods may be given a backend's array later.
        """
        return swept(result, self._as_result, lambda _: False)

    def _is_new_or_read(self, x: Any) -> bool:
        """Whether to convert inside `x`: the call made it, or it is a handle's container."""
        assert self.run is not None
        origin = origin_of(x, self.run)
        return origin is None or (origin is Origin.HANDLED and isinstance(x, CONTAINERS))

    def _as_result(self, x: Any) -> Any:
        kind = type(x)
        if issubclass(kind, Handle):
            x, kind = (touch(x), type(touch(x))) if handles.port_of(x) is LENDER else (x, kind)
        if self.run is not None and is_array_type(kind):
            x, kind = (y := touch(x)), type(y)
        if issubclass(kind, Value):
            y = self._array(x)
            if self.is_attribute:
                return x if is_cut_off(x, y) else y
            return sent(y, self.place)
        if issubclass(kind, (np.ndarray, np.generic)):
            return sent(x, self.place)
        if issubclass(kind, (Handle, tuple, ModuleType)) or kind in CONTAINERS:
            return x
        for y in (self._owner, *self._given):
            if touch(y) is x:
                return y
        return self._kept_ported(x)

    def _kept_ported(self, x: Any) -> Any:
        """Put a proxy around a result that has code to run later. Return others as they are."""
        kind, port = type(x), self.port
        if kind in _FUNCTIONS:
            return port.entrance(x, self._handle(x)) if self._is_code(x) else x
        if self.run is not None and (kind is types.GeneratorType or kind in _LAZY):
            return self._steps(x if kind is types.GeneratorType else (y for y in x))
        if self.run is not None and kind.__name__ in _AWAITED and kind.__module__ == "builtins":
            return self._awaited(x)
        if self.run is not None and kind is types.AsyncGeneratorType:
            return self._handle(x)
        if not has_methods(x if issubclass(kind, type) else kind):
            return x
        is_own = package_of(x if issubclass(kind, type) else kind) == port.package
        return self._handle(x) if is_own or (self.run is not None and _holds_wrappers(x)) else x

    def _is_code(self, f: Any) -> bool:
        """Whether a returned function belongs to code that should be ported."""
        while type(f) is not FunctionType and type(f) in _FUNCTIONS:
            f = f.func if type(f) is partial else f.__func__
        package = package_of(f)
        return package == self.port.package or (self.run is not None and is_third_party(package))

    def _handle(self, x: Any) -> Any:
        ports = [self.port.with_origin(origin) for origin in (Origin.HANDLED, Origin.GIVEN)]
        known = [port for port in ports if handles.existing(x, port) is not None]
        origin = None if self.run is None else origin_of(x, self.run)
        is_read = self.is_attribute and self.port.origin is Origin.GIVEN
        is_callers = is_read or origin in (Origin.GIVEN, Origin.SHARED)
        return handles.handle(x, known[0] if known else ports[is_callers], self.place)

    def _steps(self, steps: Any) -> Generator[Any, Any, Any]:
        """Wrap a generator or a coroutine, so that each of its steps is a ported call."""
        port, place, owner = self.port, self.place, self._handle(steps)

        def taken(step: Function, value: Any) -> tuple[bool, Any]:
            try:
                return False, step(touch(value))
            except StopIteration as stop:
                return True, stop.value

        def walk() -> Generator[Any, Any, Any]:
            step, value = steps.send, None
            while True:
                ported_call = _PortedCall(port, place, (value,), owner)
                is_done, result = ported_call.run(partial(taken, step, value))
                if is_done:
                    return result
                try:
                    step, value = steps.send, (yield result)
                except BaseException as error:
                    step, value = steps.throw, error

        return walk()

    def _awaited(self, steps: Any) -> Any:
        @types.coroutine
        def stepped() -> Generator[Any, Any, Any]:
            return (yield from self._steps(steps))

        async def awaited() -> Any:
            return await stepped()

        return awaited()


def _holds_wrappers(x: Any) -> bool:
    kinds: set[type] = set()

    def noted(y: Any) -> Any:
        if issubclass(type(y), Value):
            kinds.add(type(y))
        return y

    swept(x, noted, lambda _: not kinds)
    return bool(kinds)
