"""Solving banded linear systems in the core."""

import numpy as np

from . import core
from .keys import Values


def banded_solution(bands: Values, b: Values, lower: int) -> tuple[Values, Values] | None:
    if not core.is_on():
        return None
    wide = np.result_type(b.dtype, np.float64)
    x, is_regular = np.array(b, wide, order="C"), np.empty(b.shape[:-2], bool)
    stack = core.ready(bands.astype(wide, copy=False).reshape(-1, *bands.shape[-2:]))
    sides, threads = x.reshape(-1, *b.shape[-2:]), core.threads_for(bands.size + b.size)
    core.compiled.banded_solution(stack, lower, sides, is_regular.reshape(-1), threads)
    with np.errstate(over="ignore"):
        return x.astype(b.dtype, copy=False), is_regular
