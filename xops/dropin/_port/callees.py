"""Deciding what runs when ported code calls something.

`follow` chooses among xops's own form of the function, the function's twin, a call on the host, and
the function as it is. Its answer is called at once and never stored, so the program's own objects
keep their original functions.
"""

import sys
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

import numpy as np

from ..._call import Call
from ..._interop import namespace
from .._numpy import looping, randomness
from .._storage.array import Scalar
from .._storage.hosting import Access, Function, HostCall, call_on_host, can_host, hosted
from .._storage.refusal import ROOT, refusal
from .._storage.scope import Run, callee, current
from .._storage.values import (
    arrays_in,
    as_value,
    carries_gradient,
    is_array,
    is_readable,
    mapped,
    natives,
    place_for,
)
from . import numpy_itself, python_itself, scipy_itself
from .kinds import is_model, is_third_party
from .members import member
from .origins import shared
from .reach import any_backend_array, backend_arrays
from .sourceless import without_source
from .sources import codes_in, twin
from .touching import SIMPLE, Handle, is_backend, package_of, target_of, touch

_FOLLOWED = {"functools", "contextlib", "collections", "_collections_abc", "dataclasses", "copy"}
"""The modules of the standard library that are ported, since they call back into user code."""
_WAYS_OUT = {
    "pandas": "convert the Series or DataFrame with its method to_numpy",
    "polars": "convert the Series or DataFrame with its method to_numpy",
    "matplotlib": "plot outside the ported call, or pass host=True to xops.port",
}
"""Libraries that keep their data on the host and are not followed, with advice for the error."""
_OURS = f"{ROOT}."
_FORMS = f"{__package__}.numpy_forms"
_OBJECTS_SEARCHED = 300
_IMMUTABLE_TYPE = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE, which only compiled classes have

_fixed: dict[int, tuple[Any, Any]] = {id(f): (f, own) for f, own in python_itself.FORMS.items()}
"""Replacements that are the same in every call, by the id of the function that they replace."""


def follow(f: Any, run: Run) -> Any:
    """Return what ported code should call in place of `f`."""
    if (known := _fixed.get(id(f))) is not None:
        return known[1]
    kind = type(f)
    if kind is FunctionType:
        return _function(f, run)
    if kind is MethodType:
        return f if type(f.__self__) in SIMPLE else _method(f, run)
    if kind is BuiltinFunctionType or kind is MethodWrapperType:
        return _builtin(f, run)
    if kind is partial:
        return partial(follow(f.func, run), *map(touch, f.args), **f.keywords)
    if issubclass(kind, Handle):
        return follow(target_of(f), run)
    if kind is np.vectorize:
        return looping.vectorize(f.pyfunc, f.otypes, None, f.excluded, False, f.signature)
    if (form := _form_of(f)) is not None:
        return form
    if issubclass(kind, type) and member(kind, "__call__") is vars(type)["__call__"]:
        return _class(f, run)
    if is_model(kind) or not callable(f):
        return f
    if package_of(kind) == "numba" or (
        package_of(kind) == "functools" and hasattr(f, "__wrapped__")
    ):
        return partial(_cached, f)
    if type(method := member(kind, "__call__")) is FunctionType:
        return MethodType(_function(method, run), f)
    return partial(_compiled, f) if is_third_party(package_of(kind)) or _is_cython(kind) else f


def _is_cython(kind: type) -> bool:
    return "cython_function" in kind.__name__


def _form_of(f: Any) -> Any:
    """xops's own form of a function of NumPy or SciPy, or None if there is none."""
    form = numpy_itself.counterpart(f) or scipy_itself.counterpart(f)
    return form and _fixed.setdefault(id(f), (f, form))[1]


def ported(f: FunctionType, run: Run) -> Function:
    """The twin of `f`, or the fallback for a function that has no source."""
    return twin(f) or without_source(f, run)


