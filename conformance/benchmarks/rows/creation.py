"""Ops that make new arrays."""

import math

from ..data import N, normal, of_size, uniform
from ..row import Row

side = of_size(math.isqrt)
diagonal = normal().square().map(lambda x: x[0])


def torch_tri(torch, n, dtype, device):
    return torch.ones(n, n, dtype=dtype, device=device).tril()


def torch_geomspace(torch, start, stop, num, dtype, device):
    return torch.logspace(math.log10(start), math.log10(stop), num, dtype=dtype, device=device)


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
]
