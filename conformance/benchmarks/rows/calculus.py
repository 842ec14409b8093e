"""Derivatives, integrals and interpolation."""

from functools import partial

import numpy as np

from ..data import constant, duplicates, heavy_tailed, normal, of_size, uniform
from ..row import Row

interp = partial(Row, "interp", torch=None)
KNOTS = normal(999).sorted()
UNEVEN = uniform(low=0.5, high=1.5).map(np.cumsum)


def torch_gradient(torch, f, *coordinates):
    return torch.gradient(f, spacing=coordinates or 1.0)


gradient = partial(Row, "gradient", torch=torch_gradient)

ROWS = [
    interp("999 knots", normal(), KNOTS, normal(999)),
    interp("999 knots, float32", normal().float32(), KNOTS.float32(), normal(999).float32()),
    interp("999 knots, sorted", normal().sorted(), KNOTS, normal(999)),
    interp("999 knots, constant", constant(), KNOTS, normal(999)),
    interp("999 knots, duplicates", duplicates(), KNOTS, normal(999)),
    interp("999 knots, heavy tails", heavy_tailed(), heavy_tailed(999).sorted(), normal(999)),
    interp("4 knots", normal(), normal(4).sorted(), normal(4)),
    interp("n knots, sorted", normal().sorted(), normal().sorted(), normal()),
    interp("999 knots, periodic", normal(), KNOTS, normal(999), period=2.0),
    Row("ediff1d", "1-d", normal(), torch="diff"),
    gradient("1-d", normal()),
    gradient("square", normal().square()),
    gradient("uneven coordinates", normal(), UNEVEN),
    gradient("even coordinates", normal(), of_size(lambda n: np.arange(float(n)))),
    Row("trapezoid", "even", normal()),
    Row("trapezoid", "uneven", normal(), UNEVEN),
    Row("unwrap", "1-d", uniform(high=6.28), torch=None),
]
