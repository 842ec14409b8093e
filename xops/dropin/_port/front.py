"""`port`."""

import inspect
import pkgutil
import sys
from contextlib import suppress
from functools import partial, wraps
from importlib import import_module
from itertools import count
from types import FunctionType, MethodType, ModuleType
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from ..._call import OnLoad
from .._storage.array import refuse_subclass
from .._storage.hosting import Function
from .._storage.refusal import ROOT
from .._storage.values import PLAIN
from .border import ENTRANCES, Port, port_for
from .handles import handle
from .kinds import has_methods
from .origins import Origin
from .touching import Handle, package_of

T = TypeVar("T")

_numbers = count()
_functions: WeakValueDictionary[tuple[int, bool], Any] = WeakValueDictionary()


def port(target: T, /, *, host: bool = False) -> T:
    """Run NumPy code, with its source unchanged, on the arrays of any backend.

    Arrays go in and come out as the backend's own, on their device and with their gradients. The
    answer is NumPy's, or an error that names the line and the way out. With no other backend's
    array among the arguments, and outside `xops.dropin.using`, a call is the original call.

    Parameters
    ----------
    target : module, function, class or instance
        Its code, and the Python that it calls, then works on the backend. The original is left as
        it is, and no object is copied.
    host : bool
        Let compiled code, such as SciPy's, have a copy of arrays that carry no gradient.

    Examples
    --------
    >>> @xops.port
    ... def spread(x):
    ...     return np.diff(x[::-1]).std()
    >>> float(spread(np.array([0.0, 1.0, 4.0])))
    1.0
    """
    if not isinstance(host, bool):
        raise TypeError(f"port: host must be a bool, got {type(host).__name__}")
    if issubclass(type(target), (Handle, _Module)) or _is_ported(target, host):
        return target
    if type(target) in PLAIN or type(target) in (list, tuple, dict):
        kind = type(target).__name__
        raise TypeError(f"port: target must be a module, a function or a class, got {kind}")
    if isinstance(target, type) and issubclass(target, np.ndarray):
        refuse_subclass(target)
    return cast("T", _published(port_for(_package_of(target), host, Origin.GIVEN), target))


def _is_ported(target: Any, host: bool) -> bool:
    is_function = type(target) is FunctionType and target.__code__.co_name in ENTRANCES
    return is_function and target._xops_host >= host


def _package_of(target: Any) -> str:
    while isinstance(target, (partial, MethodType)):
        target = target.func if isinstance(target, partial) else target.__func__
    if not isinstance(target, (type, ModuleType)):
        target = inspect.unwrap(getattr(target, "pyfunc", target))
    return package_of(target)


def _published(own: Port, x: Any) -> Any:
    # Some packages put an object of their own in `sys.modules`.
    if isinstance(x, ModuleType) or (
        not callable(x) and any(x is y for y in list(sys.modules.values()))
    ):
        return _Module(own, x) if package_of(x) == own.package else x
    if has_methods(x if isinstance(x, type) else type(x)):
        return handle(x, own)
    return _function(own, x) if callable(x) and not isinstance(x, type) else x


class _Module(ModuleType):
    def __init__(self, own: Port, module: Any) -> None:
        super().__init__(module.__name__, module.__doc__)
        vars(self).update(_port=own, _module=module, _members={})

    def __getattr__(self, name: str) -> Any:
        x = getattr(self._module, name)
        if name not in self._members or self._members[name][0] is not x:
            self._members[name] = x, _published(self._port, x)
        return self._members[name][1]

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._module, name)

    def __dir__(self) -> list[str]:
        return dir(self._module)

    def __repr__(self) -> str:
        return f"<ported module {self.__name__!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._port.recipe(OnLoad(import_module, self.__name__))  # type: ignore[no-any-return]


def _function(own: Port, original: Any) -> Function:
    if (known := _functions.get((id(original), own.allows_host))) is not None:
        return known  # type: ignore[no-any-return]
    call = own.entrance(
        original, handle(original.__self__, own) if type(original) is MethodType else None
    )
    name = f"{getattr(original, '__name__', 'function')}:{next(_numbers)}"

    def ported(*args: Any, **options: Any) -> Any:
        torch = sys.modules.get("torch")
        if torch is not None and torch.compiler.is_dynamo_compiling():
            from .compiling import call_in_graph

            return call_in_graph(name, args, options)
        return call(*args, **options)

    ENTRANCES[name] = call
    # torch.compile keeps its cache on the code object, so functions must not share one.
    ported.__code__ = ported.__code__.replace(co_name=name)
    vars(wraps(original)(ported)).update(_xops_ported=True, _xops_host=own.allows_host)
    _name_for_pickle(ported, original, own.allows_host)
    return _functions.setdefault((id(original), own.allows_host), ported)  # type: ignore[no-any-return]


def _name_for_pickle(ported: Any, original: Any, host: bool) -> None:
    """pickle finds a function by its name, which leads to the original unless this decorates it."""
    with suppress(AttributeError, ImportError, ValueError):
        path = f"{original.__module__}:{original.__qualname__}"
        if original.__module__ in sys.modules and pkgutil.resolve_name(path) is original:
            ported.__module__ = f"{ROOT}.dropin"
            ported.__qualname__ = ("hosted:" if host else "ported:") + path.replace(".", "/")


def unpickled(name: str) -> Any:
    """The function that `_name_for_pickle` gave this name."""
    how, _, path = name.partition(":")
    return port(pkgutil.resolve_name(path.replace("/", ".")), host=how == "hosted")
