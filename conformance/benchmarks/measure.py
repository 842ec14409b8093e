"""Check and time one row on one backend at one size."""

from __future__ import annotations

import itertools
import math
import timeit
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

import xops

from .row import Call, Row, map_leaves
from .targets import Target

BATCH_SECONDS = 1e-3
#: A call that takes this many seconds is timed only once.
LONG_CALL = 1.0


@dataclass
class Measurement:
    """Times are in seconds per call, and memory is in bytes. A tiny row has size 0."""

    family: str
    name: str
    backend: str
    size: int
    view: bool
    xops_time: float | None = None
    native_time: float | None = None
    xops_memory: int | None = None
    native_memory: int | None = None
    input_memory: int = 0
    note: str = ""
    error: str = ""

    @property
    def ratio(self) -> float | None:
        return self.native_time / self.xops_time if self.native_time and self.xops_time else None


def measure(family: str, row: Row, target: Target, size: int, seconds: float) -> Measurement:
    is_view = target.library_name in row.views
    result = Measurement(family, row.name, target.name, size, is_view)
    try:
        ours, native, result.input_memory = row.bind(target, size)
        _check(result, row, target, ours, native)
        time_in_turns(result, target, ours, native, seconds)
    except Exception as error:  # One broken row must not cost the others their results.
        result.error = f"{type(error).__name__}: {error}"
    return result


def _check(result: Measurement, row: Row, target: Target, ours: Call, native: Call | None) -> None:
    """Run both sides for their memory and their answers, and raise if they disagree."""
    ours()  # A first call may import modules and fill caches.
    answer, result.xops_memory = target.run_with_peak(ours)
    if native is None:
        result.note = "no native function"
        return
    expected, result.native_memory = target.run_with_peak(native)
    if reason := row.differs.get(target.library_name):
        result.note = f"not compared: {reason}"
    elif not (row.agree or agree)(*map_leaves(_to_numpy, (answer, expected))):
        raise ValueError("xops and native disagree")


def time_in_turns(
    result: Measurement, target: Target, ours: Call, native: Call | None, seconds: float
) -> None:
    times = best_times([call for call in (ours, native) if call], target, seconds)
    result.xops_time, result.native_time = times[0], times[1] if native else None


def best_times(calls: list[Call], target: Target, seconds: float) -> list[float]:
    clocks = [_Clock(call, target) for call in calls]
    deadline = perf_counter() + seconds
    for turn in itertools.count(1):
        # No side always inherits another's cache and heap.
        for clock in clocks[:: (-1) ** turn]:
            if clock.best < LONG_CALL:
                clock.sample()
        if perf_counter() > deadline:
            break
    return [clock.best for clock in clocks]


class _Clock:
    """Keeps a call's best time. Quick calls are timed in batches."""

    def __init__(self, call: Call, target: Target) -> None:
        def now() -> float:
            target.synchronize()
            return perf_counter()

        self.call, self.best = call, math.inf
        self._timer = timeit.Timer(call, timer=now)
        self.sample()

    def sample(self) -> None:
        batch = max(1, int(BATCH_SECONDS / self.best))
        self.best = min(self.best, max(self._timer.timeit(batch) / batch, 1e-9))


def agree(ours: Any, native: Any) -> bool:
    """The same shapes and values: exactly if discrete, and floats to half their digits."""
    ours, native = _arrays(ours), _arrays(native)
    return len(ours) == len(native) and all(map(_close, ours, native))


def _close(a: np.ndarray, b: np.ndarray) -> bool:
    if a.shape != b.shape:
        return False
    if np.array_equal(a, b):
        return True
    precisions = [float(np.finfo(x.dtype).eps) for x in (a, b) if x.dtype.kind in "fc"]
    if not precisions:
        return False
    # Results that cancel to nearly zero are judged against a typical element.
    sample = np.abs(b.ravel()[:: b.size // 1000 + 1].astype(complex))
    sample = sample[np.isfinite(sample)]
    typical = float(np.median(sample)) if sample.size else 0.0
    tolerance = math.sqrt(max(precisions))
    return bool(np.allclose(a, b, rtol=tolerance, atol=tolerance * typical, equal_nan=True))


def _to_numpy(x: Any) -> Any:
    return xops.to_numpy(x) if hasattr(x, "__dlpack__") else x


def _arrays(value: Any) -> list[np.ndarray]:
    leaves: list[Any] = []
    map_leaves(leaves.append, value)
    return [np.asarray(leaf) for leaf in leaves]
