"""Running extremes and totals."""

from functools import partial

import numpy as np
import scipy.integrate

from ..data import normal
from ..row import Row


def with_indices(ufunc):
    """NumPy's scan has no indices, so they take a second one."""

    def native(np, x):
        values = ufunc.accumulate(x, -1)
        return values, np.maximum.accumulate(np.where(x == values, np.arange(x.shape[-1]), 0), -1)

    return native


cummax = partial(Row, "cummax", numpy=with_indices(np.maximum), torch=lambda _, x: x.cummax(-1))
logcumsumexp = partial(
    Row,
    "logcumsumexp",
    numpy=lambda np, x: np.logaddexp.accumulate(x, -1),
    torch=lambda _, x: x.logcumsumexp(-1),
)
trapezoid = partial(
    Row, "cumulative_trapezoid", numpy=lambda _, *xs: scipy.integrate.cumulative_trapezoid(*xs)
)

ROWS = [
    cummax("1-d", normal()),
    cummax("sorted", normal().sorted()),
    cummax("rows of 100", normal().rows_of(100)),
    Row("cummin", "1-d", normal(), numpy=with_indices(np.minimum), torch=lambda _, x: x.cummin(-1)),
    logcumsumexp("1-d", normal()),
    logcumsumexp("float32, rows of 100", normal().float32().rows_of(100)),
    trapezoid("even", normal()),
    trapezoid("uneven", normal(), normal().sorted()),
]
