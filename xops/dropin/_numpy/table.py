"""What stands in for each of NumPy's functions and classes that xops has its own form of."""

import operator
from functools import cache
from typing import Any

import numpy as np

from .._core.array import ndarray
from .._core.hosting import or_on_host
from . import adapters, creation, dtypes, forwarding, indexing, looping, ufuncs, views

# These convert what they cannot hold, such as text beside numbers, with no need of leave.
_CONVERSIONS = ("array", "asanyarray", "asarray", "astype")


@cache
def by_name() -> dict[str, Any]:
    functions: dict[str, Any] = {}
    for module in (forwarding, views, creation, adapters, looping):
        functions.update(module.FUNCTIONS)
    return {
        **{
            name: or_on_host(
                _numpys(name), f, "if untracked" if name in _CONVERSIONS else "if allowed"
            )
            for name, f in functions.items()
        },
        **ufuncs.FUNCTIONS,
        **dtypes.CLASSES,
        **looping.CLASSES,
        "ndarray": ndarray,
        "flatiter": indexing.flatiter,
    }


@cache
def by_identity() -> dict[int, Any]:
    """NumPy's own modules also call what its dispatchers wrap."""
    pairs = [(_numpys(name), member) for name, member in by_name().items()]
    return {id(f): member for own, member in pairs for f in (own, getattr(own, "__wrapped__", own))}


@cache
def originals() -> dict[int, Any]:
    return {id(member): _numpys(name) for name, member in by_name().items()}


def _numpys(name: str) -> Any:
    return operator.attrgetter(name)(np)
