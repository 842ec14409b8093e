"""A call from outside into ported code: a backend's arrays in, and the same out."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from types import FunctionType, GeneratorType, MethodType
from typing import Any, Protocol
from weakref import WeakValueDictionary

from ..._backends import backend_of
from .._storage.array import Value
from .._storage.hosting import Function
from .._storage.refusal import PortError
from .._storage.scope import HOST, Scope, current
from .._storage.values import mapped
from .arguments import Arguments, revealed, survey
from .classes import Ported
from .functions import is_ported

ENTRANCES: WeakValueDictionary[str, Function] = WeakValueDictionary()
"""By name, since a compiled graph can hold a string but not a function."""


class Package(Protocol):
    """What a call needs of its translator."""

    allows_host: bool

    def argument(self, x: Any) -> Any: ...
    def original(self, x: Any) -> Any: ...
    def settle(self) -> None: ...


def entrance(
    package: Package, ported: Callable[[], Function], original: Function | None
) -> Function:
    """`ported()` for callers outside. With no backend in sight, `original` is called instead."""

    def call(*args: Any, **options: Any) -> Any:
        outer, found = current(), survey((args, options))
        is_plain = found.place is HOST and outer.place is HOST and not outer.is_ported
        if original is not None and is_plain and not (found.has_wrappers or found.has_instances):
            return original(*args, **options)
        scope = replace(
            outer,
            place=outer.place if found.place is HOST else found.place,
            is_ported=True,
            allows_host=package.allows_host or outer.allows_host,
            is_traced=outer.is_traced or any(map(_is_traced, found.natives)),
            refusals=[],
            seeded=outer.seeded if outer.is_ported else set(),
        )
        is_nested = found.has_wrappers or (outer.is_ported and not found.natives)
        return _Call(package, scope, is_nested).run(ported, args, options, found.natives)

    return call


def _is_traced(x: Any) -> bool:
    backend = backend_of(x)
    return backend is not None and not backend.allows_unknown_sizes and backend.known(x) is None


class _Call:
    def __init__(self, package: Package, scope: Scope, is_nested: bool) -> None:
        self.package, self.scope = package, scope
        self.is_nested = is_nested
        """Whether the caller works with this module's arrays, and so gets them back."""
        self.arguments = Arguments(package.argument)

    def run(
        self, ported: Callable[[], Function], args: Any, options: Any, natives: list[Any]
    ) -> Any:
        arguments = self.arguments
        with self._inside():
            args = arguments.inward(args)
            options = {name: arguments.inward(x) for name, x in options.items()}
            wrapped = arguments.introduce(natives)
            try:
                result = ported()(*args, **options)
            finally:
                arguments.write_back(self._outward)
        if args and isinstance(args[0], Ported):
            revealed(args[0], self.scope.place)
        elif result is None:
            _check_writes_are_seen(wrapped)
        return self._outward(result)

    @contextmanager
    def _inside(self) -> Iterator[None]:
        refusals = self.scope.refusals
        with self.scope.entered():
            self.package.settle()
            try:
                yield
            except Exception as error:
                if refusals and not isinstance(error, PortError):
                    raise refusals[0] from error
                raise
            finally:
                self.package.settle()
        if refusals:  # the code caught it, so its answer may not be NumPy's
            raise refusals[0]

    def _outward(self, result: Any) -> Any:
        return result if self.is_nested else mapped(self._leaf, result)

    def _leaf(self, x: Any) -> Any:
        if isinstance(x, GeneratorType):
            return self._generator(x)
        x = self.package.original(x)
        if type(x) in (FunctionType, MethodType) and is_ported(x):
            return wraps(x)(entrance(self.package, lambda: x, None))
        return revealed(x, self.scope.place)

    def _generator(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        sent = None
        while True:
            with self._inside():
                try:
                    item = steps.send(self.arguments.inward(sent))
                except StopIteration as stop:
                    return self._outward(stop.value)
            sent = yield self._outward(item)


def _check_writes_are_seen(arguments: list[Value]) -> None:
    for x in arguments:
        if x._buffer.is_written and not x._buffer.is_borrowed:
            raise PortError(
                "the function returns nothing and writes to its argument, but arrays of "
                f"{x._buffer.place.backend.name} cannot change; port one that also returns it"
            )