def _function(f: FunctionType, run: Run) -> Any:
    module = str(f.__globals__.get("__name__"))
    package = module.partition(".")[0]
    if package in ("numpy", "scipy", "bottleneck") and (form := _form_of(f)) is not None:
        return form
    is_library = module.startswith(_OURS) or (package == "numpy" and ".tests." not in module)
    if module == _FORMS or (package in run.packages and not is_library):
        return ported(f, run)
    if package in _FOLLOWED:
        return twin(f) or f
    if package in _WAYS_OUT:
        return partial(_host_only, f, _WAYS_OUT[package])
    is_generated = package.startswith("namedtuple_")
    if is_generated or not is_third_party(package) or _is_for_a_backend(f):
        return f
    return partial(_dependency, f)


_for_a_backend: dict[Any, bool] = {}


def _is_for_a_backend(f: FunctionType) -> bool:
    """Whether `f` is written for a backend such as PyTorch, and so must not be ported.

    That is assumed if its module imports a backend, unless `f` itself names NumPy and no backend.
    """
    key = f.__code__, id(f.__globals__)
    if key not in _for_a_backend:
        variables = dict(f.__globals__)
        modules = {name: package_of(x) for name, x in variables.items() if type(x) is ModuleType}
        named = {modules.get(name, "") for code in codes_in(f.__code__) for name in code.co_names}
        is_numpys = "numpy" in named and not any(map(is_backend, named))
        _for_a_backend[key] = any(map(is_backend, modules.values())) and not is_numpys
    return _for_a_backend[key]


def _method(f: Any, run: Run) -> Any:
    owner = f.__self__
    if isinstance(owner, Call):
        return _own_namespace if f is namespace else partial(_op, f)
    if issubclass(type(owner), randomness.GENERATORS):
        return randomness.drawing(f)
    if is_model(type(owner)):
        return f
    return MethodType(follow(f.__func__, run), touch(owner))


def _op(f: Function, /, *args: Any, **options: Any) -> Any:
    """Call one of xops's ops, after moving its arrays to one place, since it refuses a mixture."""
    values = [as_value(x) for x in arrays_in((args, options))]
    place = place_for(values)
    arrays = iter(natives(values, place, [None] * len(values)))
    args, options = mapped(lambda x: next(arrays) if is_array(x) else x, (args, options))
    return f(*args, **options)


def _own_namespace(*_: Any) -> Any:
    """Replace `xops.namespace`: ported code has wrappers, whose namespace is `xops.dropin`."""
    return sys.modules[f"{ROOT}.dropin"]


def _builtin(f: Any, run: Run) -> Any:
    owner = f.__self__
    if type(f) is MethodWrapperType:  # such as `super().__setattr__`
        if (known := _fixed.get(id(getattr(f.__objclass__, f.__name__)))) is not None:
            return partial(known[1], owner)
    elif isinstance(owner, np.ufunc):
        return getattr(follow(owner, run), f.__name__, None) or hosted(f)
    elif issubclass(type(owner), randomness.GENERATORS):
        return randomness.drawing(f)
    elif owner is None or type(owner) is ModuleType:
        return _form_of(f) or (partial(_compiled, f) if is_third_party(package_of(f)) else f)
    if issubclass(type(owner), (np.ndarray, np.generic)):
        return hosted(f, "if untracked")
    return python_itself.method(f, run)


def _class(cls: Any, run: Run) -> Any:
    package = package_of(cls)
    if issubclass(cls, np.ndarray):
        reason = "a subclass of ndarray cannot live on another backend"
        return lambda *args, **options: call_on_host(cls, args, options, reason=reason)
    if package in _WAYS_OUT:
        return partial(_host_only, cls, _WAYS_OUT[package])
    if is_model(cls) or not (
        is_third_party(package) or package in _FOLLOWED or package in run.packages
    ):
        return cls
    if FunctionType in (type(cls.__new__), type(cls.__init__)):
        return partial(construct, cls)
    is_compiled = cls.__flags__ & _IMMUTABLE_TYPE and is_third_party(package)
    return partial(_compiled, cls) if is_compiled else cls


def construct(cls: Any, /, *args: Any, **options: Any) -> Any:
    """Create an instance as `type.__call__` does, with `__new__` and `__init__` ported."""
    new = cls.__new__
    x = new(cls) if new is object.__new__ else callee(new)(cls, *args, **options)
    if issubclass(type(x), cls) and type(x).__init__ is not object.__init__:
        result = callee(type(x).__init__)(x, *args, **options)
        if result is not None:
            raise TypeError(f"__init__() should return None, not {type(result).__name__!r}")
    return x


