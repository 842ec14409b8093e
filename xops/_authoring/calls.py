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
    """That of the arrays anywhere in a call's arguments."""
    return place_of_callback(call, numbered(tuple(leaves(trees, has_backend))))


def in_place_of(f: Callable[..., Any]) -> Callable[[Any], Callable[..., Any]]:
    """It takes the name and the docstring, but none of the marks that stand for `f` itself."""
    return wraps(f, updated=())
