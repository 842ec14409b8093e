"""NumPy's kernels: those of `_host`, and NumPy's own functions where they match a primitive."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ... import _host
from ..._host import mapping, squares, writing
from ..._primitives.backend import Backend
from ..._primitives.formulas import Special, in_pieces
from ..._primitives.mapping import Reduction
from ..._primitives.primitive import PRIMITIVES, register, without_backend
from ..._primitives.tuning import limits
from ..._types import Array, Device


def assign_masked(x: Array, mask: Array, value: Array, reuse: bool) -> Array:
    result = x if reuse else x.copy(order="K")
    if mask.shape == x.shape and result.flags.c_contiguous:
        # Positions are found without branches, so a random mask costs no mispredictions.
        result.reshape(-1)[np.flatnonzero(mask)] = value
    else:
        result[mask] = value
    return result


def assign_slices(x: Array, slices: tuple[slice, ...], values: Array, reuse: bool) -> Array:
    result = x if reuse else x.copy(order="K")
    result[(*slices, ...)] = values
    return result


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    # NumPy's offset is a C int.
    return x.diagonal(offset, axis1, axis2) if abs(offset) < 2**31 else None


def gcd(x1: Array, x2: Array) -> Array:
    return np.gcd(x1, x2)


def least_squares(a: Array, b: Array, rcond: float) -> tuple[Array, Array] | None:
    if not np.isfinite(b).all():  # LAPACK would spread NaN to the other columns
        return None
    x, _, _, singular_values = np.linalg.lstsq(a, b, rcond)
    return x, singular_values


def running_logaddexp(x: Array, axis: int) -> Array:
    # In single precision, the total would stop growing once it dwarfed each term.
    with np.errstate(invalid="ignore"):
        return np.logaddexp.accumulate(x, axis, np.float64).astype(x.dtype, copy=False)


def triangle_indices(n: int, m: int, k: int, lower: bool, count: int, device: Device) -> Any:
    if n * m > limits.sparse_slots * count:  # NumPy makes a mask of the whole matrix
        return None
    return (np.tril_indices if lower else np.triu_indices)(n, k, m)


def window_view(x: Array, length: int, axis: int) -> Array:
    shape = [*x.shape, length]
    shape[axis] -= length - 1
    return as_strided(x, shape, (*x.strides, x.strides[axis]), writeable=False)


def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    if not all(x.flags.c_contiguous for x in arrays):
        return None
    # A formula keeps several temporaries alive, so its blocks are shorter.
    return mapping.map_elements(backend, formula, *arrays, block_length=limits.block // 4)


def long_formula(backend: Backend, function: Special[...], *arrays: Array) -> Array:
    return in_pieces(backend, function, arrays, limits.formula)


def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array], how: Reduction
) -> Any:
    return mapping.reduce_pieces(backend, reduce, arrays, how, arrays[0].strides, threads=1)


def extreme_number(x1: Array, x2: Array, largest: bool) -> Array:
    return (np.fmax if largest else np.fmin)(x1, x2) if x1.dtype.char in "fdFD" else None


@np.errstate(all="ignore", over="raise")
def round_decimals(x: Array, decimals: int) -> Array:
    """NumPy scales by a power of ten, which is exact only up to 10**22."""
    with suppress(FloatingPointError):
        return x.round(decimals) if abs(decimals) <= 22 and x.dtype.kind == "f" else None
    return None


def _by_ufunc(name: str, dtypes: str = "fd") -> None:
    """Register the ufunc of this name as a kernel. Like the portable form, it never warns."""
    function = np.errstate(all="ignore")(getattr(np, name))

    @PRIMITIVES[name].kernel("numpy")
    def _(backend: Backend, x: Array, *others: Array) -> Any:
        return function(x, *others) if x.dtype.char in dtypes else None


for _name in ("cbrt", "exp2", "frexp", "ldexp", "spacing"):
    _by_ufunc(_name)
for _name in ("divmod", "fmod"):
    _by_ufunc(_name, "fdbBhHiIlLqQ")

register(
    "numpy",
    *without_backend(*[getattr(_host, name) for name in _host.__all__]),
    *without_backend(assign_slices, diagonal_view, extreme_number, gcd, least_squares),
    *without_backend(assign_masked, round_decimals, running_logaddexp),
    *without_backend(triangle_indices, window_view),
    *(long_formula, map_elements, reduce_pieces, mapping.by_branch),
    *(squares.sum_of_squares, squares.sums_of_products, writing.block_diagonal, writing.surround),
)
