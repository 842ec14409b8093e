"""Geometric series with few calls of `pow`.

The samples are split into runs. Only the first of each run, its anchor, needs `pow`. The others are
the anchor times small factors that all the runs share.
"""

import math
import sys

import numpy as np

from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .keys import Values

_LOG_OF_HUGE = 700.0  # beyond this, samples come close to overflow or to being subnormal
_GREATEST_GROWTH = 1 / 16  # within a run; small enough for its rounding errors not to show
_SHORTEST_RUN = 24


def geometric_series(
    base: Values, start: Values, stop: Values, num: int, divisions: int, dtype: str
) -> Values | None:
    columns = np.broadcast(base, start, stop)
    if not dtype.startswith("float") or not num or columns.size > 1 + num // limits.series:
        return None
    each = [(float(b), float(s), float(e)) for b, s, e in columns]
    if not all(_is_tame(*series) for series in each):
        return None
    out = core.empty((*columns.shape, num), dtype)
    with np.errstate(all="ignore"):  # a narrow dtype may overflow
        # NumPy would copy rows shorter than its ufunc buffer through that buffer, so shrink it.
        # Leaving `errstate` restores the size.
        np.setbufsize(256)
        for row, series in zip(out.reshape(len(each), num), each, strict=True):
            _fill_between(row, *series, divisions)
            _fill_landmarks(row, *series, divisions)
    return np.moveaxis(out, -1, 0) if columns.shape else out


def _is_tame(base: float, start: float, stop: float) -> bool:
    reach = max(abs(start), abs(stop))
    return base > 0 and reach * abs(math.log(base)) < _LOG_OF_HUGE and abs(stop - start) < 2000


def _fill_between(out: Values, base: float, start: float, stop: float, divisions: int) -> None:
    span = stop - start
    rate = span / divisions * math.log(base)
    run = math.isqrt(4 * out.size)
    if abs(rate) * run > _GREATEST_GROWTH:
        run = int(_GREATEST_GROWTH / abs(rate))
    if run < _SHORTEST_RUN or out.size < limits.series:
        run = 1
    offsets = np.arange(0.0, out.size, run)
    offsets *= span
    offsets /= divisions
    exponents = start + offsets
    if run == 1:
        np.power(base, exponents, out=out)
        return
    anchors = np.power(base, exponents)
    # If `start` dominates, the rounding error of `start + offsets` is known exactly, and is undone.
    if abs(start) >= abs(span):
        anchors += anchors * ((start - exponents + offsets) * math.log(base))
    # As anchor + anchor * growth, a sample is rounded only once more than its anchor.
    anchors = anchors[:, None]
    growth = np.expm1(np.arange(0.0, run) * rate)
    for rows in blocks(anchors.size, limits.block // run + 1):
        target = out[rows.start * run : rows.stop * run]
        is_direct = out.dtype == np.float64 and target.size % run == 0
        samples = np.multiply(anchors[rows], growth, target.reshape(-1, run) if is_direct else None)
        samples += anchors[rows]
        if not is_direct:
            target[:] = samples.reshape(-1)[: target.size]


def _fill_landmarks(out: Values, base: float, start: float, stop: float, divisions: int) -> None:
    """Make the ends and the whole exponents exact, by the same test as the portable form."""
    span = stop - start
    if span:
        for whole in range(math.ceil(min(start, stop)), math.floor(max(start, stop)) + 1):
            position = round((whole - start) / span * divisions)
            offset = position * span / divisions
            slack = 2 * sys.float_info.epsilon * (abs(start) + abs(offset))
            if position < out.size and abs(start + offset - whole) <= slack:
                out[position] = base**whole
    if divisions < out.size:
        out[divisions] = base**stop
    out[0] = base**start
