"""Turning wrappers back into a backend's own arrays as they leave a ported call.

Where possible the caller gets the wrapper's own memory, so that later writes are shared.
"""

from typing import Any

import numpy as np

from .._storage.array import Scalar, Value, owner
from .._storage.hosting import lent_view
from .._storage.scope import HOST, NUMERIC, Place
from .._storage.values import as_numpys, as_value, copied, move, native
from .touching import note_scalar


def revealed(x: Value, place: Place, *, is_kept: bool) -> Any:
    """The backend's array for `x`.

    `is_kept` says that ported code keeps the wrapper, so a write to either must reach both.
    """
    if isinstance(x, Scalar):
        if x._place is HOST is place:
            return as_numpys(x, "a result")
        y = (copied if is_kept else native)(x, place if x._place is HOST else x._place)
        note_scalar(y, type(x))
        return y
    if x._place is HOST and place is not HOST and x._buffer.reclaim(owner(x)):
        move(x, place)
    if x._place is HOST:
        return lent_view(x)
    if is_kept:
        x._buffer.lend()
    return native(x, x._place)


def is_cut_off(x: Value, y: Any) -> bool:
    """Whether `y`, revealed from the view `x`, is a copy, so that a write to it would be lost.

    That happens if the backend cannot express the view, as PyTorch cannot a reversed one.
    """
    backend = x._place.backend
    is_view = x._layout is not None and x.size and not isinstance(x, Scalar)
    return bool(is_view and backend.is_mutable and not backend.may_share_memory(y, x._buffer.data))


def sent(x: Any, place: Place) -> Any:
    """Copy a numeric NumPy array or scalar to `place`. Return anything else as it is."""
    is_numpys = type(x) is np.ndarray or issubclass(type(x), np.generic)
    if place is HOST or not is_numpys or x.dtype.newbyteorder("=") not in NUMERIC:
        return x
    y = native(as_value(x), place)
    if type(x) is not np.ndarray:
        note_scalar(y, Scalar)
    return y
