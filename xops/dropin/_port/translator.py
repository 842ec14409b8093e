"""What each object means inside a ported package, and what it is again outside."""

from __future__ import annotations

import math
import sys
from functools import partial, wraps
from threading import RLock
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from ..._backends import backend_of
from ..._backends.registry import LIBRARIES
from ..._call import Call
from ..._helpers import namespace
from .._numpy import looping, python_math, randomness, table
from .._storage.array import Scalar, Value, Weak
from .._storage.hosting import Function, StandIn, call_on_host, can_host
from .._storage.refusal import ROOT
from .._storage.scope import HOST, Place, Unsupported, current
from .._storage.values import PLAIN, arrays_in, as_value, mapped, on_host
from . import classes, scipy_itself
from .arguments import is_native, revealed
from .calls import entrance
from .classes import Ported, PortedType, Ways
from .functions import Functions, closure_of, is_module, is_ported
from .shared import Crossing, DictView, ListView, ModuleView

_MATH = {
    id(f): python_math.counterpart(f) for f in vars(math).values() if type(f) is BuiltinFunctionType
}
_FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType, partial)
_lock = RLock()


def _own_namespace(*xs: Any) -> Any:
    """`xops.namespace` for ported code, whose arrays have NumPy's dtypes."""
    return sys.modules[f"{ROOT}.dropin"]


def module_of(x: Any) -> str:
    if isinstance(x, ModuleType):
        return x.__name__
    if type(x) is FunctionType:
        return str(x.__globals__.get("__name__"))
    return str(getattr(x if isinstance(x, type) else type(x), "__module__", ""))


def _within(module: str, package: str) -> bool:
    return module == package or module.startswith(f"{package}.")


