"""`xops.port`, and the ported functions and modules that it returns.

These are thin proxies that pass each call to `border`. Classes and instances get handles instead.
"""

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

    Use it to run an existing function or package on PyTorch or JAX, on a GPU, or under automatic
    differentiation. Arrays go in and come out as the backend's own, on their device and with their
    gradients. A call gives NumPy's answer, or raises an error that names the line and says what to
    do instead.

    Parameters
    ----------
    target : module, function, class or instance
        The NumPy code to run. The Python code that it calls is ported too, even in other packages.
        The original keeps working as before, and no object is copied.
    host : bool, default False
        Whether to copy arrays to the host and back for calls that cannot run on the backend, such
        as most compiled code. By default those calls raise. They still raise for an array that
        tracks a gradient or is traced.

    Returns
    -------
    module, function, class or instance
        A proxy that is used just like `target`. Reading or setting its attributes reads or sets
        those of `target`. A class or instance with no Python methods to port is returned as it is.

    Raises
    ------
    TypeError
        If `target` is plain data, such as a number, a string or a list, or `host` is not a bool.
    xops.dropin.PortError
        If `target` is a subclass of `numpy.ndarray`. A ported call also raises this `TypeError`
        where it cannot give NumPy's answer or would lose a gradient, even if the code catches it.

    See Also
    --------
    xops.dropin.using : Chooses the backend for ported code that is given no arrays.
    xops.namespace : Gives functions that work on a backend's arrays directly, for new code.

    Notes
    -----
    A call runs on the backend of the arrays that it is given, including those inside containers
    and objects. If it finds only NumPy's arrays, and is outside `xops.dropin.using`, it calls the
    original code.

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
        raise TypeError(f"port: target must be a module, function, class or instance, got {kind}")
    if isinstance(target, type) and issubclass(target, np.ndarray):
        refuse_subclass(target)
    return cast("T", _published(port_for(_package_of(target), host, Origin.GIVEN), target))


def _is_ported(target: Any, host: bool) -> bool:
    """Whether `target` is already a ported function, which allows the host if `host` does."""
    is_function = type(target) is FunctionType and target.__code__.co_name in ENTRANCES
    return is_function and target._xops_host >= host


def _package_of(target: Any) -> str:
    while isinstance(target, (partial, MethodType)):
        target = target.func if isinstance(target, partial) else target.__func__
    if not isinstance(target, (type, ModuleType)):
        target = inspect.unwrap(getattr(target, "pyfunc", target))
    return package_of(target)


def _published(own: Port, x: Any) -> Any:
    """What the user gets for `x`: a ported module, a handle, a ported function or `x` itself."""
    # Some packages put an object of their own in `sys.modules`.
    if isinstance(x, ModuleType) or (
        not callable(x) and any(x is y for y in list(sys.modules.values()))
    ):
        return _Module(own, x) if package_of(x) == own.package else x
    if has_methods(x if isinstance(x, type) else type(x)):
        return handle(x, own)
    return _function(own, x) if callable(x) and not isinstance(x, type) else x


class _Module(ModuleType):
    """A ported module, which ports each member of the original when it is read."""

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
    """The ported function for `original`. The same one is returned while it is alive."""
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
    """Give a ported function a name by which pickle can find it.

    pickle looks a function up by name, and the copied name leads to the original, unless `port` was
    used as a decorator. The new name is one that `xops.dropin.__getattr__` resolves.
    """
    with suppress(AttributeError, ImportError, ValueError):
        path = f"{original.__module__}:{original.__qualname__}"
        if original.__module__ in sys.modules and pkgutil.resolve_name(path) is original:
            ported.__module__ = f"{ROOT}.dropin"
            ported.__qualname__ = ("hosted:" if host else "ported:") + path.replace(".", "/")


def unpickled(name: str) -> Any:
    """The function that `_name_for_pickle` gave this name."""
    how, _, path = name.partition(":")
    return port(pkgutil.resolve_name(path.replace("/", ".")), host=how == "hosted")