_fixed[id(vars(type)["__call__"])] = vars(type)["__call__"], construct


def _as_it_is(f: Function, args: Any, options: dict[str, Any]) -> Any:
    """Call `f` unported, with NumPy arrays in place of wrappers.

    Its results are not moved to the backend, since `f` may have kept references to them.
    """
    result = HostCall(getattr(f, "__name__", "the function"))(f, args, options)
    return tuple(map(touch, result)) if type(result) is tuple else result


def _dependency(f: FunctionType, /, *args: Any, **options: Any) -> Any:
    """Call another package's function, and port it only if it could meet a backend's array."""
    scope, given = current(), (*args, *options.values())
    if scope.run is None:
        return f(*args, **options)
    is_numpys = package_of(f) == "numpy"
    has_callback = is_numpys and any(type(x) is FunctionType for x in given)
    if not (has_callback or any_backend_array(*given, f.__closure__ if is_numpys else f)):
        return (call_on_host if is_numpys else _as_it_is)(f, args, options)
    if scope.allows_host and _are_untracked_data(given):
        return call_on_host(f, args, options)
    return ported(f, scope.run)(*args, **options)


def _are_untracked_data(given: tuple[Any, ...]) -> bool:
    """Whether each backend's array in the arguments can be copied to the host without loss.

    Each must be readable, have no gradient, and not be hidden inside an object.
    """
    direct = arrays_in(given)
    found = backend_arrays(given, _OBJECTS_SEARCHED)
    return bool(direct) and all(
        any(x is y for y in direct) and is_readable(z := touch(x)) and not carries_gradient(z)
        for x in found
    )


def _cached(f: Any, /, *args: Any, **options: Any) -> Any:
    """Call a function that `functools` caches or numba compiles.

    A call with a backend's array bypasses the cache or the compiler, and ports the function inside.
    That way the cache never keeps an autograd graph or a tracer.
    """
    if not any_backend_array(*args, *options.values()):
        result = _as_it_is(f, args, options)
        return shared(result) if package_of(type(f)) == "functools" else result
    if hasattr(f, "nin"):  # it was made by `numba.vectorize`
        return looping.vectorize(f.__wrapped__)(*args, **options)
    inner = getattr(f, "__wrapped__", None)
    return (partial(_compiled, f) if inner is None else callee(inner))(*args, **options)


def _host_only(f: Any, way_out: str, /, *args: Any, **options: Any) -> Any:
    """Call into a library of `_WAYS_OUT`, or refuse with that library's advice."""
    if not can_host((args, options)):
        problem = f"{package_of(f)} can hold only NumPy's arrays, not those of another backend"
        raise refusal(problem, way_out)
    return _compiled(f, *args, **options)


def _compiled(f: Any, /, *args: Any, **options: Any) -> Any:
    """Call compiled code, on the host."""
    args = tuple(map(_as_callback, args))
    options = {name: _as_callback(x) for name, x in options.items()}
    if can_host((args, options), if_allowed=False):
        return _as_it_is(f, args, options)
    # Scalars with no gradient are plain numbers, so passing them does not need `host=True`.
    arrays = [touch(x) for x in arrays_in((args, options))]
    are_numbers = all(isinstance(x, Scalar) and not carries_gradient(x) for x in arrays)
    access: Access = "if untracked" if are_numbers else "if allowed"
    return call_on_host(f, args, options, access, "it is compiled code")


def _as_callback(f: Any) -> Any:
    """Port a function that is passed to compiled code, if it can reach a backend's array.

    A tracked result is refused, since the compiled code would silently drop its gradient.
    """
    if type(f) not in (FunctionType, MethodType, partial) or not any_backend_array(f):
        return f
    scope = current()

    def call(*args: Any, **options: Any) -> Any:
        with scope.entered():
            result = callee(f)(*args, **options)
            return HostCall("the compiled caller of a callback", "if untracked").hosted(result)

    return call
