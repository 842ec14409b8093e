"""Image filters and sampling, against `scipy.ndimage`."""

import math

import numpy as np
import scipy.ndimage

from ..suite import ALL, ORDERED, Bad, Record, Sample, floating_dtype, typed
from ..suite.record import map_arrays

IMAGE = np.arange(12.0).reshape(3, 4)
# The first sample, which every check takes, is the one in which `cval` counts.
MODES = ("constant", "reflect", "nearest", "mirror", "wrap")
BAD_MODE = "mode must be one of"


def like_scipy(function):
    def reference(x, *args, **options):
        args, options = map_arrays(lambda each: each * np.float64(1), (args, options))
        return typed(function(x * np.float64(1), *args, **options), floating_dtype(x))

    return reference


def weighted_samples(data):
    for mode in MODES:
        weights = data.plain(2, 3, low=-1, high=1)
        weights[0, 1] = 0  # it hides its neighbour, and still has a gradient
        yield Sample(data.plain(4, 5), weights, mode=mode, cval=2.5)
    yield Sample(data.plain(3), data.plain(8, low=-1, high=1), mode="mirror", origin=-2)
    yield Sample(data.plain(3, 2, 4), data.plain(3, 2, low=-1, high=1), axes=(0, 2), origin=(1, -1))
    yield Sample(data.plain(2, 0), [[1, 2]])
    if data.kind == "f":
        yield Sample(data.of([1, 2, math.nan, 3, 4, math.inf, 5]), [1, 0, 2]).kinked()


def gaussian_samples(data):
    yield Sample(data.plain(4, 5), 0.6, order=(0, 1), mode="constant", cval=2.5, radius=2)
    yield Sample(data.plain(5, 6), 0.8)
    yield Sample(data.plain(4, 5), (0.7, 0), order=1, mode="constant", cval=1.5)
    yield Sample(data.plain(3, 6), 1, order=(2, 3), mode=("wrap", "mirror"), truncate=2.5)
    yield Sample(data.plain(3, 4, 2), np.array(1.5), radius=2, axes=1, mode="nearest")
    yield Sample(data.plain(3), 0)
    yield Sample(data.plain(3), np.array(0.0), order=2, radius=2).kinked()
    yield Sample(data.plain(0, 2), 1)


def uniform_samples(data):
    yield Sample(data.plain(4, 3), mode="constant", cval=2.5)
    yield Sample(data.plain(5, 6))
    yield Sample(data.plain(4, 5), (2, 7), mode=("constant", "wrap"), cval=1, origin=(-1, 2))
    yield Sample(data.plain(3, 4, 2), 4, axes=(1,), mode="mirror")
    yield Sample(data.plain(0, 2), 1)


def median_samples(data):
    for mode in MODES:
        yield Sample(data.plain(4, 5), 3, mode=mode, cval=2.5)
    yield Sample(data.ties(5, 4), (2, 3), origin=(-1, 1))
    yield Sample(data.plain(4, 2, 5), footprint=[[0, 1, 0], [1, 1, 1]], axes=(0, 2))
    yield Sample(data.plain(4, 5), footprint=np.eye(3, dtype=bool)).eager()
    yield Sample(data.plain(2, 40), 33, axes=1, mode="nearest")
    yield Sample(data.plain(3), 1)
    yield Sample(data.plain(0, 2), 3)


def sampling_samples(data):
    for mode in (*MODES, "grid-constant", "grid-wrap"):
        points = data.rng.uniform(-6, 9, (2, 2, 4))
        points[:, 0, 0] = 1.3, 0.6  # one is sure to lie within the image
        yield Sample(data.plain(4, 3), points, order=1, mode=mode, cval=2.5)
        halves = np.arange(-18, 20)[None] / 2
        yield Sample(data.plain(4), halves, order=0, mode=mode, cval=2).kinked()
    yield Sample(data.plain(2, 1, 3), [[0, 1], [0, 0], [2, 1]], order=1)
    yield Sample(data.plain(3), np.empty((1, 0)), order=1)


def _record(name, samples, bad, dtypes=ALL, scipy_name=None):
    reference = like_scipy(getattr(scipy.ndimage, scipy_name or name))
    return Record(name, samples, reference, bad, dtypes, ulps=16, cancels=True, slow=True)


BAD_WEIGHTS = [
    Bad(ValueError, "weights must have 2 dimensions", Sample(IMAGE, [1, 2])),
    Bad(ValueError, "must not be empty", Sample(IMAGE, IMAGE[:0])),
    Bad(ValueError, BAD_MODE, Sample(IMAGE, IMAGE, mode="edge")),
    Bad(ValueError, "origin must lie from -1 to 1", Sample(IMAGE, IMAGE, origin=2)),
]

RECORDS = [
    _record("convolve_nd", weighted_samples, BAD_WEIGHTS, scipy_name="convolve"),
    _record("correlate_nd", weighted_samples, BAD_WEIGHTS, scipy_name="correlate"),
    _record(
        "gaussian_filter",
        gaussian_samples,
        [
            Bad(ValueError, "not negative", Sample(IMAGE, -1)),
            Bad(ValueError, "each of 2 axes", Sample(IMAGE, [1, 1, 1])),
            Bad(ValueError, "order", Sample(IMAGE, 1, order=-1)),
            Bad(MemoryError, "sigma", Sample(IMAGE, 1e12)),
            Bad(MemoryError, "sigma", Sample(IMAGE, 1e308)),
            Bad(MemoryError, "order", Sample(IMAGE, 1, order=10**12)),
        ],
    ),
    _record(
        "uniform_filter",
        uniform_samples,
        [
            Bad(ValueError, "size must be at least 1", Sample(IMAGE, 0)),
            Bad(MemoryError, "size", Sample(IMAGE, 10**12)),
            Bad(TypeError, "cval", Sample(IMAGE, cval=1j)),
        ],
    ),
    _record(
        "median_filter",
        median_samples,
        [
            Bad(TypeError, "size or footprint", Sample(IMAGE)),
            Bad(ValueError, "a true element", Sample(IMAGE, footprint=[[0]])),
            Bad(ValueError, "2 dimensions", Sample(IMAGE, footprint=[1])),
            Bad(MemoryError, "size", Sample(IMAGE, 10**6)),
            Bad(TypeError, "complex", Sample(IMAGE * 1j, 3)),
        ],
        ORDERED,
    ),
    _record(
        "map_coordinates",
        sampling_samples,
        [
            Bad(ValueError, "order must be 0 or 1", Sample(IMAGE, IMAGE[:2], 3)),
            Bad(ValueError, "2 rows", Sample(IMAGE, IMAGE, 1)),
            Bad(ValueError, BAD_MODE, Sample(IMAGE, IMAGE[:2], 1, "edge")),
        ],
    ),
]
