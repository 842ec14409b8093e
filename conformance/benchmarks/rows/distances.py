"""Distances between points."""

import math

import scipy.linalg
import scipy.spatial

from ..data import Data
from ..row import Row


def points(length):
    """As many rows as give n distances."""
    return Data(lambda source: source.rng.standard_normal((math.isqrt(source.n), length)))


def cdist(label, x, **options):
    def with_scipy(_, x1, x2, p=2):
        return scipy.spatial.distance.cdist(x1, x2, "minkowski", p=p).astype(x1.dtype, copy=False)

    return Row("cdist", label, x, x, numpy=with_scipy, **options)


ROWS = [
    cdist("3 coordinates", points(3)),
    cdist("64 coordinates", points(64)),
    cdist("64 coordinates, float32", points(64).float32()),
    cdist("16 coordinates, p=1", points(16), p=1),
    cdist("8 coordinates, p=3", points(8), p=3),
]
