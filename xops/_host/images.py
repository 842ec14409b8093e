"""Image filters, by the core, which sees an image as rows and taps in flat memory."""

import math
from typing import Any

import numpy as np

from .._primitives.images import places
from .._types import Shape
from . import core
from .keys import Values


def _filtered(kernel: Any, x: Values, extents: Shape, taps: Any, *weights: Values) -> Values:
    shape = places(x.shape, extents)
    # From the last filtered axis on, a row of the result is one run of the image.
    last = max([axis for axis, reach in enumerate(extents) if reach > 1], default=0)
    starts = np.zeros(1, np.int64)
    for axis in range(last):
        starts = np.add.outer(starts, np.arange(shape[axis]) * math.prod(x.shape[axis + 1 :]))
    offsets = np.ravel_multi_index(np.unravel_index(taps, extents), x.shape)
    out, threads = core.empty(shape, x.dtype), core.threads_for(x.size * len(taps) // 4)
    kernel(core.ready(x.ravel()), starts.ravel(), offsets, *weights, out, threads)
    return out


def correlation(x: Values, weights: Values) -> Values | None:
    if not (core.is_on() and x.dtype in core.FLOATS and x.ndim):
        return None
    taps = np.flatnonzero(weights)
    return _filtered(core.compiled.correlation, x, weights.shape, taps, weights.ravel()[taps])


def local_median(x: Values, extents: Shape, taps: tuple[int, ...]) -> Values | None:
    return _filtered(core.compiled.local_median, x, extents, taps) if core.is_on() else None
