"""Membership tests (`isin`): direct comparison for a few needles, or else the core's tables."""

from typing import Any

import numpy as np

from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .keys import Values


def membership(x: Values, needles: Values) -> Any:
    if x.size * needles.size <= limits.few_pairs:
        return np.logical_or.reduce(np.equal.outer(needles, x), axis=0)
    # Comparing takes a byte of memory for each needle and element, and NumPy emulates float16.
    if needles.size <= min(2 * needles.itemsize, limits.few_needles) and x.dtype.char != "e":
        return _by_comparing(x, needles)
    if not core.is_on() or x.dtype.kind == "c" or needles.size >= core.MOST_ENTRIES:
        return None
    if needles.size > 8 * x.size:
        # It is cheaper to build the table from the smaller `x`, and drop the needles that it lacks.
        needles = needles[membership(needles, x.reshape(-1))]
    if x.dtype.kind == "f":
        needles = needles[needles == needles]
    found = core.empty(x.shape, np.bool)
    core.compiled.membership(core.flat(x), core.ready(needles), found, core.threads_for(x.size))
    return found


def _by_comparing(x: Values, needles: Values) -> Values:
    flat, found = x.reshape(-1), np.empty(x.size, np.bool)
    for block in blocks(x.size, 2 * limits.block):
        matches = needles[:, None] == np.ascontiguousarray(flat[block])
        np.logical_or.reduce(matches, axis=0, out=found[block])
    return found.reshape(x.shape)
