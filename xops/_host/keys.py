"""Integer sort keys for any real dtype, and cheap probes that help to choose a sort."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._primitives.tuning import limits
from .blocks import blocks

Values: TypeAlias = NDArray[Any]

_FEW_RUNS = 4


def integer_keys(x: Values) -> Values:
    """Keys of the same width as real `x`. The two zeros tie, and so do all NaNs, at the top."""
    if x.dtype.kind != "f":
        return x.view(np.uint8) if x.dtype.kind == "b" else x
    keys = np.empty_like(x, f"i{x.itemsize}")
    if x.flags.c_contiguous:
        for block in blocks(x.size):
            _write_float_keys(x.reshape(-1)[block], keys.reshape(-1)[block])
    else:
        _write_float_keys(x, keys)
    return keys


def _write_float_keys(x: Values, keys: Values) -> None:
    bits = x.view(keys.dtype)
    infinity = np.array(np.inf, x.dtype).view(bits.dtype)
    np.bitwise_and(bits, np.iinfo(bits.dtype).max, out=keys)
    signs = bits >> (8 * x.itemsize - 1)
    if keys.max() > infinity:
        signs *= keys <= infinity
        np.minimum(keys, infinity + 1, out=keys)
    keys ^= signs
    keys -= signs


def sortable_dtype(x: Values) -> np.dtype[Any]:
    """NumPy's unstable float16 sort is slow without AVX-512, and with it misorders negatives."""
    return np.dtype(np.float32) if x.dtype == np.float16 else x.dtype


def vector_dtype(x: Values) -> np.dtype[Any]:
    """NumPy's vectorised sort and partition take no dtype narrower than 32 bits."""
    return x.dtype if x.itemsize >= 4 else np.dtype("f4" if x.dtype.kind == "f" else "i4")


def offsets_from(least: Any, keys: Values) -> Values:
    """`keys - least`, unsigned so that it cannot overflow."""
    offsets: Values = np.subtract(keys, least, order="C")
    return offsets.view(f"u{keys.itemsize}")


def has_few_values(x: Values) -> bool:
    """A guess, from a sample of a vector, that most of its elements are repeats."""
    sample = x[:: x.size // limits.sample | 1]
    return bool(2 * np.unique(sample, sorted=False).size < sample.size)


def has_dominant_value(rows: Values) -> bool:
    """Guess, from a sample of the first row, whether one value fills a third of it.

    NumPy's SIMD partition then takes up to ten times as long as its sort.
    """
    row = rows[(0,) * (rows.ndim - 1)]
    sample = np.sort(row[:: len(row) // 48 | 1], stable=True)
    third = len(sample) // 3 + 1
    return bool((sample[third:] == sample[:-third]).any())


def presortedness(x: Values) -> Literal["ascending", "descending", "few runs"] | None:
    """Tell whether the rows of `x` are already sorted, or have so few runs that merging is best.

    "descending" means strictly descending, with no ties. An array that is too small to be worth the
    probe gives None, as an unordered one does.
    """
    if x.size < limits.probe:
        return None
    rows = np.atleast_2d(x[(0,) * (x.ndim - 2)])
    probe = rows[: limits.probe // x.shape[-1] + 1, : limits.probe]
    if all((part[..., 1:] < part[..., :-1]).all() for part in (probe, x)):
        return "descending"
    for part in (probe, x):
        steps, length = part[..., 1:] >= part[..., :-1], part.shape[-1]
        rises = np.count_nonzero(steps)
        if min(rises, steps.size - rises) > min(_FEW_RUNS, length // 16) * (part.size // length):
            return None
    return "ascending" if rises == steps.size else "few runs"


def equal_or_nan(x: Values, wanted: Values) -> Values:
    """`x == wanted`, with NaN equal to itself. `wanted` should be much smaller than `x`."""
    matches: Values = x == wanted
    if np.isnan(wanted).any():
        matches |= np.isnan(x) & np.isnan(wanted)
    return matches
