"""Random numbers, by the core."""

import math
from typing import Any

from .._primitives.philox import Draw
from .._types import Shape
from . import core
from .keys import Values


def draws(key: Values, draw: Draw, shape: Shape, dtype: Any) -> Values | None:
    if not core.is_on():
        return None
    out = core.empty(shape, dtype)
    core.compiled.draws(*key.tolist(), *draw, out, core.threads_for(2 * math.prod(shape)))
    return out


def draws_between(key: Values, first: Values, last: Values, shape: Shape) -> Values | None:
    if not core.is_on() or first.ndim or last.ndim:
        return None
    out, ends = core.empty(shape, "int64"), [int(end) % 2**64 for end in (first, last)]
    core.compiled.draws_between(*key.tolist(), *ends, out, core.threads_for(4 * out.size))
    return out
