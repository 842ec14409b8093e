"""Image filters in the core, which gets a flat image, the start of each row, and tap offsets."""

import math
from typing import Any

import numpy as np

from .._primitives.images import places
from .._types import Shape
from . import core
from .keys import Values


def _filtered(kernel: Any, x: Values, extents: Shape, taps: Any, *weights: Values) -> Values:
    """Run a filter of the core. `taps` selects positions in the flattened window of `extents`."""
    shape = places(x.shape, extents)
    # From the last filtered axis on, each row of the result reads contiguous memory of the image.
    last = max([axis for axis, reach in enumerate(extents) if reach > 1], default=0)
    starts, offsets = _positions(x, shape[:last]), _positions(x, extents)[taps]
    out = core.empty(shape, x.dtype)
    threads = core.threads_for(out.size * offsets.size // 4)
    kernel(core.ready(x.ravel()), starts, offsets, *weights, out, threads)
    return out


def _positions(x: Values, box: Shape) -> Values:
    """The flat positions in `x` of a block that has the shape `box` and starts at the origin."""
    positions = np.zeros(1, np.int64)
    for axis, length in enumerate(box):
        positions = np.add.outer(positions, np.arange(length) * math.prod(x.shape[axis + 1 :]))
    return positions.ravel()


def correlation(x: Values, weights: Values) -> Values | None:
    if not (core.is_on() and x.dtype in core.FLOATS and x.ndim):
        return None
    taps = np.flatnonzero(weights)
    factors = weights.ravel()[taps].astype(np.float64)
    return _filtered(core.compiled.correlation, x, weights.shape, taps, factors)


def lagged_products(x: Values, weights: Values) -> Values | None:
    if not (core.is_on() and x.dtype in core.FLOATS and x.ndim):
        return None
    shape = places(x.shape, weights.shape)
    out, starts = core.empty(shape, x.dtype), _positions(x, weights.shape[:-1])
    rows = core.ready(weights.reshape(len(starts), -1))
    threads = core.threads_for(out.size * weights.size // 4)
    core.compiled.lagged_products(
        core.ready(x.ravel()), starts, _positions(x, shape), rows, out, threads
    )
    return out


def sliding_sums(x: Values, weights: Values) -> Values:
    """`correlation` along one axis, where a weight of 0 counts like any other."""
    return _filtered(core.compiled.correlation, x, weights.shape, ..., core.ready(weights))


def local_median(x: Values, extents: Shape, taps: tuple[int, ...] | None) -> Values | None:
    if not core.is_on():
        return None
    return _filtered(core.compiled.local_median, x, extents, ... if taps is None else list(taps))
