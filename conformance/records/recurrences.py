"""Recurrences, recursive filters and loops, against plain loops and SciPy."""

import math
from itertools import pairwise

import numpy as np
import scipy.signal
from numpy.exceptions import AxisError

from ..suite import (
    FLOATS,
    ORDERED,
    SIGNED,
    Bad,
    Record,
    Sample,
    floating_dtype,
    typed,
)
from ..suite.record import map_arrays

LINE = np.arange(4.0)


def _wide(x):
    return np.multiply(x, np.float64(1))


def recurrence_samples(data):
    yield Sample(data.plain(2, 9, low=-1, high=1), data.plain(2, 9))
    yield Sample(0.5, data.plain(7, 2), axis=0, initial=data.plain(2))
    yield Sample(data.plain(6, low=-1, high=1), data.plain(3, 1), initial=2)
    yield Sample(data.of([1, 0, 2, 0, 0, 1, 1]), data.of([0, 3, 0, 0, 1, 2, 0]), initial=data.of(0))
    yield Sample(data.plain(1), 1)
    yield Sample(data.plain(2, 0), data.plain(0))
    if data.kind == "f":
        yield Sample(data.of([1, 0, 2, 0, 1]), data.of([1, math.inf, 0, 1, 1])).kinked()
        yield Sample(data.of([4] * 1100), data.of([0] * 1099 + [1])).kinked()
        yield Sample(data.of([0.25] * 1100), data.of([-math.inf] + [1] * 1099)).kinked()


def recurrence_reference(a, b, axis=-1, initial=None):
    dtype, y = floating_dtype(a, b, initial), 0.0 if initial is None else _wide(initial)
    a, b = [np.moveaxis(x, axis, 0) for x in np.broadcast_arrays(_wide(a), _wide(b))]
    out = np.empty(a.shape, np.result_type(dtype, float))
    for at in range(len(a)):
        out[at] = y = a[at] * y + b[at]
    return typed(np.moveaxis(out, 0, axis), dtype)


def ewm_samples(data):
    for adjust in (True, False):
        yield Sample(data.plain(2, 9), 0.3, adjust=adjust)
        yield Sample(data.with_nans(11, 3, share=0.4), 0.6, axis=0, adjust=adjust)
    yield Sample(data.plain(5), np.array(0.25))
    yield Sample(data.with_nans(6), 1)
    yield Sample(data.plain(3, 0), 0.5)


def ewm_reference(x, alpha, axis=-1, adjust=True):
    """Each value has a weight, which ages. Without `adjust`, the weights are kept summing to 1."""
    lanes = np.moveaxis(_wide(x), axis, -1)
    out = np.full(lanes.shape, np.nan)
    for batch in np.ndindex(lanes.shape[:-1]):
        values, weights, mean = [], np.empty(0), np.nan
        for at, value in enumerate(lanes[batch]):
            weights = weights * (1 - alpha)
            if value == value:
                values, weights = [*values, value], np.append(weights, 1 if adjust else alpha)
                weights = weights if adjust else weights / weights.sum()
                mean = weights @ values / weights.sum()
            out[(*batch, at)] = mean
    return typed(np.moveaxis(out, -1, axis), floating_dtype(x))


def _denominator(data, order):
    """Stable, since the first coefficient outweighs the others."""
    return data.of([2 * order + 1, *data.plain(order, low=-1, high=1)])


def lfilter_samples(data):
    for order in range(5):
        yield Sample(data.plain(3, low=-1, high=1), _denominator(data, order), data.plain(2, 11))
    yield Sample(data.plain(2), _denominator(data, 2), data.plain(7, 3), 0, data.plain(2, 3))
    yield Sample(data.plain(2), _denominator(data, 8), data.plain(2, 5), zi=data.plain(1, 8))
    yield Sample(data.plain(5, low=-1, high=1), 2, data.plain(3), zi=data.plain(4))
    yield Sample([0.5], [1, -0.5], data.plain(6))
    for a in ([1, 0], [2, 0, 0], [2, 0, 1, 0]):
        yield Sample(
            data.of([0, 1, 0]), data.of(a), data.plain(6), zi=data.plain(max(len(a), 3) - 1)
        )
    yield Sample(data.plain(2), _denominator(data, 1), data.plain(0, 3))
    if data.kind == "f":
        yield Sample(data.of([1, 1]), 1, data.of([1, math.nan, 2, 3, 4])).kinked()


