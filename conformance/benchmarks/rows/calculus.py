"""Derivatives, integrals and interpolation."""

from functools import partial

import numpy as np
from array_api_compat import array_namespace

from ..data import constant, duplicates, heavy_tailed, normal, of_size, uniform, wide_ints
from ..row import Row
from ._overhead import against_compat

interp = partial(Row, "interp", torch=None)
KNOTS = normal(999).sorted()
UNEVEN = uniform(low=0.5, high=1.5).map(np.cumsum)


def torch_gradient(torch, f, *coordinates):
    return torch.gradient(f, spacing=coordinates or 1.0)


gradient = partial(Row, "gradient", torch=torch_gradient)


diff = partial(Row, "diff")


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
    diff("n=1", normal()),
    diff("n=4", normal(), n=4),
    diff("float32", normal().float32()),
    diff("int64", wide_ints()),
    diff("rows of 1000, axis 0", normal().rows_of(1000), axis=0),
    against_compat("diff", lambda _, x: array_namespace(x).diff(x)),
]
