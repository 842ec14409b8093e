"""Windows, recurrences, images, transforms, factors and draws, beside SciPy where it has them."""

from functools import partial

import numpy as np
import scipy.fft
import scipy.linalg
import scipy.ndimage
import scipy.signal

from ..data import N, normal, of_size, uniform
from ..row import Row

alone = partial(Row, native=None)
KEY = of_size(lambda _: np.array([1, 2], "uint32"))
IMAGE, STACK = normal().square(), normal(0.1).rows_of(8, 8)
FACTOR = normal().square().map(lambda x: np.tril(x) + len(x) * np.eye(len(x)))
BANDS = normal().map(lambda x: np.stack([x, 9 + x, x[::-1]]))
B, A = [each.tolist() for each in scipy.signal.butter(4, 0.2)]


def beside(function, name, label, *args, torch=None, **options):
    def numpy(_, *given):
        return function(*given, **options)

    return Row(name, label, *args, numpy=numpy, torch=torch, **options)


def draws(name, *args, numpy, torch=None):
    def by_numpy(np, key, *given):
        return getattr(np.random.default_rng(0), numpy)(*given)

    return Row(f"random.{name}", "", KEY, *args, numpy=by_numpy, torch=torch, differs="is random")


ROWS = [
    *[alone("rolling_reduce", name, normal(), 100, name) for name in ("mean", "std", "median")],
    alone("rolling_quantile", "", normal(), 100, 0.9),
    *[alone(name, "", normal().with_nans(0.1)) for name in ("ffill", "bfill")],
    alone("ewm_mean", "", normal(), 0.1),
    alone("linear_recurrence", "", uniform(), normal()),
    beside(scipy.signal.lfilter, "lfilter", "", B, A, normal()),
    beside(scipy.signal.sosfilt, "sosfilt", "", scipy.signal.tf2sos(B, A).tolist(), normal()),
    Row(
        "associative_scan",
        "",
        normal(),
        call=lambda xp, x: xp.associative_scan(xp.maximum, x),
        numpy="maximum.accumulate",
        torch=lambda _, x: x.cummax(0).values,
    ),
    alone(
        "while_loop",
        "",
        uniform(),
        call=lambda xp, x: xp.while_loop(lambda y: xp.max(y) > 0.01, lambda y: y / 2, x),
    ),
    alone("scan", "", IMAGE, call=lambda xp, x: xp.scan(lambda y, row: (y / 2 + row, y), x[0], x)),
    alone("cond", "", IMAGE, call=lambda xp, x: xp.cond(x[0, 0] > 0, xp.sin, xp.cos, x)),
    beside(scipy.ndimage.convolve, "convolve_nd", "5 by 5", IMAGE, normal((5, 5))),
    beside(scipy.ndimage.correlate, "correlate_nd", "3 by 3", IMAGE, normal((3, 3))),
    beside(scipy.ndimage.gaussian_filter, "gaussian_filter", "", IMAGE, 2),
    beside(scipy.ndimage.uniform_filter, "uniform_filter", "", IMAGE, 9),
    beside(scipy.ndimage.median_filter, "median_filter", "", IMAGE, 3),
    beside(
        scipy.ndimage.map_coordinates,
        "map_coordinates",
        "",
        IMAGE,
        uniform(high=99).in_rows(2),
        order=1,
    ),
    *[
        beside(getattr(scipy.fft, name), f"fft.{name}", "", normal().rows_of(128))
        for name in ("dct", "idct", "dst", "idst")
    ],
    beside(scipy.linalg.solve_triangular, "linalg.solve_triangular", "", FACTOR, IMAGE, lower=True),
    beside(scipy.linalg.solve_banded, "linalg.solve_banded", "", (1, 1), BANDS, normal()),
    beside(scipy.linalg.cho_solve, "linalg.cho_solve", "", (FACTOR, True), IMAGE),
    beside(scipy.linalg.lu, "linalg.lu", "", IMAGE, torch="linalg.lu"),
    beside(scipy.linalg.expm, "linalg.expm", "", STACK, torch="linalg.matrix_exp"),
    alone("random.split", "", KEY, N),
    draws("uniform", 0, 1, N, numpy="uniform"),
    draws("normal", N, numpy="standard_normal", torch=lambda t, key, n: t.randn(n, dtype=t.double)),
    draws("exponential", 2, N, numpy="exponential"),
    draws("gamma", 2, 1, N, numpy="gamma"),
    draws("integers", 0, 1000, N, numpy="integers"),
    draws("permutation", N, numpy="permutation"),
    draws("choice", 1000, N, numpy="choice"),
]
