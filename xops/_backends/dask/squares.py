"""Sums of squares in one pass: each chunk is summarised, and the summaries are pooled."""

import math
from functools import partial, reduce
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ..._primitives.differences import difference
from ..._primitives.scaling import power_of_two_near
from ..._primitives.selection import slices_last
from ..._primitives.squares import Squares, Terms, counted, masked, squared
from ..._shapes import slice_length
from ..._types import Array
from ..registry import NUMPY
from .graphs import chunkwise, each_chunk, folded


class _Summary(NamedTuple):
    """The statistics of each slice over some chunks, in double precision and scaled by `unit`."""

    size: Any
    unit: Any
    origin: Any
    """One element, unscaled. Subtracting it keeps a large mean from costing digits."""
    mean: Any
    """Measured from `origin`."""
    total: Any


def sum_of_squares(x: Array, kept: Array | None, terms: Terms) -> Squares:
    labels, axes = range(x.ndim), terms.axes
    operands = [(each, labels) for each in (x, kept) if each is not None]
    parts = chunkwise(
        partial(_summary, terms), labels, *operands, dtype=None, sizes=dict.fromkeys(axes, 1)
    )
    pooled = folded(partial(reduce, _pooled), parts, axes)
    real = np.finfo(terms.dtype).dtype
    finished = each_chunk(partial(_finished, terms, real), pooled, pooled.chunks, None)
    total, unit, count = [
        each_chunk(attrgetter(name), finished, pooled.chunks, dtype)
        for name, dtype in zip(Squares._fields, (real, real, np.intp), strict=True)
    ]
    length = slice_length(x, axes) if kept is None else None
    return Squares(total, unit, count if length is None else length)


def _summary(terms: Terms, x: Any, kept: Any = None) -> _Summary:
    shape = [1 if axis in terms.axes else length for axis, length in enumerate(x.shape)]
    if not math.prod([x.shape[axis] for axis in terms.axes]):
        x, kept = np.zeros(shape, x.dtype), np.zeros(shape, bool)
    x = slices_last(NUMPY, x, terms.axes)
    kept = None if kept is None else slices_last(NUMPY, kept, terms.axes)
    last = (x.ndim - 1,)
    size = np.broadcast_to(counted(NUMPY, x, kept, last), (*x.shape[:-1], 1))
    x = x if kept is None else np.where(kept, x, x.dtype.type(0))
    origin = x[..., :1] if kept is None else np.take_along_axis(x, kept.argmax(-1)[..., None], -1)
    origin = origin.copy() if terms.centred else np.zeros_like(origin)
    unit = power_of_two_near(np, np.max([_peak(x.real), _peak(x.imag)], axis=0))
    gaps = masked(NUMPY, _gaps(x, origin, unit), kept)
    mean = gaps.sum(-1, keepdims=True) / np.maximum(size, 1) if terms.centred else 0 * unit
    total = squared(NUMPY, masked(NUMPY, gaps - mean, kept)).sum(-1, keepdims=True)
    return _Summary(*[part.reshape(shape) for part in (size, unit, origin, mean, total)])


def _peak(x: Any) -> Any:
    ends = [end(axis=-1, keepdims=True).astype(float) for end in (x.min, x.max)]
    return np.maximum(-ends[0], ends[1])


def _gaps(x: Any, origin: Any, unit: Any) -> Any:
    if x.dtype.kind in "fc":
        return x / unit - origin / unit
    return difference(NUMPY, x, origin, np.float64) / unit


def _pooled(first: _Summary, second: _Summary) -> _Summary:
    size, unit = first.size + second.size, np.maximum(first.unit, second.unit)
    origin = np.where(first.size > 0, first.origin, second.origin)
    means, total = [], 0.0
    for part in (first, second):
        ratio = part.unit / unit
        means.append(
            np.where(part.size > 0, _gaps(part.origin, origin, unit) + part.mean * ratio, 0)
        )
        total = total + part.total * ratio * ratio
    gap, share = means[1] - means[0], second.size / np.maximum(size, 1)
    total = total + squared(NUMPY, gap) * (first.size * share)
    return _Summary(size, unit, origin, means[0] + gap * share, total)


def _finished(terms: Terms, real: Any, summary: _Summary) -> Squares:
    """Rescale to a unit that suits the sum, since the elements' unit may not fit the dtype."""
    unit = power_of_two_near(np, (np.sqrt(summary.total) * summary.unit).astype(real))
    unit = np.where(np.isnan(unit) | (summary.total == 0), 1, unit)
    ratio = np.where(summary.total == 0, 0, summary.unit / unit)
    return Squares(summary.total * ratio * ratio, unit, summary.size)
