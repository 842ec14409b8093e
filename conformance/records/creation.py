"""Ops that make new arrays."""

import math
from fractions import Fraction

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
    like_numpy,
    typed,
)
from ._calls import MATRIX, SCALAR, VECTOR, calls, tabulate


def from_sizes(*cases):
    def samples(data):
        yield Sample(*cases[0])
        if data.name != "bfloat16":  # whose stand-in would be taken at its word
            yield from (Sample(*sizes, dtype=data.name) for sizes in cases)

    return samples


def tri_reference(N, M=None, k=0, dtype=DEFAULT_FLOAT):
    M = N if M is None else M
    return typed([int(j - i <= k) for i in range(N) for j in range(M)], dtype, (N, M))


def vander_samples(data):
    yield Sample(data.plain(4, low=-3, high=3))
    yield Sample(data.plain(3, low=-2, high=2), 11, increasing=True)
    yield Sample(data.plain(70, low=-2, high=2), 6)
    yield from (Sample(data.extreme(5), N) for N in (0, 1, 2))
    yield Sample(data.plain(0), 3)
    if data.kind != "c":
        yield Sample(data.extreme(9), 3)


def geomspace_samples(data):
    start, stop = data.positive(2), data.positive(3, 1)
    yield Sample(start, stop, 5)
    yield Sample(start, stop, 4, False, axis=-1)
    yield Sample(data.positive(), 100, 7)
    yield from (Sample(start, start[::-1], num) for num in (0, 1, 2))
    yield Sample(0.1, 30)
    if data.kind != "u":
        yield Sample(-start, -stop, 3, axis=1)
    if data.kind == "c":
        yield Sample(data.plain(4), data.plain(4), 5)
    if data.name != "bfloat16":
        yield Sample(1, 64, 7, dtype=data.name)
        yield Sample(100, 1.5, 6, dtype=data.name)
    if data.name in ("int64", "uint64"):
        yield Sample(2**53 + 1, 2**62 + 1, 2, dtype=data.name)


def geomspace_reference(start, stop, num=50, endpoint=True, dtype=None, axis=0):
    if dtype is None:
        has_array = isinstance(start, np.ndarray)
        dtype = floating_dtype(start, stop) if has_array else DEFAULT_FLOAT
    is_integer = dtype is not DEFAULT_FLOAT and np.dtype(dtype).kind in "iu"

    def sample(position, first, last):
        share = mpmath.mpf(position) / max(num - endpoint, 1)
        value = first * (mpmath.mpmathify(last) / first) ** share
        return int(value + mpmath.mpf(10) ** -30) if is_integer else value

    ends = np.broadcast(start, stop)
    pairs = [(first.item(), last.item()) for first, last in ends]
    with mpmath.workdps(60):
        values = np.array([sample(i, *pair) for i in range(num) for pair in pairs], object)
    return typed(np.moveaxis(values.reshape(num, *ends.shape), 0, axis), dtype)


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
    Record("copy", calls([()], [(2, 3)], [(0, 2)]), np.copy),
    Record(
        "identity",
        from_sizes((3,), (0,), (1,)),
        lambda n, dtype=DEFAULT_FLOAT: typed(np.identity(n), dtype),
        creates=True,
        differentiable=False,
        bad=[
            Bad(ValueError, "n must not be negative", Sample(-1)),
            Bad(TypeError, "n must be an integer", Sample(2.5)),
            Bad(MemoryError, "n asks", Sample(10**8)),
        ],
    ),
    Record(
        "tri",
        from_sizes((3,), (2, 4, 1), (4, 2, -2), (0, 2), (2, None, 2**70), (2, 3, -(2**70))),
        tri_reference,
        creates=True,
        differentiable=False,
        bad=[
            Bad(ValueError, "M must not be negative", Sample(2, -1)),
            Bad(TypeError, "dtype", Sample(2, dtype="text")),
        ],
    ),
    Record(
        "diag",
        calls([(3,)], [(2,), 2], [(2,), -1], [(0,), 1], [(2, 3)], [(3, 2), -1], [(2, 2), 5]),
        np.diag,
        bad=[
            Bad(ValueError, "1 to 2 dimensions", Sample(SCALAR)),
            Bad(MemoryError, "k asks", Sample(VECTOR, 10**8)),
        ],
    ),
    Record(
        "diagflat",
        calls([(2, 2)], [(), 1], [(3,), -2], [(2, 0)]),
        np.diagflat,
        bad=[Bad(TypeError, "k must be an integer", Sample(VECTOR, 0.5))],
    ),
    Record(
        "vander",
        vander_samples,
        like_numpy(np.vander, dtype=lambda x, *_, **__: floating_dtype(x)),
        ulps=8,
        bad=[
            Bad(ValueError, "x must have 1 dimension", Sample(MATRIX)),
            Bad(ValueError, "N must not be negative", Sample(VECTOR, -1)),
        ],
    ),
    Record(
        "geomspace",
        geomspace_samples,
        geomspace_reference,
        dtypes=NUMERIC,
        ulps=16,  # as for logspace
        creates=True,
        checks_values=True,
        bad=[
            Bad(ValueError, "start must not be zero", Sample(0, 1)),
            Bad(ValueError, "stop must not be zero", Sample(1, VECTOR)),
            Bad(ValueError, "num must not be negative", Sample(1, 2, -1)),
            Bad(ValueError, "start (2,), stop (3,)", Sample(np.ones(2), np.ones(3))),
            Bad(ValueError, "int8 cannot hold", Sample(1, 1000, dtype="int8")),
            Bad(TypeError, "dtype", Sample(1, 1j, dtype="float64")),
            Bad(AxisError, "axis 1", Sample(1, 2, axis=1)),
            Bad(MemoryError, "num", Sample(1, 2, 10**14)),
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
