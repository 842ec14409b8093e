"""The five core ops. Their references are plain Python over exact numbers."""

import itertools
import math
from fractions import Fraction
from functools import cache

import mpmath
import numpy as np
from numpy.exceptions import AxisError

from ..suite import (
    DEFAULT_FLOAT,
    NUMERIC,
    Bad,
    Record,
    Sample,
    floating_dtype,
    promoted_dtype,
    typed,
)

MATRIX = np.arange(6).reshape(2, 3)


def tabulate(shape, element, dtype):
    """The expected array whose element at each index is `element(index)`."""
    return typed([element(index) for index in np.ndindex(*shape)], dtype, shape)


def diff_samples(data):
    yield Sample(data.extreme(12))
    yield Sample(data.plain(3, 6), 3)
    yield Sample(data.plain(4, 2, 3), n=2, axis=-3)
    yield Sample(data.plain(2, 3), n=10**12)
    yield Sample(data.plain(0, 5), n=2)
    yield Sample(data.plain(2, 3), n=0, prepend=data.plain(2, 1))
    yield Sample(data.plain(3, 2), axis=0, prepend=data.plain(), append=data.plain(2, 2))
    yield Sample(data.plain(0), append=data.extreme(3))
    yield Sample(data.plain(2, 3), prepend=1, append=0.5)
    yield Sample(data.plain(4), prepend=[1, 2], append=np.array([3], "int8"))


def diff_reference(x, n=1, axis=-1, prepend=None, append=None):
    dtype = promoted_dtype(x, prepend, append)
    axis %= x.ndim

    def subtract(later, earlier):
        if dtype.kind == "b":
            return later != earlier
        if dtype.kind in "fc":
            return later - earlier
        least = int(np.iinfo(dtype).min)
        return (later - earlier - least) % 2 ** (8 * dtype.itemsize) + least

    def line(part, before, after):
        if np.ndim(part) == 0:
            return [] if part is None else [np.asarray(part).item()]
        return np.asarray(part)[(*before, slice(None), *after)].tolist()

    @cache
    def joined(before, after):
        return [value for part in (prepend, x, append) for value in line(part, before, after)]

    def element(index):
        window = joined(index[:axis], index[axis + 1 :])[index[axis] : index[axis] + n + 1]
        while len(window) > 1:
            window = [subtract(later, earlier) for earlier, later in itertools.pairwise(window)]
        return window[0]

    parts = [part for part in (prepend, x, append) if part is not None]
    length = sum(np.shape(part)[axis] if np.ndim(part) else 1 for part in parts)
    return tabulate((*x.shape[:axis], max(length - n, 0), *x.shape[axis + 1 :]), element, dtype)


def isin_samples(data):
    yield Sample(data.extreme(3, 8), data.extreme(2, 2))
    yield Sample(data.extreme(40), data.extreme(30), invert=True)
    yield Sample(data.ties(30), data.ties(20), assume_unique=True)
    yield Sample(data.plain(), data.plain(15))
    yield Sample(data.plain(5), data.plain())
    yield Sample(data.plain(4), data.plain(0))
    yield Sample(data.plain(0, 2), data.plain(20))
    yield Sample(data.extreme(20), [0, 1, -1, 300, 2**63, 2**64, 2**53 + 1, 2.5, 1j, math.inf])
    yield Sample([[0, -1], [300, 1.0]], data.extreme(20))
    yield Sample(data.extreme(9), 1)
    for other in ("bool", "int8", "int64", "uint64", "float32", "float64", "complex128"):
        x = data.extreme(30)
        with np.errstate(all="ignore"):
            near = np.concatenate([x.real.astype(other), data.plain(5).real.astype(other)])
        yield Sample(x, near)
        yield Sample(near, x)
    # Long enough for the kernels: few needles, a narrow range, a wide one, and mostly needles.
    pool = np.concatenate([data.wide(3000), data.extreme(50)])
    yield Sample(data.pick(pool[-20:], 6000), pool[-4:])
    yield Sample(data.extreme(6000), data.plain(40, low=-5, high=100))
    yield Sample(data.pick(pool, 70, 100), pool[1000:])
    yield Sample(data.pick(pool, 50), pool[1500:])


