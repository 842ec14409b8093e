"""`port`."""

import sys
from functools import cache, partial, wraps
from itertools import count
from types import MethodType, ModuleType
from typing import Any, TypeVar, cast

from .._storage.array import refuse_subclass
from .._storage.hosting import Function
from .._storage.values import PLAIN
from .calls import ENTRANCES, entrance
from .classes import Ported, PortedType
from .functions import is_module
from .numpy_itself import NUMPY
from .shared import Crossing, ModuleView
from .translator import Translator, module_of, unwrapped

T = TypeVar("T")

_numbers = count()


def port(target: T, /, *, host: bool = False) -> T:
    """Run NumPy code, with its source unchanged, on the arrays of any backend.

    Arrays go in and come out as the backend's own, on their device and with their gradients. The
    answer is NumPy's, or an error that names the line and the way out. With no other backend's
    array among the arguments, and outside `xops.dropin.using`, a call is the original call.

    Parameters
    ----------
    target : module, function, class or instance
        Throughout its top-level package, `numpy` and `math` then mean xops's. The original is left
        as it is.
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
    if isinstance(target, (ModuleView, PortedType, Ported)):
        return target
    if type(target) in PLAIN or isinstance(target, (list, tuple, dict)):
        kind = type(target).__name__
        raise TypeError(f"port: target must be a module, a function or a class, got {kind}")
    return cast("T", _published(_translator(_package_of(target), host), target))


def _package_of(target: Any) -> str:
    while isinstance(target, (partial, MethodType)):
        target = target.func if isinstance(target, partial) else target.__func__
    target = unwrapped(getattr(target, "pyfunc", target))
    return (target.__name__ if is_module(target) else module_of(target)).partition(".")[0]


@cache
def _translator(package: str, host: bool) -> Translator:
    return Translator("" if package == "numpy" else package, host, NUMPY)


def _published(translator: Translator, x: Any) -> Any:
    if isinstance(x, ModuleType) or (translator.owns(type(x)) and is_module(x)):
        return _module(translator, x)
    if isinstance(x, type):
        made = translator.translate(x)
        return refuse_subclass(x) if translator.owns(x) and "original" in vars(made) else made
    if translator.owns(type(x)):
        twin = translator.translate(x, is_constant=False)
        return twin if isinstance(twin, Ported) else x
    return _function(translator, x) if callable(x) else x


def _module(translator: Translator, module: Any) -> ModuleView:
    published: dict[str, tuple[Any, Any]] = {}

    def read(name: str) -> Any:
        x = getattr(module, name)
        if isinstance(x, ModuleType) and _package_of(x) != _package_of(module):
            return x
        if name not in published or published[name][0] is not x:
            published[name] = x, _published(translator, x)
        return published[name][1]

    return ModuleView(module, Crossing(read, lambda value: value), read)


def _function(translator: Translator, original: Function) -> Function:
    call = entrance(translator, lambda: translator.translate(original, is_constant=False), original)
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
    vars(wraps(original)(ported))["_xops_ported"] = True
    return ported
