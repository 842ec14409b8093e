"""Assignment into an array or a view.

`assign` does the whole job. Callers that compute the new values themselves use its two halves:
`ready_for_write` chooses the place of the write, and `store` performs it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._primitives.formulas import complex_from
from ..._types import Array, Shape
from .array import Scalar, Value, fresh, layout, owner, read, view
from .refusal import refusal
from .scope import HOST, NotNumeric, Place, Unsupported, current, shared_place
from .values import as_numpys, as_value, carries_gradient, is_readable, move, native, on_host


def assign(target: Value, values: Any) -> None:
    """``target[...] = values``."""
    source = fitted(as_assigned(values, target.dtype), target.shape)
    place, (source,) = ready_for_write(target, [source])
    store(target, native(source, place, target.dtype))


def as_assigned(values: Any, dtype: np.dtype[Any]) -> Value:
    """Wrap the right side of an assignment, with NumPy's checks on scalars that do not fit."""
    if (
        isinstance(values, Scalar)
        and dtype.kind in "iu"
        and values.dtype != dtype
        and is_readable(values)
    ):
        values = as_numpys(values, "an assignment", detach=True)
    if not isinstance(values, Value) and isinstance(values, (np.generic, float)):
        slot = np.empty((), dtype)
        slot[()] = values  # unlike a cast, this raises for a value that does not fit
        return as_value(slot)
    try:
        return as_value(values, dtype)
    except Unsupported:  # such as a pandas column, or an array of objects
        return as_value(np.asarray(values, dtype))


def fitted(source: Value, shape: Shape) -> Value:
    """Check that `source` broadcasts to a shape, and drop its extra leading axes of length 1."""
    if not source.ndim:
        return source
    own, extra = source.shape, max(source.ndim - len(shape), 0)
    pairs = zip(own[::-1], (*shape[::-1], *(1,) * extra), strict=False)
    if any(length not in (1, wanted) for length, wanted in pairs):
        raise ValueError(f"could not broadcast input array from shape {own} into shape {shape}")
    return view(source, layout(source).squeeze(tuple(range(extra)))) if extra else source


def ready_for_write(target: Value, operands: Sequence[Value]) -> tuple[Place, Sequence[Value]]:
    """Check that `target` can be written, and return the write's place and its operands.

    If the target is on the host and the operands are not, the target moves to their place. If it
    cannot move, because someone else holds its memory, the operands are copied to the host.
    """
    if not target._is_writeable or isinstance(target, Scalar):
        raise ValueError("assignment destination is read-only")
    buffer = target._buffer
    place = shared_place([x._place for x in (target, *operands)])
    if buffer.source is not None and buffer.source is not buffer.data and buffer.place is HOST:
        raise NotNumeric("the array being written has a non-native byte order")
    if buffer.place is not HOST or place is HOST:
        if buffer.source is not None and not buffer.is_borrowed and (run := current().run):
            run.replaced[id(buffer.source)] = owner(target)
        return place, operands
    if buffer.reclaim(owner(target)):
        move(target, place)
        return place, operands
    if any(map(carries_gradient, operands)):
        raise refusal(
            "writing a value into a NumPy array from outside the call would cut its gradient",
            "write to a copy, or create the array on the backend, such as inside xops.dropin.using",
        )
    return HOST, [fresh(HOST, on_host(x, "a write to a NumPy array")) for x in operands]


def store(target: Value, values: Array, *, is_fresh: bool = False) -> None:
    """Write a backend's array of the target's dtype, after `ready_for_write` has passed.

    `is_fresh` says that nothing else holds `values`, so the buffer may adopt them without a copy.
    """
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
