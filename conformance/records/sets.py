"""The set operations, against Python's sets, which compare numbers exactly."""

import math

import numpy as np

from ..suite import Bad, Record, Sample, promoted_dtype, typed
from ._calls import MATRIX
from ._ordering import sized, sort_key, vector

VECTOR = np.arange(3)


def set_samples(data):
    yield Sample(data.extreme(3, 5), data.extreme(8)).eager()
    yield Sample(data.plain(), data.plain(6)).eager()
    yield Sample(data.plain(0, 2), data.plain(3)).eager()
    yield Sample(data.ties(5), data.plain(0)).eager()
    yield Sample(data.plain(8, low=0), np.arange(1, 9, 2, dtype="int8")).eager()
    pool = np.concatenate([data.wide(400), data.extreme(20)])
    yield Sample(data.pick(pool[:300], 1100), data.pick(pool[150:], 600)).eager()
    # Where values tie, either is as good as the other, so there is no derivative.
    yield Sample(data.pick(pool[-9:], 9), data.pick(pool[-12:], 14), size=20).kinked()
    yield Sample(data.plain(9), data.plain(7), size=2)
    yield Sample(data.ties(4), data.ties(3), size=8, fill_value=1)
    yield Sample(data.plain(0), data.plain(0), size=2)
    for other in ("int64", "uint64", "float32"):
        x = data.extreme(12)
        with np.errstate(all="ignore"):
            near = x.real.astype(other)
        yield Sample(x, near).eager().kinked()


def hinted_samples(data):
    yield from set_samples(data)
    pool = data.rng.permutation(np.unique(data.extreme(12)))
    yield Sample(pool[:6], pool[3:], True).eager().kinked()
    yield Sample(pool[:6], pool[3:], assume_unique=True, size=7).kinked()
    yield Sample(data.ties(9), data.ties(4), assume_unique=True).eager()  # a wrong hint


def intersect_samples(data):
    yield from hinted_samples(data)
    pool = data.extreme(8)
    yield Sample(data.pick(pool, 3, 4), data.pick(pool, 5), False, True).eager().kinked()
    yield Sample(data.pick(pool, 9), data.pick(pool, 5), return_indices=True, size=6).kinked()


def numbers(x, dtype=None):
    return x.astype(dtype or x.dtype).reshape(-1).tolist()


def members(values):
    return {value for value in values if value == value}


def nans(values):
    return sorted((value for value in values if value != value), key=sort_key)


def ascending(values):
    return sorted(values, key=sort_key)


def intersect_reference(
    ar1, ar2, assume_unique=False, return_indices=False, size=None, fill_value=None
):
    first, second = numbers(ar1), numbers(ar2)
    shared = members(second)
    common = ascending(value for value in members(first) if value in shared)
    values = vector(sized(common, size, fill_value), promoted_dtype(ar1, ar2))
    if not return_indices:
        return values
    places = [[side.index(value) for value in common] for side in (first, second)]
    return values, *(vector(sized(side, size), "int64") for side in places)


def union_reference(ar1, ar2, size=None, fill_value=None):
    dtype = promoted_dtype(ar1, ar2)
    both = numbers(ar1, dtype) + numbers(ar2, dtype)
    return vector(sized(ascending(members(both)) + nans(both)[:1], size, fill_value), dtype)


def difference_reference(ar1, ar2, assume_unique=False, size=None, fill_value=None):
    removed = members(numbers(ar2))
    left = [value for value in numbers(ar1) if value not in removed]
    left = left if assume_unique else ascending(members(left)) + nans(left)
    return vector(sized(left, size, fill_value), ar1.dtype)


def xor_reference(ar1, ar2, assume_unique=False, size=None, fill_value=None):
    dtype = promoted_dtype(ar1, ar2)
    first, second = numbers(ar1, dtype), numbers(ar2, dtype)
    lone = ascending(members(first) ^ members(second)) + nans(first + second)
    return vector(sized(lone, size, fill_value), dtype)


BAD = [
    Bad(TypeError, "ar2 must be numeric", Sample(VECTOR, None)),
    Bad(TypeError, "size must be an integer", Sample(VECTOR, VECTOR, size=1.5)),
    Bad(ValueError, "fill_value must fit", Sample(VECTOR, VECTOR, size=4, fill_value=0.5)),
]
BAD_HINT = [*BAD, Bad(TypeError, "assume_unique", Sample(VECTOR, VECTOR, "yes"))]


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


RECORDS = [
    Record("intersect1d", intersect_samples, intersect_reference, bad=BAD_HINT),
    Record("union1d", set_samples, union_reference, bad=BAD),
    Record("setdiff1d", hinted_samples, difference_reference, bad=BAD_HINT),
    Record("setxor1d", hinted_samples, xor_reference, bad=BAD_HINT),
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
]
