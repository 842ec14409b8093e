"""Tracking where objects came from, and so what ported code may store in them.

Unported code must not find a wrapper in an object that it shares with ported code. So each object
from outside a call gets an `Origin`, which it inherits from the object through which the code
reached it. Objects that the call creates have none.
"""

from collections import deque
from enum import Enum
from functools import partial
from typing import Any

from .._storage.array import Scalar, Value, ndarray
from .._storage.hosting import lent_view
from .._storage.refusal import refusal
from .._storage.scope import HOST, Run, current
from .._storage.values import as_numpys, carries_gradient, is_readable, move
from .reach import swept
from .touching import STATELESS, is_array_type, touch

_PASS_IT = (
    "return the value instead, pass the object that stores it as an argument, or create that "
    "object inside xops.dropin.using"
)


class Origin(Enum):
    """How an object reached a ported call, which decides what becomes of wrappers stored in it."""

    SHARED = "a variable that the original reads too, so it gets NumPy's arrays at once"
    GIVEN = "an argument, which gets the backend's arrays when the call ends"
    HANDLED = "an object that the caller holds only through a handle, so it keeps its wrappers"


def origin_of(x: Any, run: Run) -> Origin | None:
    known = run.origins.get(id(x))
    return None if known is None else known[1]


def arrived(x: Any, origin: Origin, run: Run) -> Any:
    """Touch an object from outside the call, and record its origin unless it already has one."""
    y = touch(x)
    if y is not x:
        if origin is Origin.SHARED and type(y) is ndarray and not y._place.backend.is_mutable:
            y._buffer.freeze(
                f"an array that outlives the call, but {y._place.backend.name} arrays cannot change"
            )
        elif not isinstance(y, Value):
            run.origins.setdefault(id(y), (y, Origin.HANDLED))
    elif type(x) not in STATELESS and _is_unknown(x, run) and not is_array_type(type(x)):
        run.origins[id(x)] = x, origin
        if isinstance(x, tuple):  # its items can be unpacked without passing through a hook
            opened(x, run)
    return y


def _is_unknown(x: Any, run: Run) -> bool:
    return id(x) not in run.origins and id(x) not in run.made


def shared(x: Any) -> Any:
    """The hook for reading a variable that outlives the call, such as a global."""
    run = current().run
    return x if run is None else arrived(x, Origin.SHARED, run)


def reached(y: Any, holder: Any, store: Any = None, key: Any = None) -> Any:
    """Touch `y`, which was read from `holder`, and give it the holder's origin.

    `store[key]` is where `y` was found, if that is in a dict or a list. `Buffer.reclaim` needs it.
    """
    run = current().run
    if run is None:
        return y
    origin = origin_of(holder, run)
    found = touch(y) if origin is None else arrived(y, origin, run)
    is_on_host = found is not y and type(found) is ndarray and found._place is HOST
    if is_on_host and type(store) in (dict, list) and origin is not Origin.SHARED:
        found._buffer.slot = store, key
        if origin is Origin.GIVEN:
            run.written[id(holder)] = holder
    return found


def opened(container: Any, run: Run) -> None:
    """Pass a container's origin on to all that it holds, since code is about to iterate."""
    origin, kind = origin_of(container, run), type(container)
    base: Any = next((b for b in (dict, list, tuple, deque) if issubclass(kind, b)), None)
    if origin is None or base is None:
        return
    items = list(dict.values(container) if base is dict else base.__iter__(container))
    if not STATELESS.issuperset(map(type, items)):
        for at, x in enumerate(items):
            if not is_array_type(type(x)):
                arrived(x, origin, run)
            elif base is list:
                reached(x, container, container, at)


def stored(holder: Any, value: Any) -> Any:
    """Prepare `value` to be stored in `holder`, and record the write if the caller owns that."""
    run = current().run
    if run is None or (known := run.origins.get(id(holder))) is None:
        return value
    if known[1] is Origin.SHARED:
        return exported(value)
    if known[1] is Origin.GIVEN:
        run.written[id(holder)] = holder
        if type(value) not in STATELESS:
            swept(value, lambda x: x, partial(_note_as_made, run))
    return value


def _note_as_made(run: Run, x: Any) -> bool:
    """Keep a new object from passing for the caller's own when it is read back from an argument."""
    if is_new := _is_unknown(x, run):
        run.made[id(x)] = x
    return is_new


def exported(value: Any) -> Any:
    """Replace the wrappers in `value` with NumPy's arrays, for storing in a shared variable."""
    run = current().run
    if run is None or (type(value) in STATELESS and not isinstance(value, Value)):
        return value

    def enters(x: Any) -> bool:
        is_new = id(x) not in run.origins
        run.origins.setdefault(id(x), (x, Origin.SHARED))
        return is_new

    return swept(value, as_shared, enters)


def as_shared(x: Any) -> Any:
    """Convert one wrapper or array to NumPy's, or refuse if it is tracked or traced."""
    y = touch(x) if is_array_type(type(x)) else x
    if not isinstance(y, Value):
        return x
    if y._place is not HOST:
        if carries_gradient(y) or not is_readable(y):
            problem = "storing a tracked or traced value outside the call would cut its gradient"
            raise refusal(problem, _PASS_IT)
        if isinstance(y, Scalar):
            return as_numpys(y, "storing")
        if y._buffer.source is not None or y._buffer.is_borrowed:
            return as_numpys(y, "storing").copy()
        move(y, HOST)  # so that the code's later writes still reach the variable
    return as_numpys(y, "storing") if isinstance(y, Scalar) else lent_view(y)
