"""Kernels that SciPy supplies where it is installed. It is imported on first use."""

import math
from functools import cache
from importlib import import_module, util
from typing import Any

import numpy as np

from .._primitives.transforms import Transform
from .keys import Values


@cache
def scipy_module(name: str) -> Any:
    return util.find_spec("scipy") and import_module(f"scipy.{name}")


def _linalg_for(a: Values) -> Any:
    """`scipy.linalg` if it is installed and likely to be faster for `a`, or else a false value.

    SciPy loops over the matrices of a stack, and the portable forms loop over the rows of a matrix.
    So SciPy wins unless there are more matrices than rows.
    """
    return math.prod(a.shape[:-2]) <= a.shape[-1] and a.size and scipy_module("linalg")


def real_transform(x: Values, how: Transform) -> Any:
    if not (fft := scipy_module("fft")):
        return None
    transform = getattr(fft, how.name)
    return transform(x, how.type, norm=how.norm, orthogonalize=how.orthogonalize)


def solve_triangular(a: Values, b: Values, lower: bool) -> Values | None:
    if not (linalg := _linalg_for(a)):
        return None
    out = np.empty(b.shape, b.dtype)
    for at in np.ndindex(a.shape[:-2]):
        out[at] = linalg.solve_triangular(a[at], b[at], lower=lower, check_finite=False)
    return out


def lu(a: Values) -> tuple[Values, Values, Values] | None:
    if not (linalg := _linalg_for(a)) or a.shape[-2:] == (1, 1) or not np.isfinite(a).all():
        return None
    rows, lower, upper = linalg.lu(a, check_finite=False, p_indices=True)
    return rows.astype(np.intp), lower, upper
