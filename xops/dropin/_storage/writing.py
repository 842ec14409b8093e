"""Assignment into an array or a view."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._primitives.formulas import complex_from
from ..._types import Array, Shape
from .array import Scalar, Value, fresh, layout, read, view
from .scope import HOST, Place, Unsupported, shared_place
from .values import as_value, native, on_host


def assign(target: Value, values: Any) -> None:
    """``target[...] = values``."""
    source = fitted(as_assigned(values, target.dtype), target.shape)
    place, (source,) = ready_for_write(target, [source])
    store(target, native(source, place, target.dtype))


def as_assigned(values: Any, dtype: np.dtype[Any]) -> Value:
    if not isinstance(values, Value) and isinstance(values, np.generic):
        slot = np.empty((), dtype)
        slot[()] = values  # which is stricter than a cast
        return as_value(slot)
    try:
        return as_value(values, dtype)
    except Unsupported:  # such as a pandas column, or an array of objects
        return as_value(np.asarray(values, dtype))


def fitted(source: Value, shape: Shape) -> Value:
    """`source` without the leading axes of length 1 that keep it from broadcasting to a shape."""
    if not source.ndim:
        return source
    own, extra = source.shape, max(source.ndim - len(shape), 0)
    pairs = zip(own[::-1], (*shape[::-1], *(1,) * extra), strict=False)
    if any(length not in (1, wanted) for length, wanted in pairs):
        raise ValueError(f"could not broadcast input array from shape {own} into shape {shape}")
    return view(source, layout(source).squeeze(tuple(range(extra)))) if extra else source


def ready_for_write(target: Value, operands: Sequence[Value]) -> tuple[Place, Sequence[Value]]:
    """Bring a target on the host to the operands or, if someone else holds it, them to it."""
    if not target._is_writeable or isinstance(target, Scalar):
        raise ValueError("assignment destination is read-only")
    buffer = target._buffer
    place = shared_place([x._buffer.place for x in (target, *operands)])
    if buffer.place is not HOST or place is HOST:
        return place, operands
    if buffer.is_constant:
        buffer.check_writable()
    if buffer.is_borrowed:
        return HOST, [fresh(HOST, on_host(x, "a write to a NumPy array")) for x in operands]
    buffer.data, buffer.place = native(fresh(HOST, buffer.data), place), place
    return place, operands


def store(target: Value, values: Array, *, is_fresh: bool = False) -> None:
    """Write a backend's array, of the target's dtype, once `ready_for_write` has passed."""
    buffer, lens = target._buffer, target._lens
    place = buffer.place
    if isinstance(lens, np.dtype):
        values = place.xp.astype(values, buffer.data.dtype)
    elif lens is not None:
        whole = view(target, target._layout)
        whole._lens = "imag" if lens == "real" else "real"
        parts = (values, read(whole)) if lens == "real" else (read(whole), values)
        with place.backend.quiet():
            values = complex_from(place.backend, *parts)
    if is_fresh and target._layout is None and values.shape == buffer.data.shape:
        buffer.update(lambda *_: values)
    else:
        buffer.write(target._layout, values)
