"""The table of NumPy's functions and classes that the drop-in implements itself.

It merges the tables of the other modules, and gives each function a fallback to the host.
"""

import inspect
import operator
from functools import cache
from typing import Any

import numpy as np

from .._storage.array import ndarray
from .._storage.hosting import or_on_host
from . import adapters, creation, dtypes, forwarding, in_place, indexing, looping, ufuncs, views

_WIDENED_BY_THE_STANDARD = ("argsort", "clip", "fft.fftfreq", "fft.rfftfreq", "sort")
"""These take the standard's parameters as well as NumPy's, so they show their own signature."""


@cache
def by_name() -> dict[str, Any]:
    """Each implementation, by its name in NumPy, such as "linalg.norm"."""
    functions: dict[str, Any] = {}
    for module in (forwarding, views, creation, adapters, in_place, looping):
        functions.update(module.FUNCTIONS)
    return {
        **{name: _published(name, f) for name, f in functions.items()},
        **ufuncs.FUNCTIONS,
        **dtypes.CLASSES,
        **looping.CLASSES,
        "ndarray": ndarray,
        "flatiter": indexing.flatiter,
    }


def _published(name: str, portable: Any) -> Any:
    function = or_on_host(_numpys(name), portable)
    if name in _WIDENED_BY_THE_STANDARD:
        vars(function)["__signature__"] = inspect.signature(portable)
    return function


@cache
def by_identity() -> dict[int, Any]:
    """Each implementation, by the id of NumPy's object.

    The function inside each of NumPy's dispatchers is listed too, since NumPy's own modules call
    some of those directly.
    """
    pairs = [(_numpys(name), member) for name, member in by_name().items()]
    return {id(f): member for own, member in pairs for f in (own, getattr(own, "__wrapped__", own))}


@cache
def originals() -> dict[int, Any]:
    """NumPy's objects, by the id of their implementations here."""
    return {id(member): _numpys(name) for name, member in by_name().items()}


def _numpys(name: str) -> Any:
    return operator.attrgetter(name)(np)
