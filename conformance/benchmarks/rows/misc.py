"""Ops from PyTorch, SciPy and array-api-extra that belong to no larger family."""

import math

import numpy as np
import scipy.linalg
import scipy.spatial

import xops

from ..data import Data, ints_below, mask, normal
from ..row import Row


def points(length):
    """As many rows as give n distances."""
    return Data(lambda source: source.rng.standard_normal((math.isqrt(source.n), length)))


def cdist(label, x, **options):
    def with_scipy(_, x1, x2, p=2):
        return scipy.spatial.distance.cdist(x1, x2, "minkowski", p=p).astype(x1.dtype, copy=False)

    return Row("cdist", label, x, x, numpy=with_scipy, **options)


def exp(x):
    return xops.compat_namespace(x).exp(x)


def by_mask(library, cond, x, function, fill_value):
    result = library.full_like(x, fill_value)
    result[cond] = function(x[cond])
    return result


def numpy_product(_, *xs):
    return np.stack(np.meshgrid(*xs, indexing="ij", copy=False), axis=-1).reshape(-1, len(xs))


ROWS = [
    Row("atleast_nd", "", normal(), 3, view=True, native=lambda _, x, ndim: x[None, None]),
    Row(
        "unflatten",
        "",
        normal().rows_of(100),
        1,
        (10, 10),
        view=True,
        numpy=lambda _, x, axis, shape: x.reshape(-1, *shape),
    ),
    Row(
        "one_hot",
        "10 classes",
        ints_below(10, 0.1),
        10,
        dtype="int64",
        numpy=lambda _, x, count, dtype: np.eye(count, dtype=dtype)[x],
        torch=lambda torch, x, count: torch.nn.functional.one_hot(x, count),
    ),
    Row(
        "block_diag",
        "4 blocks",
        *[normal(1 / 16).square()] * 4,
        numpy=lambda _, *xs: scipy.linalg.block_diag(*xs),
    ),
    Row("cartesian_prod", "", normal(0.005), normal(100), numpy=numpy_product),
    cdist("3 coordinates", points(3)),
    cdist("64 coordinates", points(64)),
    cdist("64 coordinates, float32", points(64).float32()),
    cdist("16 coordinates, p=1", points(16), p=1),
    cdist("8 coordinates, p=3", points(8), p=3),
    Row("apply_where", "", mask(), normal(), exp, fill_value=0.0, native=by_mask),
]
