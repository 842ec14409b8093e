"""Reductions and scans that pass over NaN. A tenth of the elements are NaN, unless a row says."""

from functools import partial

from ..data import constant, ints_below, normal, uniform
from ..row import Row
from .statistics import LOWER_MIDDLE

GAPPY = normal().with_nans(0.1)
ROWS_OF_150 = GAPPY.rows_of(150)
NEAR_ONE = uniform(low=0.999, high=1.001).with_nans(0.1)


def torch_nanmedian(torch, x, axis=None):
    return torch.nanmedian(x) if axis is None else torch.nanmedian(x, axis).values


numpy_only = partial(Row, torch=None)
nanmedian = partial(Row, "nanmedian", torch=torch_nanmedian, differs=LOWER_MIDDLE)
nanquantile = partial(Row, "nanquantile")
INTEGERS = ints_below(1000).astype("int32")

ROWS = [
    nanquantile("rows of 150", ROWS_OF_150, 0.25, axis=1),
    nanquantile("1-d", GAPPY, 0.25),
    nanquantile("4 rows", GAPPY.in_rows(4), 0.25, axis=1),
    numpy_only("nanpercentile", "rows of 1000, axis 0", GAPPY.rows_of(1000), [5, 95], axis=0),
    nanmedian("rows of 150", ROWS_OF_150, axis=1),
    nanmedian("rows of 8", GAPPY.rows_of(8), axis=1),
    nanmedian("1-d", GAPPY),
    nanmedian("1-d, sorted", GAPPY.sorted()),
    nanmedian("1-d, constant", constant().with_nans(0.1)),
    nanmedian("1-d, 90% NaN", normal().with_nans(0.9)),
    Row("nansum", "1-d", GAPPY),
    Row("nansum", "no NaN", normal()),
    Row("nansum", "rows of 150, axis 0", ROWS_OF_150, axis=0),
    Row("nanmean", "1-d", GAPPY),
    Row("nanmean", "float32", GAPPY.float32()),
    Row("nanmean", "rows of 150", ROWS_OF_150, axis=1),
    numpy_only("nanmean", "int32", INTEGERS),
    numpy_only("nanprod", "1-d", NEAR_ONE),
    numpy_only("nanvar", "1-d", GAPPY),
    numpy_only("nanvar", "no NaN", normal()),
    numpy_only("nanvar", "int32", INTEGERS),
    numpy_only("nanstd", "rows of 150", ROWS_OF_150, axis=1),
    numpy_only("nanmin", "1-d", GAPPY),
    numpy_only("nanmin", "complex", GAPPY.astype("complex128"), jax=None),
    numpy_only("nanmax", "rows of 150", ROWS_OF_150, axis=1),
    numpy_only("nanargmin", "1-d", GAPPY),
    numpy_only("nanargmax", "rows of 150", ROWS_OF_150, axis=1),
    numpy_only("nancumsum", "1-d", GAPPY),
    numpy_only("nancumprod", "rows of 150", NEAR_ONE.rows_of(150), axis=1),
]
