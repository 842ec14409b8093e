"""`logspace` from few calls to `pow`: nearby samples differ by the same small factors."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...._types import Array, Device, DType
from ..blocks import BLOCK_LENGTH, blocks

__all__ = ["logspace"]

_LOG_OF_HUGE = 700.0  # beyond this, samples come close to overflow or to being subnormal
_GREATEST_GROWTH = 1 / 16  # within a run; small enough for its rounding errors not to show
_SHORTEST_RUN = 24
_SAMPLES_WORTH_A_LOOP = 2048


def logspace(
    base: Any, start: Any, stop: Any, num: int, divisions: int, dtype: DType, device: Device
) -> Array:
    series = list_series(base, start, stop, num)
    if series is None:
        return None
    shape, each = series
    out = np.empty((*shape, num), dtype)
    fill_series(out, each, divisions)
    return np.moveaxis(out, -1, 0) if shape else out


def list_series(
    base: Any, start: Any, stop: Any, num: int
) -> tuple[tuple[int, ...], list[tuple[float, float, float]]] | None:
    """The shape of the arguments and each (base, start, stop), or None if any does not suit."""
    if type(base) is float:
        shape, each = (), [(base, start, stop)]
    else:
        columns = np.broadcast(base, start, stop)
        if columns.size > 1 + num // _SAMPLES_WORTH_A_LOOP:
            return None
        shape, each = columns.shape, [(float(b), float(s), float(e)) for b, s, e in columns]
    for base, start, stop in each:
        reach = max(abs(start), abs(stop))
        tame = base > 0 and reach * abs(math.log(base)) < _LOG_OF_HUGE
        if not (tame and num > 0 and abs(stop - start) < 2000):
            return None
    return shape, each


def fill_series(out: NDArray[Any], each: list[tuple[float, float, float]], divisions: int) -> None:
    """Fill the last axis of the contiguous array `out` with one series after another."""
    with np.errstate(all="ignore"):  # a narrow dtype may overflow, as silently as in the body
        # Rows shorter than the buffer would be copied through it. Leaving errstate undoes this.
        np.setbufsize(256)
        for row, series in zip(out.reshape(len(each), out.shape[-1]), each, strict=True):
            _fill_between(row, *series, divisions)
            _fill_landmarks(row, *series, divisions)


def _fill_between(
    out: NDArray[Any], base: float, start: float, stop: float, divisions: int
) -> None:
    span = stop - start
    rate = span / divisions * math.log(base)
    run = math.isqrt(4 * out.size)
    if abs(rate) * run > _GREATEST_GROWTH:
        run = int(_GREATEST_GROWTH / abs(rate))
    if run < _SHORTEST_RUN or out.size < _SAMPLES_WORTH_A_LOOP:
        run = 1
    offsets = np.arange(0.0, out.size, run)
    offsets *= span
    offsets /= divisions
    exponents = start + offsets
    if run == 1:
        np.power(base, exponents, out=out)
        return
    anchors = np.power(base, exponents)
    if abs(start) >= abs(span):  # then what the sum rounded away is known, and worth restoring
        anchors += anchors * ((start - exponents + offsets) * math.log(base))
    # As anchor + anchor * growth, a sample is rounded only once more than its anchor.
    anchors = anchors[:, None]
    growth = np.expm1(np.arange(0.0, run) * rate)
    for rows in blocks(anchors.size, BLOCK_LENGTH // run + 1):
        target = out[rows.start * run : rows.stop * run]
        is_direct = out.dtype == np.float64 and target.size % run == 0
        samples = np.multiply(anchors[rows], growth, target.reshape(-1, run) if is_direct else None)
        samples += anchors[rows]
        if not is_direct:
            target[:] = samples.reshape(-1)[: target.size]


def _fill_landmarks(
    out: NDArray[Any], base: float, start: float, stop: float, divisions: int
) -> None:
    """Make the ends and the whole exponents exact, by the same test as the op's body."""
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
