"""Access to the compiled core, which may not have been built."""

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
"""The most entries that a lookup table may have, since the core indexes it with 32 bits."""


def is_on() -> bool:
    return compiled is not None and enabled.core


def default_threads() -> int:
    """The value of `OMP_NUM_THREADS`, capped by the processors that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return max(min(int(wanted), cores or 1), 1) if wanted.isdecimal() else cores or 1


class Caller(NamedTuple):
    """The thread count and the allocator of the library that called the kernel."""

    threads: Callable[[], int] = default_threads
    empty: Callable[[Shape, Any], Values] = np.empty


_NUMPY = Caller()
caller = ContextVar("caller", default=_NUMPY)


def threads_for(work: int) -> int:
    """The number of threads to use for a job of about `work` elements."""
    if work < 2 * limits.thread:
        return 1
    return min(caller.get().threads(), work // limits.thread, cpu_quota() or work)


def empty(shape: Shape, dtype: Any) -> Values:
    """Allocate a result with the caller's allocator. If it is returned as is, no copy is needed."""
    return caller.get().empty(shape, dtype)


def ready(x: Values) -> Values:
    """Real `x`, converted or copied if the core cannot read its dtype or its alignment."""
    if x.dtype.char in "?e":
        return x.view(np.uint8) if x.dtype.char == "?" else x.astype(np.float32)
    return x if x.flags.aligned else x.copy()


def flat(x: Values) -> Values:
    """`x` flattened and made `ready`. It is copied if its layout allows no flat view."""
    return ready(x.reshape(-1))
