"""Sums of squares and of products of deviations, which neither overflow nor cancel."""

from collections.abc import Callable
from typing import NamedTuple

from .._shapes import extent, is_array, slice_length
from .._types import Array, DType
from .backend import Backend
from .differences import from_least
from .primitive import primitive
from .scaling import power_of_two_near

_FEW_ROWS = 32


class Terms(NamedTuple):
    """Which squares to add up."""

    axes: tuple[int, ...]
    dtype: DType
    """The working dtype: of single or double precision, and complex if the array is."""
    centred: bool
    """Whether to take each slice's mean from its elements first."""
    rooted: bool
    """Whether the root is wanted, which may fit the dtype where the sum does not."""


class Squares(NamedTuple):
    """The sums are `total * unit**2`. Each part keeps the axes of the array, or is a number."""

    total: Array
    unit: Array | float
    size: Array | int
    """How many terms there are."""


@primitive
def sum_of_squares(backend: Backend, x: Array, kept: Array | None, terms: Terms) -> Squares:
    """Sum over the elements that the mask `kept` marks, or over all of them if it is None."""
    xp = backend.xp
    if terms.centred:
        x = from_least(backend, x, terms.axes, terms.dtype, kept)
    x = masked(backend, backend.cast(x, terms.dtype), kept)
    count = counted(backend, x, kept, terms.axes)
    unit = unit_of(backend, x, terms)
    if is_array(unit) and not terms.rooted:  # its square is a factor of the gradient
        unit = xp.clip(unit, max=2.0 ** (backend.traits[x.dtype].max_exponent // 3))
    x = x / unit
    if terms.centred:
        divisor = as_divisor(backend, count, x)
        x = deviations(
            backend, x, kept, lambda x: xp.sum(x, axis=terms.axes, keepdims=True) / divisor
        )
    return Squares(xp.sum(squared(backend, x), axis=terms.axes, keepdims=True), unit, count)


@primitive
def sums_of_products(backend: Backend, x: Array, shares: Array | None, terms: Terms) -> Squares:
    """For each pair of rows in a matrix, the sum of the products of their deviations.

    `shares` weigh the columns, and add up to 1. The unit is a column, with one for each row.
    """
    xp = backend.xp
    x = backend.cast(from_least(backend, x, terms.axes, terms.dtype), terms.dtype)
    count, unit = counted(backend, x, None, terms.axes), unit_of(backend, x, terms)

    def mean(x: Array) -> Array:
        if shares is None:
            return xp.sum(x, axis=-1, keepdims=True) / as_divisor(backend, count, x)
        return xp.sum(xp.multiply(x, shares), axis=-1, keepdims=True)

    gaps = deviations(backend, x / unit, None, mean)
    return Squares(row_products(backend, gaps, shares), unit, count)


def unit_of(backend: Backend, x: Array, terms: Terms) -> Array | float:
    xp = backend.xp
    if 0 in x.shape:
        return 1.0
    x = backend.detach(x)
    is_complex = backend.traits[x.dtype].kind == "c"
    sizes = xp.maximum(xp.abs(xp.real(x)), xp.abs(xp.imag(x))) if is_complex else xp.abs(x)
    unit = power_of_two_near(xp, xp.max(sizes, axis=terms.axes, keepdims=True))
    # Without a root, never scale up: the sum would underflow anyway, and a tiny unit would spoil
    # its gradient.
    return unit if terms.rooted else xp.clip(unit, min=1.0)


def deviations(
    backend: Backend, x: Array, kept: Array | None, mean: Callable[[Array], Array]
) -> Array:
    """`x` minus its mean, with two corrections for rounding.

    The first makes the mean of a constant exact. The second removes the part of the mean that is
    too small for one float to hold.
    """
    fixed = backend.detach(x)
    centre = mean(fixed)
    centre = backend.detach(centre + mean(masked(backend, fixed - centre, kept)))
    x = masked(backend, x - centre, kept)
    return masked(backend, x - mean(x), kept)


def masked(backend: Backend, x: Array, kept: Array | None) -> Array:
    return x if kept is None else backend.xp.where(kept, x, 0.0)


def counted(backend: Backend, x: Array, kept: Array | None, axes: tuple[int, ...]) -> Array | int:
    xp = backend.xp
    if kept is None and (length := slice_length(x, axes)) is not None:
        return length
    kept = xp.ones_like(x, dtype=xp.bool) if kept is None else kept
    if len(axes) == kept.ndim:  # several times faster than counting along axes
        return xp.reshape(xp.asarray(xp.count_nonzero(kept)), (1,) * kept.ndim)
    return xp.count_nonzero(kept, axis=axes, keepdims=True)


def as_divisor(backend: Backend, count: Array | int, x: Array) -> Array | int:
    """A count that `x` can be divided by: in its real dtype, and not 0."""
    if not is_array(count):
        return max(count, 1)
    real = backend.dtypes[backend.traits[x.dtype].component.name]
    return backend.cast(backend.xp.maximum(count, 1), real)


def squared(backend: Backend, x: Array) -> Array:
    if backend.traits[x.dtype].kind != "c":
        return x * x
    return squared(backend, backend.xp.real(x)) + squared(backend, backend.xp.imag(x))


def row_products(backend: Backend, x: Array, shares: Array | None) -> Array:
    """The weighted dot product of each pair of rows.

    A BLAS loses accuracy on long rows. If they are few, double precision costs little and is used.
    """
    xp, dtype = backend.xp, x.dtype
    if (extent(x, -2) or 0) <= _FEW_ROWS and backend.traits[dtype].drifts:
        name = "complex128" if backend.traits[dtype].kind == "c" else "float64"
        x = backend.cast(x, backend.dtype(name, backend.device(x)))
    adjoint = xp.matrix_transpose(xp.conj(x) if backend.traits[x.dtype].kind == "c" else x)
    return backend.cast(xp.matmul(x if shares is None else xp.multiply(x, shares), adjoint), dtype)
