"""Windows and recurrences along the last axis, by the core."""

from typing import Any

import numpy as np

from .._primitives.rolling import Bracket
from . import core
from .keys import Values


def _suits(x: Values) -> bool:
    return core.is_on() and x.dtype in core.FLOATS and x.size > 0


def _rows(x: Values) -> Values:
    return core.ready(x.reshape(-1, x.shape[-1]))


def _filled(kernel: Any, like: Values, *arguments: Any) -> Values:
    out = core.empty(like.shape, like.dtype if like.dtype in core.FLOATS else np.float64)
    kernel(*arguments, out, core.threads_for(like.size))
    return out


def rolling_reduce(x: Values, window: int, reduce: str, min_count: int, ddof: int) -> Values | None:
    if not (core.is_on() and x.size):
        return None
    window = min(window, x.shape[-1])
    options = window, reduce, min(min_count, window + 1), min(ddof, window)
    return _filled(core.compiled.rolling_reduce, x, _rows(x), *options)


def rolling_quantile(x: Values, window: int, min_count: int, bracket: Bracket) -> Values | None:
    if not _suits(x) or window >= core.MOST_ENTRIES:
        return None
    return _filled(core.compiled.rolling_quantile, x, _rows(x), min_count, *bracket)


def fill_forward(x: Values, limit: int | None) -> Values | None:
    if not _suits(x):
        return None
    return _filled(core.compiled.fill_forward, x, _rows(x), x.size if limit is None else limit)


def linear_recurrence(a: Values, b: Values, initial: Values) -> Values | None:
    if not _suits(b):
        return None
    starts = core.flat(np.broadcast_to(initial, (*b.shape[:-1], 1)))
    return _filled(core.compiled.linear_recurrence, b, _rows(a), _rows(b), starts)


def ewm_mean(x: Values, alpha: Values, adjust: bool) -> Values | None:
    return _filled(core.compiled.ewm_mean, x, _rows(x), float(alpha), adjust) if _suits(x) else None


def lfilter(b: Values, a: Values, x: Values, state: Values) -> tuple[Any, Values] | None:
    # Without feedback, a NaN must affect only the outputs whose taps cover it. The core would
    # multiply it by a feedback coefficient of 0, and so keep it in the state for ever.
    if not _suits(x) or a.size == 1:
        return None
    width = state.shape[-1] + 1
    coefficients, states = np.zeros((2, width)), np.zeros((*x.shape[:-1], width))
    coefficients[0, : b.size], coefficients[1, : a.size], states[..., :-1] = b, a, state
    return _filled(core.compiled.lfilter, x, coefficients, _rows(x), states), states[..., :-1]


def rolling_source(x: Values, window: int, largest: bool) -> Values | None:
    if not _suits(x):
        return None
    out = core.empty(x.shape, np.int64)
    core.compiled.rolling_source(_rows(x), window, largest, out, core.threads_for(x.size))
    return out