def _filtered_by(function):
    def reference(*args, **options):
        numbers = args[: 3 if function is scipy.signal.lfilter else 2]
        dtype = floating_dtype(*numbers, *args[len(numbers) + 1 :], options.get("zi"))
        wide = np.result_type(dtype, float)
        args, options = map_arrays(lambda x: x.astype(wide), (args, options))
        if not np.size(x := args[len(numbers) - 1]):
            return typed(x, dtype)
        if function is scipy.signal.sosfilt:
            args = (args[0] / args[0][..., 3:4], *args[1:])
            args[0][..., 3] = 1
        result = function(*args, **options)
        return (
            tuple(typed(y, dtype) for y in result)
            if type(result) is tuple
            else typed(result, dtype)
        )

    return reference


def _sections(data, count):
    rows = [[*data.plain(3, low=-1, high=1), *_denominator(data, 2)] for _ in range(count)]
    return data.of(rows)


def sosfilt_samples(data):
    yield Sample(_sections(data, 2), data.plain(2, 9))
    yield Sample(_sections(data, 3), data.plain(6, 2), 0, data.plain(3, 2, 2))
    yield Sample(data.of([[1, 0, 0, 2, 0, 0], [0, 1, 2, 4, 4, 1]]), data.plain(5))
    yield Sample(_sections(data, 1)[0], data.plain(1))
    yield Sample(_sections(data, 1), data.plain(0))


def _chained(earlier, later):
    return {"a": earlier["a"] * later["a"], "b": later["a"] * earlier["b"] + later["b"]}


def _sum(earlier, later):
    return earlier + later


def _product(earlier, later):
    return earlier @ later


def _scanned(scan, f, xs, **options):
    result = scan(f, xs, **options)
    return (result["a"], result["b"]) if isinstance(result, dict) else result


def scan_samples(data):
    yield Sample(_sum, data.plain(9, 2))
    yield Sample(_sum, data.plain(2, 6), axis=-1, reverse=True)
    yield Sample(_chained, {"a": data.plain(7, low=-1, high=1), "b": data.plain(7)})
    yield Sample(_sum, data.plain(1))
    yield Sample(_sum, data.plain(0, 2))
    if data.name == "float64":  # or autocast would reach into the caller's function
        yield Sample(_product, data.plain(4, 2, 2, low=-1, high=1), reverse=True)


def _in_order(f, xs, axis=0, reverse=False):
    if isinstance(xs, dict):
        steps = [{name: x[at] for name, x in xs.items()} for at in range(len(xs["a"]))]
        for at in range(1, len(steps)):
            steps[at] = f(steps[at - 1], steps[at])
        return {name: np.array([step[name] for step in steps]) for name in xs}
    out = np.moveaxis(xs.copy(), axis, 0)
    order = range(len(out))[:: -1 if reverse else 1]
    for before, at in pairwise(order):
        out[at] = f(out[before], out[at])
    return np.moveaxis(out, 0, axis)


def _is_small(state):
    return state[1][0] < 50


def _doubled(state):
    return state[0] + 1, 2 * state[1]


def loop_samples(data):
    yield Sample(_is_small, _doubled, (0, data.positive(3)), max_steps=9)
    yield Sample(_is_small, _doubled, (0, data.positive(2)), max_steps=2)
    yield Sample(_is_small, _doubled, (0, data.positive(2)), max_steps=0)
    yield Sample(_is_small, _doubled, (0, data.positive(3))).eager()


def loop_reference(cond, body, state, max_steps=math.inf):
    while state[0] < max_steps and cond(state):
        state = body(state)
    return np.asarray(state[0]), state[1]


def _decayed(level, step):
    level = level * step["gain"] + step["push"]
    return level, (level * level, step["push"])


def _swapped(pair, _):
    return (pair[1], pair[0] * pair[1]), None


def stepping_samples(data):
    steps = {"gain": data.plain(4, 2, low=-1, high=1), "push": data.plain(4, 2)}
    yield Sample(_decayed, data.plain(2), steps)
    yield Sample(_decayed, data.plain(2), steps, length=4, reverse=True)
    yield Sample(_decayed, data.plain(2), {name: x[:0] for name, x in steps.items()})
    yield Sample(_swapped, tuple(data.plain(3, low=-1, high=2) for _ in "ab"), length=3)


def stepping_reference(f, carry, xs=None, length=None, reverse=False):
    if xs is None:
        for _ in range(length):
            carry = f(carry, None)[0]
        return (carry,)
    squares = np.empty_like(xs["push"])
    for k in range(len(squares))[:: -1 if reverse else 1]:
        carry, (squares[k], _) = f(carry, {name: x[k] for name, x in xs.items()})
    return carry, (squares, xs["push"])


def _scaled(x, y):
    return x * y, y


def _gap(x, y):
    return x - y, x * x


