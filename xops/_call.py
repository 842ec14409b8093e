"""How a function written once becomes a member of every namespace.

An op takes a `Call` as its first parameter, and users get it as a method bound to one.
"""

from __future__ import annotations

import inspect
import pkgutil
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from operator import attrgetter
from types import MethodType
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ._backends import Backend, is_out_of_memory
from ._keywords import LEADING_KEYWORDS

P = ParamSpec("P")
R = TypeVar("R")

_ROOT = __name__.rpartition(".")[0]
_PUBLIC_MODULES = [_ROOT, *[f"{_ROOT}.{name}" for name in ("fft", "linalg", "random", "special")]]


class Call:
    """What an op knows of how it was reached: its name, and the backend of its namespace."""

    def __init__(self, body: Callable[..., Any], backend: Backend | None, module: str) -> None:
        self.name = body.__name__
        self.backend = backend
        self._module = module
        # A bound method unpickles as `getattr(call, name)`.
        setattr(self, self.name, MethodType(body, self))

    def type_error(self, problem: str) -> TypeError:
        return TypeError(f"{self.name}: {problem}")

    def value_error(self, problem: str) -> ValueError:
        return ValueError(f"{self.name}: {problem}")

    def size_error(self, template: str, *sizes: object) -> Callable[[], ValueError]:
        """Return a function that makes a `value_error`.

        The message is formatted only on failure, since formatting a symbolic size would specialise
        a compiled graph to that size.
        """
        return lambda: self.value_error(template.format(*sizes))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by a public name, since a pickle may outlive the layout of the private modules."""
        attribute = f"{self.name}.__self__"
        if self.backend is None:
            module = next(filter(self._is_member_of, _PUBLIC_MODULES), self._module)
            return pkgutil.resolve_name, (f"{module}:{attribute}",)
        if self._module in sys.modules:
            return pkgutil.resolve_name, (f"{self._module}:{attribute}",)
        # An unknown library's namespace cannot be imported, so get it from `xops.namespace`.
        library = OnLoad(import_module, self.backend.compat.__name__)
        namespace = OnLoad(sys.modules[_ROOT].namespace, library)
        extension = self._module.removeprefix(f"{_ROOT}.").split(".")[1:]
        return attrgetter(".".join([*extension, attribute])), (namespace,)

    def _is_member_of(self, module: str) -> bool:
        member = vars(import_module(module)).get(self.name)
        return isinstance(member, MethodType) and member.__self__ is self

    def __repr__(self) -> str:
        return f"<xops {self.name}>"


class OnLoad:
    """Unpickles as `function(*args)`, and so stands for what cannot be pickled itself."""

    def __init__(self, function: Callable[..., Any], *args: object) -> None:
        self._recipe = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe


def signature_of(f: Callable[..., Any]) -> inspect.Signature:
    """Return the signature of a user's function, whose annotations may hold undefined names."""
    if sys.version_info >= (3, 14):  # where they are evaluated on demand
        import annotationlib

        return inspect.signature(f, annotation_format=annotationlib.Format.FORWARDREF)
    return inspect.signature(f)


def pickle_under(module: str, *members: Any) -> None:
    """Make classes and plain functions pickle under the public module that exports them."""
    for member in members:
        member.__module__ = module


def op(body: Callable[Concatenate[Call, P], R]) -> Callable[P, R]:
    """Publish `body` as a function that takes its backend from its arguments."""
    name = body.__name__
    keywords = LEADING_KEYWORDS.get(name, ())

    @wraps(body)
    def function(call: Call, /, *args: P.args, **options: P.kwargs) -> R:
        if options and len(args) < len(keywords) and keywords[len(args)] in options:
            return function(call, *args, options.pop(keywords[len(args)]), **options)  # type: ignore[arg-type]
        try:
            return body(call, *args, **options)
        except (MemoryError, RuntimeError) as error:
            if not is_out_of_memory(error) or str(error).startswith(f"{call.name}: "):
                raise
            raise MemoryError(f"{call.name}: {str(error) or 'out of memory'}") from error

    # torch.compile keeps its cache on the code object, so ops must not share one.
    function.__code__ = function.__code__.replace(co_name=name)  # type: ignore[attr-defined]
    return MethodType(function, Call(function, None, body.__module__))


def body_of(function: Callable[P, R]) -> Callable[Concatenate[Call, P], R]:
    """Undo `op`, so that one op can run another under its own name and backend."""
    return cast("Callable[Concatenate[Call, P], R]", cast(MethodType, function).__func__)


def bind(member: object, backend: Backend, module: str) -> object:
    """Tie an op to one backend, to be published in `module`. Anything else is returned as it is."""
    if isinstance(member, MethodType) and isinstance(member.__self__, Call):
        return MethodType(member.__func__, Call(member.__func__, backend, module))
    return member
