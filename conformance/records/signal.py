"""Convolution and windows. Their references follow the definitions, in exact or wide numbers."""

import math
from functools import partial

import mpmath
import numpy as np

from ..suite import DEFAULT_FLOAT, FLOATS, Bad, Record, Sample, exact, promoted_dtype, typed

LINE = np.arange(3.0)


def convolution_samples(data):
    taps = data.plain(4, low=-2, high=2)
    taps[1] = 0  # it adds nothing, and still has a gradient
    yield Sample(data.plain(6, low=-2, high=2), taps, "same")
    for mode in ("full", "same", "valid"):
        for lengths in ((7, 4), (4, 7), (3, 6), (4, 4)):
            yield Sample(*(data.plain(length, low=-2, high=2) for length in lengths), mode)
    yield Sample(data.plain(), data.plain(3, low=-1, high=1))
    yield Sample(data.plain(5, low=-2, high=2), [1, 2], mode="same")
    yield Sample(data.plain(5, low=-2, high=2), np.array([0.5, -1], "float32"), 2)
    if data.kind in "iu":
        yield Sample(data.wide(9), data.extreme(4), "full")
    if data.kind == "f":
        spoilt = data.of([1, 1, 1, math.nan, 1, 1, 1, -math.inf, 1, 1])
        yield Sample(spoilt, data.of([1, 2]), "full").kinked()
        yield Sample(data.of([1, 2, 3, 4]), data.of([math.inf, 1, 2]), "full").kinked()


def convolution_reference(function, a, v, *mode, **options):
    """NumPy decides which sums there are, and Python's numbers take them."""
    dtype = promoted_dtype(a, v)
    a, v = np.atleast_1d(
        exact(a), exact(np.conj(v) if function is np.correlate and dtype.kind == "c" else v)
    )
    sums = function(a, v, *mode, **options)  # on objects, `correlate` conjugates nothing
    if dtype.kind in "iu":
        least = int(np.iinfo(dtype).min)
        sums = (sums - least) % 2 ** (8 * dtype.itemsize) + least
    return typed(sums, dtype)


def window_samples(data, *others):
    for length in (-1, 0, 1, 2, 7, 12.0):
        yield Sample(length, *others)
    if data.name != "bfloat16":  # whose stand-in would be taken at its word
        yield Sample(np.int64(10), *others, dtype=data.name)


def kaiser_samples(data):
    yield from window_samples(data, 8.6)
    yield Sample(5, beta=0)
    yield Sample(6, beta=-40, dtype="float64")
    yield Sample(6, data.positive(), dtype="float64")


def window_reference(profile, M, *others, dtype=DEFAULT_FLOAT, **options):
    """`profile` takes a position from 0 to 1."""
    with mpmath.workdps(30):
        positions = [mpmath.mpf(n) / (int(M) - 1) if M > 1 else 0.5 for n in range(int(M))]
        return typed([profile(position, *others, **options) for position in positions], dtype)


def cosine_sum(*percents):
    return lambda t: sum(share * mpmath.cospi(2 * k * t) for k, share in enumerate(percents)) / 100


def kaiser_profile(t, beta):
    beta = float(beta)
    return mpmath.besseli(0, beta * mpmath.sqrt(1 - (2 * t - 1) ** 2)) / mpmath.besseli(0, beta)


def convolution_record(function):
    bad = [
        Bad(ValueError, "v must not be empty", Sample(LINE, [])),
        Bad(ValueError, "a must have 0 to 1 dimensions", Sample(np.ones((2, 2)), LINE)),
        Bad(ValueError, "mode must be one of", Sample(LINE, LINE, "wrap")),
        Bad(TypeError, "mode", Sample(LINE, LINE, None)),
        Bad(TypeError, "v must be", Sample(LINE, None)),
    ]
    reference = partial(convolution_reference, function)
    return Record(function.__name__, convolution_samples, reference, bad, ulps=4, cancels=True)


def window_record(name, profile, samples=window_samples, others=(), bad=(), ulps=8):
    bad = [
        Bad(ValueError, "M must be a whole number", Sample(2.5, *others)),
        Bad(TypeError, "M must be an integer", Sample("5", *others)),
        Bad(MemoryError, "M asks", Sample(10**15, *others)),
        Bad(TypeError, "dtype must be real floating", Sample(5, *others, dtype=int)),
        *bad,
    ]
    reference = partial(window_reference, profile)
    options = {"ulps": ulps, "cancels": True, "creates": True, "differentiable": bool(others)}
    return Record(name, samples, reference, bad, FLOATS, **options)


RECORDS = [
    convolution_record(np.convolve),
    convolution_record(np.correlate),
    window_record("bartlett", lambda t: 1 - abs(2 * t - 1)),
    window_record("blackman", cosine_sum(42, -50, 8)),
    window_record("hamming", cosine_sum(54, -46)),
    window_record("hanning", cosine_sum(50, -50)),
    window_record(
        "kaiser",
        kaiser_profile,
        kaiser_samples,
        others=[2],
        ulps=40,  # i0 multiplies the rounding error of its argument by beta
        bad=[Bad(ValueError, "beta", Sample(5, LINE)), Bad(TypeError, "beta", Sample(5, 1j))],
    ),
]
