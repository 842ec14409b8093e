"""Rules that choose the width of bins from the data. A width of zero stands for one bin."""

import math
import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal

from ... import _primitives as prims
from ..._backends import Backend
from ..._call import Call
from ..._numerics.ranks import comparable, count_below
from ..._primitives.mapping import Reduction
from ..._primitives.precision import widest
from ..._types import Array, DType
from .._slices import mean_of
from ..statistics import quantile
from .spacing import spaced_edges

_STONE_BATCHES = 16


class Summary:
    """The data within the outer edges, and its statistics as Python numbers."""

    def __init__(self, call: Call, backend: Backend, x: Array, ends: Array, dtype: DType) -> None:
        self.call, self.backend, self.x, self.ends, self.dtype = call, backend, x, ends, dtype
        self.size: int = x.shape[0]

    def read(self, x: Array) -> Any:
        return self.backend.concrete(x, lambda: _needs_values(self.call))

    def length(self, low: Array, high: Array) -> float:
        """`high - low`, computed in their own dtype, or in Python if that overflows."""
        if self.backend.traits[low.dtype].is_inexact:
            with self.backend.quiet():
                if math.isfinite(rounded := self.read(high - low)):
                    return float(rounded)
        return float(self.read(high) - self.read(low))

    @cached_property
    def spread(self) -> float:
        return self.length(self.backend.xp.min(self.x), self.backend.xp.max(self.x))

    @cached_property
    def unit(self) -> float:
        """What to divide the data by, so that its cubes neither overflow nor underflow."""
        is_safe = self.backend.has_dtype("float64", self.backend.device(self.x))
        return 1 if is_safe and 1e-80 < self.spread < 1e80 else self.spread

    @cached_property
    def mean(self) -> Array:
        x = self.x if self.unit == 1 else self._in_units(self.x)
        dtype = self.backend.dtype("float64", self.backend.device(x))
        return mean_of(self.backend, x, dtype, (0,), keepdims=False)

    def moment(self, order: Literal[2, 3]) -> float:
        """A central moment, measured in `unit`."""

        def total(x: Array) -> Array:
            deviations = self._in_units(x) - self.mean
            factor = deviations if order == 2 else deviations * deviations
            return self.backend.xp.vecdot(factor, deviations)

        found = prims.reduce_pieces(self.backend, total, [self.x], Reduction((0,)))
        return float(self.read(found) / self.size)

    def _in_units(self, x: Array) -> Array:
        x = widest(self.backend, x)
        return x if self.unit == 1 else x / self.unit


def _sqrt(data: Summary) -> float:
    return data.spread / math.sqrt(data.size)


def _sturges(data: Summary) -> float:
    return data.spread / (math.log2(data.size) + 1)


def _rice(data: Summary) -> float:
    return data.spread / (2 * math.pow(data.size, 1 / 3))


def _scott(data: Summary) -> float:
    deviation = data.unit * math.sqrt(data.moment(2))
    return math.cbrt(24 * math.sqrt(math.pi) / data.size) * deviation


def _doane(data: Summary) -> float:
    n = data.size
    variance, third = data.moment(2), data.moment(3)
    if n <= 2 or variance == 0:
        return 0
    skewness = abs(third) / math.pow(variance, 1.5)
    standard_error = math.sqrt(6 * (n - 2) / ((n + 1) * (n + 3)))
    return data.spread / (1 + math.log2(n) + math.log2(1 + skewness / standard_error))


def _freedman_diaconis(data: Summary) -> float:
    lower, upper = data.read(quantile(data.x, [0.25, 0.75]))
    return 2 * float(upper - lower) * math.pow(data.size, -1 / 3)


def _auto(data: Summary) -> float:
    return min(max(_freedman_diaconis(data), _sqrt(data) / 2), _sturges(data))


def _stone(data: Summary) -> float:
    """Try each number of bins, and keep the one with the least cross-validated squared error."""
    backend, n = data.backend, data.size
    xp, device = backend.xp, backend.device(data.x)
    most = max(100, math.isqrt(n))
    ordered = prims.sort(backend, data.x, 0, stable=False)
    positions = xp.arange(most + 1, device=device)
    batch = max(-(-most // _STONE_BATCHES), 50)
    squares = []
    for first in range(1, most + 1, batch):
        counts = positions[first : min(first + batch, most + 1), None]
        edges = spaced_edges(backend, data.ends, positions, counts, data.dtype)
        below = xp.where(positions < counts, count_below(backend, ordered, edges), n)
        shares = widest(backend, below[:, 1:] - below[:, :-1]) / n
        squares += data.read(xp.sum(shares * shares, axis=1))
    best = min(range(1, most + 1), key=lambda count: (2 - (n + 1) * squares[count - 1]) * count)
    if best == most:
        message = f"{data.call.name}: the best number of bins may be above the {most} tried"
        warnings.warn(message, RuntimeWarning, stacklevel=7)
    return data.spread / best


ESTIMATORS: dict[str, Callable[[Summary], float]] = {
    "auto": _auto,
    "doane": _doane,
    "fd": _freedman_diaconis,
    "rice": _rice,
    "scott": _scott,
    "sqrt": _sqrt,
    "stone": _stone,
    "sturges": _sturges,
}


def estimate_bin_count(
    call: Call, backend: Backend, rule: str, x: Array, ends: Array, dtype: DType, is_cut: bool
) -> int:
    """The number of bins that a rule chooses. `is_cut` says that data may lie beyond `ends`."""
    x, ends = backend.known(x), backend.known(ends)
    if x is None or ends is None:
        raise _needs_values(call)
    x = comparable(backend, x)
    if is_cut:
        limits = backend.cast(ends, dtype)
        is_inside = count_below(backend, limits[:1], x, "right") > count_below(
            backend, limits[1:], x
        )
        x = prims.compact(backend, x, is_inside, None, None)
    data = Summary(call, backend, x, ends, dtype)
    if data.size == 0 or data.spread == 0:
        return 1
    span = data.length(ends[0], ends[1])
    if math.isinf(span):
        raise call.value_error(f"bins={rule!r} needs a range whose length does not overflow")
    width = ESTIMATORS[rule](data)
    if width == 0:
        return 1
    if backend.traits[x.dtype].is_integer:
        width = max(width, 1)
    return max(math.ceil(min(span / width, 2.0**63)), 1)


def _needs_values(call: Call) -> Exception:
    return call.type_error(
        "a rule for bins needs values, which a traced or lazy array does not have; "
        "pass a number of bins or their edges"
    )
