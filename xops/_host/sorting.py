"""Sorting with NumPy's unstable SIMD sort, which is many times faster than its stable one.

Equal values are interchangeable, apart from the signs of zeros and the bits of NaNs. A stable
sort copies those from the input afterwards. A stable order comes from packing.
"""

import numpy as np

from .._primitives.tuning import limits
from .counting import counting_pays, value_counts
from .keys import Values, integer_keys, presortedness, vector_dtype
from .packing import by_packing, packing_pays


def sort(x: Values, axis: int, *, descending: bool = False, stable: bool = True) -> Values | None:
    if x.dtype.kind == "c" and x.size >= limits.packing:
        return None  # the portable form sorts by the real and imaginary parts as two keys
    out = np.empty_like(x)
    rows, ordered = x.swapaxes(axis, -1), out.swapaxes(axis, -1)
    if descending:
        rows, ordered = rows[..., ::-1], ordered[..., ::-1]
    if x.size < limits.vector_sort or x.dtype.kind == "c":
        ordered[...] = np.sort(rows, stable=True)
    else:
        _sort_rows(rows, ordered, stable)
    return out


def _sort_rows(x: Values, out: Values, stable: bool) -> None:
    state = presortedness(x)
    if state in ("ascending", "descending"):
        out[...] = x if state == "ascending" else x[..., ::-1]
        return
    if counting_pays(x[(0,) * (x.ndim - 1)]):
        for index in np.ndindex(x.shape[:-1]):
            out[index] = np.repeat(*value_counts(x[index]))
        return
    dtype = vector_dtype(x)
    work = out if dtype == x.dtype else np.empty(x.shape, dtype)
    work[...] = x
    if state == "few runs":
        work.sort(stable=True)
    else:
        work.sort()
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


def argsort(
    x: Values, axis: int, *, descending: bool = False, stable: bool = True
) -> Values | None:
    if x.dtype.kind == "c" and x.size >= limits.packing:
        return None
    return stable_order(x.swapaxes(axis, -1), descending).swapaxes(axis, -1)


def stable_order(rows: Values, descending: bool = False) -> Values:
    """The stable argsort along the last axis. NumPy's own is used where it can merge runs."""
    state = presortedness(rows)
    if state == ("descending" if descending else "ascending"):
        return np.tile(np.arange(rows.shape[-1]), (*rows.shape[:-1], 1))
    if state is None and packing_pays(rows):
        return by_packing(~integer_keys(rows) if descending else integer_keys(rows)).order
    if not descending:
        return rows.argsort(stable=True)
    order: Values = rows.shape[-1] - 1 - rows[..., ::-1].argsort(stable=True)[..., ::-1]
    return order
