"""Tests for which packages and classes hold code that should be ported.

The standard library, the backends and xops itself are not NumPy code. An instance needs a handle
only if its class has Python methods from some other package.
"""

import sys
from collections import deque
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from types import FunctionType
from typing import Any

import numpy as np

from .._storage.refusal import ROOT
from .touching import is_backend, package_of

CONTAINERS = (list, dict, set, deque)
KEEP_THEIR_CLASS = (
    BaseException,
    Enum,
    tuple,
    dict,
    int,
    float,
    str,
    bytes,
    np.ndarray,
    np.generic,
)
"""Instances of these never get a handle, whatever methods they have."""

_CLASSES_KEPT = 1024


def _for_each_class(test: Callable[[type], bool]) -> Callable[[type], bool]:
    return lru_cache(_CLASSES_KEPT)(test)


@cache
def is_third_party(package: str) -> bool:
    """False for the standard library, xops and the backends. True for NumPy and `__main__`."""
    is_standard = package in sys.stdlib_module_names and package != "__main__"
    return not (is_standard or is_backend(package) or package == ROOT.partition(".")[0])


@_for_each_class
def is_model(kind: type) -> bool:
    """Whether a class is a backend's or derives from one, as a `torch.nn.Module` does."""
    return any(is_backend(package_of(base)) for base in kind.__mro__)


@_for_each_class
def has_methods(kind: type) -> bool:
    """Whether a class has Python code of its own, beyond what a dataclass is given."""
    if issubclass(kind, KEEP_THEIR_CLASS) or is_model(kind):
        return False
    return any(
        isinstance(x, (property, classmethod, staticmethod))
        or (hasattr(type(x), "__get__") and _is_written(x))
        for base in kind.__mro__
        if is_third_party(package_of(base))
        for x in vars(base).values()
    )


def _is_written(x: Any) -> bool:
    """Whether a method or descriptor comes from source code, and is not generated or built in."""
    if type(x) is not FunctionType:
        return package_of(type(x)) != "builtins" and "tuplegetter" not in type(x).__name__
    code = getattr(x, "__wrapped__", x)
    is_generated = getattr(code, "__code__", x.__code__).co_qualname.startswith("__create_fn__")
    return not is_generated and package_of(x) != "dataclasses" and x.__name__ != "__annotate__"
