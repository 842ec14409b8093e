"""Wrapping an array at the moment when ported code touches it.

Wrapping on use reaches an array wherever it is held, such as in an object or an iterator, with no
need to convert the arguments first. While a wrapper is alive, its array always gets the same one.
"""

import weakref
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ..._backends import backend_of
from ..._backends.registry import LIBRARIES
from ..._spec import Spec
from .._storage.array import Scalar, Value, Weak, ndarray, over
from .._storage.buffer import Buffer
from .._storage.scope import HOST, Unsupported, current
from .._storage.values import PLAIN, borrowed, copied

SIMPLE = frozenset({*PLAIN, ndarray, Scalar, Weak, range, slice, type(...)})
"""Types whose operators, attributes and items need no porting."""
CODE = frozenset({FunctionType, BuiltinFunctionType, ModuleType, type, np.ufunc, type(np.sum)})
STATELESS = SIMPLE | CODE
"""Types in which ported code stores no array."""
UNWRAPPED = STATELESS | {list, tuple, dict, set, MethodType}
"""Common types that `touch` leaves alone."""

_MOST_TYPES = 4096

_holds_array: dict[type, bool] = {}
_scalars: dict[int, tuple[Any, type[Value]]] = {}


class Handle:
    """The base class of handles. `touch` unwraps them, so ported code never sees one."""

    __slots__ = ("__weakref__", "_xops_place", "_xops_port", "_xops_target")


def target_of(handle: Handle) -> Any:
    return object.__getattribute__(handle, "_xops_target")


def is_array_type(kind: type) -> bool:
    """Whether `kind` is the type of a backend's own arrays.

    Only the type is inspected, since probing a half-built instance would run its `__getattr__`.
    """
    if kind not in _holds_array:
        if len(_holds_array) > _MOST_TYPES:
            _holds_array.clear()
        if issubclass(kind, (np.ndarray, np.generic, Value, Handle)):
            _holds_array[kind] = kind in (np.ndarray, np.memmap)
        else:
            members = {name for base in kind.__mro__ for name in vars(base)}
            is_known = any(is_backend(package_of(base)) for base in kind.__mro__)
            is_standard = "__array_namespace__" in members or kind is Spec
            _holds_array[kind] = is_standard or (is_known and "ndim" in members)
    return _holds_array[kind]


def package_of(x: Any) -> str:
    """The top-level package of a module, a function's code or a class."""
    if type(x) is FunctionType:
        return str(x.__globals__.get("__name__")).partition(".")[0]
    name = x.__name__ if issubclass(type(x), ModuleType) else getattr(x, "__module__", None)
    return str(name).partition(".")[0]


def is_backend(package: str) -> bool:
    """Whether a top-level package belongs to a backend other than NumPy, as `jaxlib` does."""
    return package != "numpy" and package.removesuffix("lib") in LIBRARIES


def touch(x: Any) -> Any:
    """Return the wrapper for an array, the object for a handle, and anything else as it is."""
    kind = type(x)
    if kind in UNWRAPPED:
        return x
    if not is_array_type(kind):
        return target_of(x) if issubclass(kind, Handle) else x
    scope = current()
    if (run := scope.run) is None:
        return x
    if (wrapper := run.wrapper_of(x)) is not None:
        return wrapper
    try:
        wrapper = borrowed(x) if backend_of(x) is not None else None
    except Unsupported:
        return x
    if wrapper is None or (wrapper._place is HOST and wrapper._buffer.data is not x):
        return x  # only NumPy can write to an array in another byte order
    place = wrapper._place
    if (known := _scalars.get(id(x))) is not None:
        return over(known[1], Buffer(place, copied(wrapper, place)))
    if place is not HOST and scope.place is HOST:
        scope.place = place
    run.wrappers[id(x)] = weakref.ref(wrapper)
    run.recent.append(wrapper)
    return wrapper


def note_scalar(x: Any, kind: type[Value]) -> None:
    """Remember that the 0-d array `x` left a ported call as a scalar.

    If it is passed back in, it must become a scalar again, or `+=` would write to it in place.
    """
    if type(x).__weakrefoffset__:
        _scalars[id(x)] = weakref.ref(x, partial(_scalars.pop, id(x))), kind
