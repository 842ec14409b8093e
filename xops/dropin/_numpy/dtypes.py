"""The scalar types, such as `float64`, and the functions that describe dtypes.

The drop-in's dtypes are NumPy's own. These replacements exist to accept wrappers, and to meet the
Array API standard where NumPy's do not.
"""

import copyreg
from typing import Any

import numpy as np

from .._storage.array import Value
from .._storage.hosting import call_on_host
from .._storage.scope import NUMERIC, Unsupported, current
from .._storage.values import PLAIN
from . import creation, views


class ScalarType(type):
    """The metaclass of the drop-in's scalar types, which can be called with a backend's values.

    Each such type is a subclass of NumPy's, so NumPy accepts it as a dtype.
    """

    @property
    def original(cls) -> type:
        return cls.__mro__[1]

    def __call__(cls, *args: Any) -> Any:
        if PLAIN.issuperset(map(type, args)):
            return cls.original(*args)
        try:
            x = creation.asarray(
                args[0] if len(args) == 1 else args[0] + 1j * args[1], cls.original
            )
        except Unsupported:
            return call_on_host(cls.original, args, {})
        return x if x.ndim else views.as_scalar(x)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.original)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, cls.original)

    def __eq__(cls, other: object) -> Any:
        return other is cls or cls.original == other

    def __hash__(cls) -> int:
        return hash(cls.original)


copyreg.pickle(ScalarType, lambda cls: (getattr, (np.dtype(cls), "type")))


class finfo:
    """NumPy's `finfo`, with the standard's fields as Python's numbers."""

    def __init__(self, dtype: Any) -> None:
        self._info = np.finfo(getattr(dtype, "dtype", dtype) if isinstance(dtype, Value) else dtype)

    def __getattr__(self, name: str) -> Any:
        value = getattr(object.__getattribute__(self, "_info"), name)
        is_standard = name in ("eps", "max", "min", "smallest_normal")
        return value.item() if is_standard else value

    def __repr__(self) -> str:
        return repr(self._info)


def iinfo(int_type: Any) -> Any:
    return np.iinfo(int_type.dtype if isinstance(int_type, Value) else int_type)


def isdtype(dtype: Any, kind: Any) -> bool:
    kinds = kind if isinstance(kind, tuple) else (kind,)
    dtype, *others = (x.original if isinstance(x, ScalarType) else x for x in (dtype, *kinds))
    return np.isdtype(dtype, tuple(others))


class __array_namespace_info__:
    """The standard's inspection functions, for the current backend."""

    def __init__(self) -> None:
        self._place = current().place
        self._own = self._place.xp.__array_namespace_info__()

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_own"), name)

    def dtypes(self, *, device: Any = None, kind: Any = None) -> dict[str, Any]:
        return {name: np.dtype(name) for name in self._own.dtypes(device=device, kind=kind)}

    def default_dtypes(self, *, device: Any = None) -> dict[str, Any]:
        place, widest = self._place, dict[str, Any](np.__array_namespace_info__().default_dtypes())
        return {kind: place.numpy_dtypes[place.dtype(dtype)] for kind, dtype in widest.items()}


_TYPES = {dtype.type for dtype in NUMERIC} | {np.longlong, np.ulonglong, np.intc, np.uintc}

CLASSES: dict[str, Any] = {
    **{t.__name__: ScalarType(t.__name__, (t,), {"__module__": "numpy"}) for t in _TYPES},
    **{f.__name__: f for f in (finfo, iinfo, isdtype, __array_namespace_info__)},
}