class Translator:
    """For one top-level package. Nothing that it makes depends on a backend or a device."""

    def __init__(self, package: str, allows_host: bool, numpy: Translator | None) -> None:
        self.package, self.allows_host, self.numpy = package, allows_host, numpy or self
        self.shared = Crossing(self.translate, self.export)
        self._arguments = Crossing(partial(self.translate, is_constant=False), self._reveal)
        self._ways = Ways(self.shared, self._as_method, self._adopt, self._reveal)
        self._functions = Functions(self.shared)
        self._made: dict[int, tuple[Any, Any]] = {}
        self._standing: WeakValueDictionary[tuple[int, bool], Any] = WeakValueDictionary()
        """What stands for an object for as long as code holds it, so that `is` keeps its answer."""
        self._exported: WeakValueDictionary[int, Any] = WeakValueDictionary()

    def owns(self, x: Any) -> bool:
        module = module_of(x)
        return _within(module, self.package) and not _within(module, ROOT)

    def settle(self) -> None:
        with _lock:
            self._functions.settle()

    # Into ported code

    def translate(self, x: Any, is_constant: bool = True) -> Any:
        kind = type(x)
        if kind in PLAIN:
            return x
        if (made := self._made.get(id(x))) is not None:
            return made[1]
        if kind is FunctionType and (function := self._functions.known(x)) is not None:
            return function
        if isinstance(x, (Value, StandIn, Ported, PortedType, ModuleView)):
            return x
        crossing = self.shared if is_constant else self._arguments
        if backend_of(x) is not None:
            return self._array(x, is_constant and id(x) not in self._exported)
        if isinstance(x, (dict, list)):
            view = (DictView if isinstance(x, dict) else ListView)(x, crossing)
            return self._standing.setdefault((id(x), is_constant), view)
        if isinstance(x, tuple):
            items = x if PLAIN.issuperset(map(type, x)) else list(map(crossing.inward, x))
            is_same = all(new is old for new, old in zip(items, x, strict=True))
            return x if is_same else getattr(x, "_make", kind)(items)
        if kind is MethodType and isinstance(x.__self__, Call):
            return _own_namespace if x is namespace else self._adopting(x)
        if kind is MethodType and not isinstance(x.__self__, randomness.GENERATORS):
            function, owner = self.translate(x.__func__), crossing.inward(x.__self__)
            return (
                x if function is x.__func__ and owner is x.__self__ else MethodType(function, owner)
            )
        if kind is partial:
            parts = (x.func, *x.args, *x.keywords.values())
            own = list(map(crossing.inward, parts))
            if all(new is old for new, old in zip(own, parts, strict=True)):
                return x
            keywords = dict(zip(x.keywords, own[1 + len(x.args) :], strict=True))
            return partial(own[0], *own[1 : 1 + len(x.args)], **keywords)
        with _lock:
            return self._object(x, is_constant)

    def argument(self, x: Any) -> Any:
        found = self.translate(x, is_constant=False)
        if isinstance(found, Value) and found._buffer.place is not HOST:
            found._buffer.is_constant = False  # the call itself sees its writes
        is_foreign = found is x and type(x) in _FUNCTIONS and not is_ported(x)
        return self._adopting(x) if is_foreign else found

    def _adopting(self, function: Function) -> Function:
        """For a callback or an op, which may answer with a backend's own arrays."""
        return wraps(function)(lambda *xs, **options: mapped(self._adopt, function(*xs, **options)))

    def _adopt(self, x: Any) -> Any:
        if isinstance(x, (Value, type)) or not (is_native(x) or self.owns(type(x))):
            return x
        return x if isinstance(x, (dict, list, tuple)) else self.translate(x, is_constant=False)

    def _array(self, x: Any, is_constant: bool) -> Any:
        try:
            array = as_value(x)
        except Unsupported:
            return x
        buffer = array._buffer
        if buffer.place is not HOST or buffer.data is not x:
            buffer.is_constant = (
                buffer.data is not x or not buffer.is_borrowed
            )  # a write would be lost
            return array
        buffer.is_constant = is_constant
        return self._standing.setdefault((id(x), True), array)

    def _object(self, x: Any, is_constant: bool) -> Any:
        kind = type(x)
        if id(x) in _MATH:
            return _MATH[id(x)]
        if isinstance(x, np.vectorize):
            pyfunc = self.translate(x.pyfunc)
            return looping.vectorize(pyfunc, x.otypes, None, x.excluded, False, x.signature)
        if isinstance(x, randomness.GENERATORS):
            return randomness.Generator(x)
        if isinstance(x, ModuleType) or (self.owns(kind) and is_module(x)):
            return self._keep(x, self._module(x))
        if callable(x) and (covered := scipy_itself.counterpart(x)) is not None:
            return x if isinstance(x, np.ufunc) else self._keep(x, covered)
        if self.numpy is not self and self.numpy.owns(x) and not self._leads_in(x):
            return self.numpy.translate(x, is_constant)
        if isinstance(x, type):
            return self._class(x)
        if kind is FunctionType:
            return self._function(x)
        if self.owns(kind):
            return self._twin(x, is_constant)
        if callable(x) and self.owns(wrapped := unwrapped(x)) and wrapped is not x:
            return self._keep(x, self._bypassed(x))
        if kind is BuiltinFunctionType or "cython_function" in kind.__name__:
            return self._foreign(x)
        return x

    def _keep(self, x: Any, made: Any) -> Any:
        self._made[id(x)] = x, made
        return made

    def _module(self, module: Any) -> Any:
        name = module.__name__
        if self.numpy is not self and _within(name, "numpy"):
            return self.numpy.translate(module)
        if not (_within(name, self.package) or name in ("math", ROOT) or _is_third_party(name)):
            return module

        def read(name: str) -> Any:
            self._functions.flush(module)
            return self.translate(getattr(module, name))

        return ModuleView(module, self.shared, read)

    def _class(self, cls: type) -> Any:
        if not (self.owns(cls) and (classes.is_copyable(cls) or issubclass(cls, np.ndarray))):
            return cls
        bases = tuple([self.translate(b) if self.owns(b) else b for b in cls.__bases__])
        if id(cls) in self._made:  # a member of a base has led back here
            return self._made[id(cls)][1]
        made = self._keep(cls, classes.empty_copy(cls, bases, self._ways))
        classes.fill(made, cls, self._ways)
        return made

    def _function(self, function: FunctionType) -> Any:
        if is_ported(function) or _within(module_of(function), ROOT):
            return function
        if (known := self._functions.known(function)) is not None:
            return known
        if self.owns(function):
            return self._functions.copy(function)
        if hasattr(function, "dispatch") and self._leads_in(unwrapped(function)):
            return self._keep(function, self._dispatching(function))
        if any(map(self._leads_in, closure_of(function))):
            return self._functions.copy(function, self._leads_in)
        return self._foreign(function)

    def _leads_in(self, x: Any) -> bool:
        return callable(x) and not isinstance(x, type) and self.owns(unwrapped(x))

    def _dispatching(self, function: Any) -> Function:
        """For `functools.singledispatch`, whose registry holds the originals."""

        def call(*args: Any, **options: Any) -> Any:
            kind = self.original(args[0].__class__)
            return self.translate(function.dispatch(kind))(*args, **options)

        return wraps(function)(call)

    def _bypassed(self, wrapper: Any) -> Function:
        """For a cache or a compiler, which can serve only calls that hold no array."""

        def call(*args: Any, **options: Any) -> Any:
            if PLAIN.issuperset(map(type, (*args, *options.values()))):
                self.settle()
                return self.translate(wrapper(*args, **options))
            return self.translate(wrapper.__wrapped__)(*args, **options)

        for name in ("cache_clear", "cache_info"):
            setattr(call, name, getattr(wrapper, name, None))
        return wraps(wrapper, updated=())(call)

    def _foreign(self, function: Any) -> Any:
        """Another library's function gets NumPy's arrays where it may, and else is left to try."""
        if not _is_third_party(str(getattr(function, "__module__", None) or "builtins")):
            return function
        if type(function) is FunctionType and "<locals>" in function.__qualname__:
            return function

        def call(*args: Any, **options: Any) -> Any:
            arrays = [x for x in arrays_in((args, options)) if not isinstance(x, Scalar)]
            if can_host((args, options)) or (arrays and type(function) is not FunctionType):
                return call_on_host(function, args, options)
            return function(*args, **options)

        return self._keep(function, wraps(function)(call))

    def _twin(self, x: Any, is_constant: bool) -> Any:
        key = id(x), is_constant
        if (twin := self._standing.get(key)) is not None:
            return twin
        cls = self.translate(type(x))
        if not issubclass(cls, Ported):
            return x
        try:
            twin = self._standing[key] = object.__new__(cls)
        except TypeError:  # its state is in a compiled base
            return x
        classes.make_twin(twin, x, self.shared if is_constant else self._arguments)
        return twin

    def _as_method(self, function: Any) -> Any:
        ported = self.translate(function)
        if ported is function:
            return function
        from_outside = entrance(self, lambda: ported, None)

        def method(*args: Any, **options: Any) -> Any:
            if current().is_ported and not any(map(is_native, args)):
                return ported(*args, **options)
            return from_outside(*args, **options)

        return wraps(function)(method)

    # Out of ported code

    def original(self, x: Any) -> Any:
        """The object that this one stands for, or itself."""
        if isinstance(x, ModuleView):
            return x._module
        if isinstance(x, PortedType):
            return x
        if type(x) is FunctionType and (found := self._functions.original(x)) is not None:
            return found
        return table.originals().get(id(x), x)

    def _reveal(self, value: Any, place: Place | None = None) -> Any:
        place = place if isinstance(place, Place) else current().place
        if isinstance(value, StandIn):
            return value.original
        return mapped(lambda x: revealed(x, place), value)

    def export(self, value: Any, replaced: Any = None) -> Any:
        """For a variable that the original reads too, and so must hold only NumPy's arrays."""
        if is_native(replaced) and backend_of(replaced) is not HOST.backend:
            return self._reveal(value)
        return value.original if isinstance(value, StandIn) else mapped(self._export, value)

    def _export(self, x: Any) -> Any:
        if isinstance(x, Value):
            return self._export_array(x)
        if isinstance(x, StandIn):
            return x.original
        if isinstance(x, PortedType):
            return vars(x).get("_xops_original", x)
        if not isinstance(x, Ported) or (cls := vars(type(x)).get("_xops_original")) is None:
            return self.original(x)
        if (original := classes.original_of(x)) is None:
            original, state = object.__new__(cls), object.__getattribute__(x, "__dict__")
            classes.make_twin(x, original, self.shared)
            for name, value in state.items():
                object.__setattr__(original, name, self.export(value))
        return original

    def _export_array(self, x: Value) -> Any:
        purpose, buffer = "storing outside the call", x._buffer
        values = on_host(x, purpose)
        if isinstance(x, Scalar):
            return values.item() if type(x) is Weak else values[()]
        if buffer.place is not HOST:
            if buffer.is_borrowed:
                return np.array(values)
            buffer.place, buffer.data = HOST, np.array(buffer.place.backend.to_numpy(buffer.data))
        buffer.is_borrowed = True  # later writes must reach it
        values = on_host(x, purpose)
        if not buffer.is_constant:
            self._exported[id(values)] = values
        return values


def unwrapped(x: Any) -> Any:
    for _ in range(20):
        if isinstance(x, type) or not callable(x) or not hasattr(x, "__wrapped__"):
            break
        x = x.__wrapped__
    return x


def _is_third_party(module: str) -> bool:
    package = module.partition(".")[0]
    is_backend = package in LIBRARIES or package.removesuffix("lib") in LIBRARIES
    return not (package in sys.stdlib_module_names or is_backend or _within(module, ROOT))
