"""Tools for writing references. Nothing here calls xops."""

import math
import warnings
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from .record import map_arrays

DEFAULT_FLOAT = "default float"


class Typed(NamedTuple):
    values: np.ndarray
    dtype: str


def typed(values, dtype, shape=None):
    """An expected array: unrounded values, and the dtype that the op must round them to."""
    values = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    name = dtype if isinstance(dtype, str) else np.dtype(dtype).name
    return Typed(values if shape is None else values.reshape(shape), name)


def exact(x):
    """An object array of Python numbers, with finite floats as Fractions."""

    def number(value):
        return Fraction(value) if isinstance(value, float) and math.isfinite(value) else value

    x = np.asarray(x)
    return np.array([number(value) for value in x.reshape(-1).tolist()], object).reshape(x.shape)


def promoted_dtype(*operands):
    """NumPy's dtype for arrays, lists and weak Python scalars. None is skipped."""
    present = [np.asarray(x) if isinstance(x, list) else x for x in operands if x is not None]
    return np.result_type(*present)


def floating_dtype(*operands):
    dtype = promoted_dtype(*operands)
    return dtype if dtype.kind in "fc" else np.dtype("float64")


def like_numpy(function, dtype=None):
    """A reference from a NumPy or SciPy function, run in double precision.

    Results have the dtypes that the function gives the arguments as they are. Where xops departs
    from that, `dtype` gives the dtype of floating results from the arguments.
    """

    def widen(x):
        return x.astype(np.result_type(x, np.float64)) if x.dtype.kind in "fc" else x.copy()

    def reference(*args, **kwargs):
        def run(change):
            changed_args, changed_kwargs = map_arrays(change, (args, kwargs))
            with warnings.catch_warnings(action="ignore"):
                return function(*changed_args, **changed_kwargs)

        def label(wide, narrow):
            if isinstance(wide, (tuple, list)):
                return tuple(map(label, wide, narrow))
            wide = np.asarray(wide)
            if dtype is not None and wide.dtype.kind in "fc":
                return typed(wide, dtype(*args, **kwargs))
            return typed(wide, np.asarray(narrow).dtype)

        wide = run(widen)
        return label(wide, run(np.copy) if dtype is None else wide)

    return reference
