"""Horner's rule."""

from . import core
from .keys import Values


def polynomial(p: Values, x: Values) -> Values | None:
    if not core.is_on() or p.ndim != 1 or not x.ndim or x.dtype not in core.FLOATS:
        return None
    out = core.empty(x.shape, x.dtype)
    core.compiled.polynomial(core.ready(p), core.flat(x), out, core.threads_for(x.size))
    return out