def branch_samples(data):
    for test in (True, False):
        yield Sample(np.array(test), _scaled, _gap, data.plain(3), data.plain(3))
    yield Sample(np.array([True]), _gap, _scaled, data.plain(2, 2), data.plain(2, 2))


def _without_none(scan, *args, **kwargs):
    results = scan(*args, **kwargs)
    return results[:1] if results[1] is None else results


_CLOSE = {"ulps": 16, "cancels": True, "slow": True}
_FROM_ONE = tuple(name for name in Record.dtypes if name != "bool")

RECORDS = [
    Record(
        "linear_recurrence",
        recurrence_samples,
        recurrence_reference,
        [
            Bad(ValueError, "broadcast", Sample(LINE, LINE[:3])),
            Bad(ValueError, "initial", Sample(LINE, LINE, initial=LINE)),
            Bad(AxisError, "1", Sample(LINE, LINE, axis=1)),
        ],
        **_CLOSE,
    ),
    Record(
        "ewm_mean",
        ewm_samples,
        ewm_reference,
        [
            Bad(ValueError, "alpha must be above 0", Sample(LINE, 0)),
            Bad(ValueError, "at most 1", Sample(LINE, np.array(1.5))),
            Bad(ValueError, "alpha must have 0", Sample(LINE, LINE)),
        ],
        ORDERED,
        **_CLOSE,
    ),
    Record(
        "lfilter",
        lfilter_samples,
        _filtered_by(scipy.signal.lfilter),
        [
            Bad(ValueError, "a[0] must not be 0", Sample(LINE, LINE, LINE)),
            Bad(ValueError, "b must not be empty", Sample([], 1, LINE)),
            Bad(ValueError, "zi must have shape (3,)", Sample(LINE, 1, LINE, zi=LINE)),
        ],
        _FROM_ONE,
        checks_values=True,
        **_CLOSE,
    ),
    Record(
        "sosfilt",
        sosfilt_samples,
        _filtered_by(scipy.signal.sosfilt),
        [
            Bad(ValueError, "(sections, 6)", Sample(np.ones((2, 5)), LINE)),
            Bad(ValueError, "must not be 0", Sample(np.zeros((1, 6)), LINE)),
            Bad(ValueError, "zi must have shape", Sample(np.ones((1, 6)), LINE, zi=LINE)),
        ],
        _FROM_ONE,
        checks_values=True,
        **_CLOSE,
    ),
    Record(
        "associative_scan",
        scan_samples,
        lambda f, xs, **options: _scanned(_in_order, f, xs, **options),
        [
            Bad(TypeError, "f must be a function", Sample(None, LINE)),
            Bad(ValueError, "equally long", Sample(_sum, (LINE, LINE[:3]))),
            Bad(TypeError, "keep the shapes", Sample(lambda a, b: a[None, :], LINE)),
        ],
        (*SIGNED, *FLOATS),
        invoke=_scanned,
        **_CLOSE,
    ),
    Record(
        "while_loop",
        loop_samples,
        loop_reference,
        [
            Bad(TypeError, "one bool", Sample(lambda x: x > 0, abs, LINE)),
            Bad(TypeError, "nesting", Sample(_is_small, lambda s: s[1], (0, LINE), max_steps=1)),
            Bad(ValueError, "max_steps", Sample(_is_small, _doubled, (0, LINE), max_steps=-1)),
        ],
        (*SIGNED, *FLOATS),
    ),
    Record(
        "scan",
        stepping_samples,
        stepping_reference,
        [
            Bad(TypeError, "a pair", Sample(lambda carry, x: carry, LINE[0, ...], LINE)),
            Bad(TypeError, "shapes", Sample(lambda carry, x: (carry[1:], x), LINE, LINE)),
            Bad(TypeError, "nesting", Sample(lambda carry, x: (carry[0], x), (LINE, LINE), LINE)),
            Bad(ValueError, "length must be given", Sample(_swapped, (LINE, LINE))),
            Bad(ValueError, "agree", Sample(_swapped, (LINE, LINE), LINE, length=9)),
        ],
        (*SIGNED, *FLOATS),
        invoke=_without_none,
        **_CLOSE,
    ),
    Record(
        "cond",
        branch_samples,
        lambda test, if_true, if_false, *xs: (if_true if test else if_false)(*xs),
        [
            Bad(TypeError, "one bool", Sample(LINE > 0, _scaled, _gap, LINE, LINE)),
            Bad(TypeError, "a function", Sample(True, _scaled, LINE, LINE)),
        ],
        (*SIGNED, *FLOATS),
        **_CLOSE,
    ),
]
