"""What the transforms share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from .._args import Place
from .._args.placement import numbered
from .._args.trees import place_of_callback
from .._backends import backend_of
from .._call import Call
from .._trees import leaves


def has_backend(x: Any) -> bool:
    return backend_of(x) is not None


def place_of_call(call: Call, *trees: Any) -> Place:
    """The backend and device of the arrays that are nested anywhere in a call's arguments."""
    return place_of_callback(call, numbered(tuple(leaves(trees, has_backend))))


def in_place_of(f: Callable[..., Any]) -> Callable[[Any], Callable[..., Any]]:
    """Like `functools.wraps`, but without copying the attributes of `f`.

    Those include markers, such as that of a ported function, which do not hold for the wrapper.
    """
    return wraps(f, updated=())
