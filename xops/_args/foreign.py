"""Objects that NumPy could read, but only by dropping a gradient, a device or a task graph."""

import inspect
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from .._backends import NUMPY, backend_of
from .._call import Call

_STRANGERS_MARKS = (
    *("grad", "requires_grad", "stop_gradient", "trainable"),
    *("device", "place", "__cuda_array_interface__"),
)
_HARMLESS = (type(None), int, float, complex, str, range, np.generic, np.ndarray, type, ModuleType)


def refuse_foreign(call: Call, name: str, value: Any) -> None:
    """Raise unless a value of no backend is safe to read on the host."""
    if isinstance(value, _HARMLESS):
        return
    if is_stranger(value):
        raise call.type_error(
            f"{name} is a {_type_name(value)}, which belongs to no backend and would lose its "
            "gradient and its device; convert it with xops.move"
        )
    if held := next(_libraries_within(value, set()), None):
        raise call.type_error(
            f"{name} is a {_type_name(value)} that holds an array of {held}, which would be read "
            "into NumPy's memory; pass that array (xarray's .data, pint's .magnitude), or use "
            "xarray.apply_ufunc"
        )


def is_stranger(value: Any) -> bool:
    """Whether a value of no backend is an array that can carry a gradient or live on a device."""
    # Look statically, or a pandas label such as "grad" would count as an attribute.
    return not isinstance(value, _HARMLESS) and any(
        inspect.getattr_static(value, mark, ...) is not ... for mark in _STRANGERS_MARKS
    )


def _libraries_within(wrapper: Any, seen: set[int]) -> Iterator[str]:
    """The libraries, other than NumPy, whose arrays an object wraps, perhaps several times over."""
    if id(wrapper) in seen or not hasattr(type(wrapper), "__array__"):
        return
    seen.add(id(wrapper))
    # A Dask dataframe is an expression, with no array among its fields.
    if type(wrapper).__module__.startswith("dask."):
        yield "dask"
    for field in _fields(wrapper):
        if (backend := backend_of(field)) is not None:
            if backend is not NUMPY:
                yield backend.name
        elif hasattr(type(field), "__array__") and is_stranger(field):
            yield type(field).__module__.partition(".")[0]
        else:
            yield from _libraries_within(field, seen)


def _fields(value: Any) -> list[Any]:
    """What an object stores. Its properties are left alone, since one may compute or load."""
    state: Any = object.__getstate__(value)
    dictionaries = state if isinstance(state, tuple) else (state,)  # a second dict holds the slots
    return [field for fields in dictionaries if fields for field in fields.values()]


def _type_name(value: Any) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}"