def isin_reference(x1, x2, assume_unique=False, invert=False):
    def numbers(x):
        return (x if isinstance(x, np.ndarray) else np.array(x, object)).reshape(-1).tolist()

    members = {value for value in numbers(x2) if value == value}
    return typed([(value in members) != invert for value in numbers(x1)], "bool", np.shape(x1))


def flip_samples(data):
    for axis in (None, 0, -1, (0, 2), [0, 1], [-1, -3], ()):
        yield Sample(data.extreme(3, 2, 2), axis)
    yield Sample(data.plain())
    yield Sample(data.plain(2, 0, 3), axis=(0, 1))


def flip_reference(x, axis=None):
    axes = range(x.ndim) if axis is None else [a % x.ndim for a in np.ravel(axis).tolist()]

    def element(index):
        return x.item(tuple(x.shape[a] - 1 - i if a in axes else i for a, i in enumerate(index)))

    return tabulate(x.shape, element, x.dtype)


def diagonal_samples(data):
    for offset in (0, 1, -2, 4, -3, -(2**31), 2**70):
        yield Sample(data.extreme(3, 4), offset)
    yield Sample(data.plain(2, 3, 4))
    yield Sample(data.plain(2, 3, 4), 1, -1, -2)
    yield Sample(data.plain(3, 2, 4, 2), offset=-1, axis1=2, axis2=0)
    yield Sample(data.plain(0, 3, 3), axis1=1, axis2=2)
    yield Sample(data.plain(0, 3))


def diagonal_reference(x, offset=0, axis1=0, axis2=1):
    axis1, axis2 = axis1 % x.ndim, axis2 % x.ndim
    others = [axis for axis in range(x.ndim) if axis not in (axis1, axis2)]
    rows = [row for row in range(x.shape[axis1]) if 0 <= row + offset < x.shape[axis2]]

    def element(index):
        row = rows[index[-1]]
        source = {**dict(zip(others, index[:-1], strict=True)), axis1: row, axis2: row + offset}
        return x.item(tuple(source[axis] for axis in range(x.ndim)))

    return tabulate((*(x.shape[axis] for axis in others), len(rows)), element, x.dtype)


def logspace_samples(data):
    def ends(*shape):
        return data.plain(*shape, low=-1, high=2)

    yield Sample(ends(), ends(), 7)
    yield Sample(ends(2), ends(3, 1), 4, False, axis=-1)
    yield Sample(ends(2), 2, 3, base=data.positive(3, 1), axis=1)
    yield Sample(0, 2, 5, base=data.positive(2))
    yield Sample(ends(2), ends(2), 0)
    yield Sample(ends(2), ends(2), 1)
    yield Sample(ends(1), ends(1), np.array([3]), base=data.positive(1)).eager()
    yield Sample(-1, 2.5)
    if data.name != "bfloat16":  # whose stand-in would be taken at its word
        yield Sample(0, 2, 9, dtype=data.name)
        yield Sample(0.25, 6.5, 6, base=2, dtype=data.name)
        yield Sample(0, 1, 4, False, 81.0, data.dtype)
    if data.kind in "iu":
        top = int(math.log(np.iinfo(data.dtype).max, 3))
        yield Sample(top - 2, top, 3, base=3, dtype=data.name)
    if data.name == "float64":
        yield Sample(-1.0, 1.0, 2501, dtype="float64")
        yield Sample(1, 6, 6, base=-2.0, dtype="float64")


def logspace_reference(start, stop, num=50, endpoint=True, base=10.0, dtype=None, axis=0):
    num = int(np.ravel(num)[0])
    operands = (base, start, stop)
    if dtype is None:
        has_array = any(isinstance(x, np.ndarray) for x in operands)
        dtype = floating_dtype(*operands) if has_array else DEFAULT_FLOAT
    is_integer = dtype is not DEFAULT_FLOAT and np.dtype(dtype).kind in "iu"
    operands = np.broadcast_arrays(*operands)
    axis %= operands[0].ndim + 1

    def element(index):
        base, start, stop = (
            mpmath.mpmathify(x.item(index[:axis] + index[axis + 1 :])) for x in operands
        )
        share = Fraction(index[axis], max(num - 1 if endpoint else num, 1))
        power = base ** (start + (stop - start) * share.numerator / share.denominator)
        return int(power + mpmath.mpf(10) ** -30) if is_integer else power

    shape = operands[0].shape
    with mpmath.workdps(60):
        return tabulate((*shape[:axis], num, *shape[axis:]), element, dtype)


