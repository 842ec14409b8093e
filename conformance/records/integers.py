"""Divisors and bits, against NumPy."""

from functools import partial

import numpy as np
from numpy.exceptions import AxisError

from ..suite import INTEGERS, Bad, Record, Sample
from ._ufuncs import PAIR, PAIR_REFUSED, binary, unary

BYTES = np.array([1, 2], "uint8")
FLOATS_REFUSED = Bad(TypeError, "float64", Sample(np.array([1.0])))
DIVISORS_REFUSED = [*PAIR_REFUSED, Bad(TypeError, "float64", Sample(PAIR, 2.0))]
BITS_REFUSED = [
    FLOATS_REFUSED,
    Bad(AxisError, "1", Sample(BYTES, axis=1)),
    Bad(ValueError, "bitorder", Sample(BYTES, bitorder="middle")),
]


def divisor_samples(data):
    yield from binary(data)
    # Neighbours in these series take the most steps, by Euclid's remainders and by least ones.
    for factor in (1, 2):
        series = [1, 1]
        while (following := factor * series[-1] + series[-2]) <= np.iinfo(data.dtype).max:
            series.append(following)
        yield Sample(data.of(series[-2:]), data.of(series[:-3:-1]))


def bitwise_count_samples(data):
    yield from unary(data)
    yield Sample(data.wide(1100))


def packbits_samples(data):
    yield from unary(data)
    yield Sample(data.plain(3, 17, low=0, high=1), axis=-1, bitorder="little")
    yield Sample(data.plain(16, 2, low=-1, high=1), 0)
    yield Sample(data.plain(3, 0, 2), 1)
    yield Sample(data.plain(0, 9), 1)
    yield Sample(data.plain(), axis=0)


def unpackbits_samples(data):
    yield from unary(data)
    yield Sample(data.wide(3, 2), 0, bitorder="little")
    yield Sample(data.wide(0, 2), 1)
    for count in (0, 5, 19, -3, -16):
        yield Sample(data.wide(3, 2), -1, count)


record = partial(Record, differentiable=False)

RECORDS = [
    record("gcd", divisor_samples, np.gcd, DIVISORS_REFUSED, INTEGERS),
    record("lcm", divisor_samples, np.lcm, DIVISORS_REFUSED, INTEGERS),
    record(
        "bitwise_count",
        bitwise_count_samples,
        np.bitwise_count,
        [FLOATS_REFUSED],
        ("bool", *INTEGERS),
    ),
    record("packbits", packbits_samples, np.packbits, BITS_REFUSED, ("bool", *INTEGERS)),
    record(
        "unpackbits",
        unpackbits_samples,
        np.unpackbits,
        [*BITS_REFUSED, Bad(ValueError, "count", Sample(BYTES, count=-17))],
        ["uint8"],
    ),
]
