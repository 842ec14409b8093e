"""Ops that make new arrays."""

import math
from decimal import Decimal
from functools import partial

import numpy as np

from ..data import N, normal, of_size, uniform
from ..measure import agree
from ..row import Row

side = of_size(math.isqrt)
diagonal = normal().square().map(lambda x: x[0])


def torch_tri(torch, n, dtype, device):
    return torch.ones(n, n, dtype=dtype, device=device).tril()


def torch_geomspace(torch, start, stop, num, dtype, device):
    return torch.logspace(math.log10(start), math.log10(stop), num, dtype=dtype, device=device)


logspace = partial(Row, "logspace")


def accurate_powers(ours, native):
    """logspace(0, 3) has exact ends, and at most twice NumPy's error at some hundred points."""
    n = len(ours)
    points = range(0, n, n // 300 + 1)
    exact = [10 ** (Decimal(3 * i) / max(n - 1, 1)) for i in points]

    def error(x):
        return max(abs(Decimal(x[i]) / value - 1) for i, value in zip(points, exact, strict=True))

    exact_ends = ours[0] == 1 and (n == 1 or ours[-1] == 1000)
    return agree(ours, native) and exact_ends and error(ours) <= 2 * error(np.logspace(0, 3, n))


ROWS = [
    Row("copy", "", normal(), torch="clone"),
    Row("identity", "", side, dtype="float64", torch="eye"),
    Row("tri", "", side, dtype="float64", torch=torch_tri),
    Row("diag", "from a vector", diagonal),
    Row("diag", "from a matrix", normal().square(), view=True),
    Row("diagflat", "", diagonal, 1),
    Row("vander", "10 columns", normal(0.1), 10),
    Row("geomspace", "", 2.0, 3000.0, N, dtype="float64", torch=torch_geomspace),
    Row(
        "geomspace",
        "1000 series",
        uniform(1000, 1, 2),
        3000.0,
        of_size(lambda n: n // 1000),
        torch=None,
    ),
    logspace("float64", 0.0, 3.0, N, dtype="float64", agree=accurate_powers),
    logspace("float32", 0.0, 3.0, N, dtype="float32"),
]