RECORDS = [
    Record(
        "diff",
        diff_samples,
        diff_reference,
        ulps=2,
        cancels=True,
        bad=[
            Bad(ValueError, "x must have 1 or more dimensions", Sample(np.array(3))),
            Bad(ValueError, "n must not be negative, got -1", Sample(MATRIX, -1)),
            Bad(TypeError, "n must be an integer, got float 1.5", Sample(MATRIX, 1.5)),
            Bad(AxisError, "axis 3", Sample(MATRIX, 0, 3)),
            Bad(ValueError, "prepend", Sample(MATRIX, prepend=np.array([[0]]))),
            Bad(ValueError, "append", Sample(MATRIX, append=np.array([0, 1]))),
            Bad(ValueError, "prepend holds -1", Sample(MATRIX.astype("uint8"), prepend=-1)),
            Bad(ValueError, "x is ragged", Sample([[1, 2], [3]])),
            Bad(TypeError, "append", Sample(MATRIX, append="0")),
        ],
    ),
    Record(
        "isin",
        isin_samples,
        isin_reference,
        differentiable=False,
        bad=[
            Bad(TypeError, "x2", Sample(MATRIX, None)),
            Bad(TypeError, "x2", Sample(MATRIX, ["1"])),
            Bad(TypeError, "invert", Sample(MATRIX, MATRIX, invert="yes")),
        ],
    ),
    Record(
        "flip",
        flip_samples,
        flip_reference,
        bad=[
            Bad(AxisError, "axis -3", Sample(MATRIX, -3)),
            Bad(AxisError, "axis 0", Sample(np.array(1), 0)),
            Bad(ValueError, "axis must not repeat", Sample(MATRIX, (1, -1))),
            Bad(TypeError, "axis must be an integer", Sample(MATRIX, 1.0)),
        ],
    ),
    Record(
        "diagonal",
        diagonal_samples,
        diagonal_reference,
        bad=[
            Bad(ValueError, "x must have 2 or more dimensions", Sample(np.arange(3))),
            Bad(AxisError, "axis1", Sample(MATRIX, axis1=-4)),
            Bad(ValueError, "axis1 and axis2", Sample(MATRIX, 0, 1, -1)),
            Bad(TypeError, "offset", Sample(MATRIX, 0.5)),
        ],
    ),
    Record(
        "logspace",
        logspace_samples,
        logspace_reference,
        dtypes=NUMERIC,
        ulps=16,  # the power multiplies its exponent's rounding error by |exponent * log(base)|
        creates=True,
        bad=[
            Bad(ValueError, "num must not be negative", Sample(0, 1, -1)),
            Bad(TypeError, "num must be an integer", Sample(0, 1, 2.5)),
            Bad(TypeError, "num must be an integer", Sample(0, 1, np.array([2, 3]))),
            Bad(TypeError, "base=", Sample(0, 1, 3, 2.0)),
            Bad(MemoryError, "num", Sample(0, 1, 10**14)),
            Bad(AxisError, "axis 1", Sample(0, 1, axis=1)),
            Bad(ValueError, "start (2,), stop (3,)", Sample(np.ones(2), np.ones(3))),
            Bad(ValueError, "int64 cannot hold", Sample(18, 20, 3, dtype="int64")),
            Bad(ValueError, "uint8 cannot hold", Sample(1, 3, 3, base=-2, dtype="uint8")),
            Bad(TypeError, "dtype", Sample(0, 1j, dtype="float64")),
            Bad(TypeError, "dtype", Sample(0, 1, dtype="text")),
        ],
    ),
]
