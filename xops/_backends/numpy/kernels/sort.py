"""Sorting with NumPy's unstable SIMD sort, which is many times faster than its stable one.

Equal values are interchangeable, apart from the signs of zeros and the bits of NaNs. A stable
sort copies those from the input afterwards.
"""

import numpy as np

from ...._types import Array
from ...base import Backend
from ..counting import counting_pays, value_counts
from ..packed_sort import parts_pay
from ..sort_keys import Values, presortedness, sortable_dtype, vector_dtype
from ..vector_sort import sort_rows

__all__ = ["sort"]

_SMALL = 256
_RADIX_LENGTH = 32  # from which a radix sort of one or two bytes pays for its counters


def sort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if x.size <= _SMALL or x.dtype.kind == "c":
        if x.size > _SMALL and parts_pay(x.swapaxes(axis, -1)):
            return None
        if descending:
            return np.flip(np.sort(np.flip(x, axis), axis, stable=True), axis)
        return np.sort(x, axis, stable=stable)
    out = np.empty_like(x)
    sort_into(out, x, axis, descending, stable)
    return out


def sort_into(out: Values, x: Values, axis: int, descending: bool, stable: bool) -> None:
    """Fill `out` from `x`, which is real and not empty."""
    x, out = x.swapaxes(axis, -1), out.swapaxes(axis, -1)
    if descending:
        x, out = x[..., ::-1], out[..., ::-1]
    state = presortedness(x)
    if state in ("ascending", "descending"):
        out[...] = x if state == "ascending" else x[..., ::-1]
        return
    if counting_pays(x[(0,) * (x.ndim - 1)]):
        for index in np.ndindex(x.shape[:-1]):
            out[index] = np.repeat(*value_counts(x[index]))
        return
    dtype = sortable_dtype(x) if state or x.shape[-1] >= _RADIX_LENGTH else vector_dtype(x)
    work = out if dtype == x.dtype else np.empty(x.shape, dtype)
    if state == "few runs" or (work.itemsize <= 2 and x.shape[-1] >= _RADIX_LENGTH):
        work[...] = x
        work.sort(stable=True)
    else:
        sort_rows(x, work)
        if stable and x.dtype.kind == "f":
            _restore_zeros_and_nans(work, x)
    if work is not out:
        out[...] = work


def _restore_zeros_and_nans(ordered: Values, x: Values) -> None:
    zeros = ordered == 0
    if zeros.any():
        ordered[zeros] = x[x == 0]
    if np.isnan(ordered[..., -1]).any():
        ordered[np.isnan(ordered)] = x[np.isnan(x)]
