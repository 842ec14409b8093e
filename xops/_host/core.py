"""The way into the compiled core, which may not have been built."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from .._primitives.tuning import enabled, limits
from .._types import Shape
from .cgroups import cpu_quota
from .keys import Values

try:
    compiled: Any = import_module("..._core", __name__)
except ImportError:
    compiled = None

FLOATS = frozenset(map(np.dtype, "fd"))
MOST_ENTRIES = 1 << 28
"""In a table, which the core indexes with 32 bits."""


def is_on() -> bool:
    return compiled is not None and enabled.core


def default_threads() -> int:
    """As `OMP_NUM_THREADS` says, up to the processors that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return max(min(int(wanted), cores or 1), 1) if wanted.isdecimal() else cores or 1


class Caller(NamedTuple):
    """What the library that wants the result has to say."""

    threads: Callable[[], int] = default_threads
    empty: Callable[[Shape, Any], Values] = np.empty


_NUMPY = Caller()
caller = ContextVar("caller", default=_NUMPY)


def threads_for(work: int) -> int:
    """For about so many elements."""
    if work < 2 * limits.thread:
        return 1
    return min(caller.get().threads(), work // limits.thread, cpu_quota() or work)


def empty(shape: Shape, dtype: Any) -> Values:
    """For a large result. If a kernel returns this very array, the caller need not copy it."""
    return caller.get().empty(shape, dtype)


def ready(x: Values) -> Values:
    """Real values in a dtype and at addresses that the core can read."""
    if x.dtype.char in "?e":
        return x.view(np.uint8) if x.dtype.char == "?" else x.astype(np.float32)
    return x if x.flags.aligned else x.copy()


def flat(x: Values) -> Values:
    """`ready`, along one axis. It is a copy if no one stride leads through `x` in C order."""
    return ready(x.reshape(-1))
