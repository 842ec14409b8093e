"""Updates by assignment. NumPy checks indices as it goes; on a bad one, the body finds it again."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ...._types import Array
from ..blocks import BLOCK_LENGTH
from ..kernels.scatter import scatter_into

__all__ = [
    "can_overwrite",
    "gather",
    "scatter_unchecked",
    "update_diagonals",
    "update_masked",
    "update_slices",
]

_UFUNCS: dict[str, np.ufunc] = {"sum": np.add, "difference": np.subtract, "prod": np.multiply}


def can_overwrite(x: Array, *operands: Array) -> bool:
    repeats = any(stride == 0 and n > 1 for stride, n in zip(x.strides, x.shape, strict=True))
    shared = any(np.may_share_memory(x, operand) for operand in operands)
    return x.flags.writeable and not repeats and not shared


def gather(x: Array, indices: Sequence[Array]) -> Array:
    try:
        if indices[0].ndim and x.flags.c_contiguous and x.size:
            if len(indices) == 1:
                return x.take(indices[0], axis=0)
            if len(indices) == x.ndim and indices[0].size >= BLOCK_LENGTH:
                with suppress(ValueError):  # a negative index, or one out of range
                    return x.take(np.ravel_multi_index(indices, x.shape))
        # An Ellipsis keeps one element an array, but costs NumPy its quickest loop.
        return x[tuple(indices)] if indices[0].ndim else x[(*indices, ...)]
    except IndexError:
        return None


def update_slices(
    x: Array, slices: tuple[slice, ...], values: Array, how: str, reuse: bool
) -> Array:
    if how != "set" and how not in _UFUNCS:
        return None
    result = _writable(x, reuse)
    region = result[(*slices, ...)]
    if how == "set":
        region[...] = values
    else:
        _UFUNCS[how](region, values, out=region)
    return result


def update_diagonals(
    x: Array, values: Array, offset: int, axis1: int, axis2: int, reuse: bool
) -> Array:
    result = _writable(x, reuse)
    diagonals = result.diagonal(offset, axis1, axis2)
    diagonals.flags.writeable = True
    diagonals[...] = values
    return result


def update_masked(x: Array, mask: Array, value: Array, how: str, reuse: bool) -> Array:
    if how != "set" and how not in _UFUNCS:
        return None
    result = _writable(x, reuse)
    target, index = result, mask
    if mask.shape == x.shape and result.flags.c_contiguous:
        # Positions are found without branches, so a random mask costs no mispredictions.
        target, index = result.reshape(-1), np.flatnonzero(mask)
    target[index] = value if how == "set" else _UFUNCS[how](target[index], value)
    return result


def scatter_unchecked(
    x: Array, indices: Array, values: Array, reduce: str, negative: bool, reuse: bool
) -> Array:
    if not negative:
        if reduce == "sum" and x.ndim == 1 and x.dtype == np.float64 and 4 * len(x) < len(indices):
            return _add_by_counting(x, indices, values)
        if indices.min() < 0:
            return None
    try:
        return scatter_into(_writable(x, reuse), indices, values, reduce)
    except IndexError:
        return None


def _add_by_counting(x: Array, indices: Array, values: Array) -> Array:
    """`bincount` is quicker than `add.at`, but would make room for an index that is too large."""
    if indices.max() >= len(x):
        return None
    try:
        return x + np.bincount(indices, values, len(x))
    except ValueError:
        return None


def _writable(x: Array, reuse: bool) -> Array:
    return x if reuse else x.copy(order="K")
