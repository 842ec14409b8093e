from typing import Any

from ... import _primitives as prims
from ..._args import (
    as_arrays,
    as_dtype,
    as_flag,
    as_integer,
    check_known_sizes,
    check_ndim,
    equally_long,
    promoted,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import floating_dtype, widest, without_half, working_dtype
from ..._primitives.squares import Squares, Terms
from ..._shapes import extent, is_array
from ..._types import Array, ArrayLike, DType, DTypeLike
from .._slices import as_weights
from .summaries import total_weight


@op
def cov(
    call: Call,
    m: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: float | None = None,
    fweights: ArrayLike | None = None,
    aweights: ArrayLike | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """Estimate the covariance of each pair of variables.

    Parameters
    ----------
    m, y : array_like
        Of at most two dimensions. The variables of `y` follow those of `m`.
    rowvar : bool
        Whether a row is a variable and a column an observation, or the other way round.
    bias : bool
        Make `ddof` 0 by default, rather than 1.
    ddof : int, optional
        The divisor is the number of observations less this.
    fweights, aweights : array_like, optional
        For each observation, how many times it occurred and how much it counts. Checking them
        waits for a GPU.
    dtype : dtype, optional
        By default that of the data, with float64 for integers. NumPy's default is always double.

    Returns
    -------
    array
        A square matrix, or a scalar for one variable.

    Examples
    --------
    >>> xops.cov([0, 1, 2], [4, 2, 0])
    array([[ 1., -2.],
           [-2.,  4.]])
    """
    backend, (m, y, fweights, aweights) = as_arrays(
        call, m=m, y=y, fweights=fweights, aweights=aweights
    )
    x, dtype = _variables(call, "m", backend, m, y, rowvar, dtype)
    bias = as_flag(call, "bias", bias)
    if isinstance(ddof, float) and ddof % 1 == 0:
        ddof = int(ddof)
    ddof = int(not bias) if ddof is None else as_integer(call, "ddof", ddof)
    if fweights is None and aweights is None:
        products, unit, count = _products(backend, x, dtype, None, rooted=False)
        freedom = count - ddof
    else:
        x, shares, freedom = _shares(call, backend, x, ddof, fweights, aweights)
        products, unit, _ = _products(backend, x, dtype, shares, rooted=False)
    if is_array(freedom):
        freedom = backend.cast(backend.xp.maximum(freedom, 0), products.dtype)
    else:
        freedom = float(max(freedom, 0))
    with backend.quiet():
        covariances = products / freedom
        if is_array(unit):
            covariances = covariances * unit * backend.xp.matrix_transpose(unit)
        return _as_result(backend, covariances, dtype)


@op
def corrcoef(
    call: Call,
    x: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    *,
    dtype: DTypeLike | None = None,
) -> Array:
    """Take Pearson's correlation of each pair of variables, which are given as for `cov`.

    It lies from -1 to 1, and is NaN for a variable that is constant.

    Examples
    --------
    >>> xops.corrcoef([0, 0, 2, 2], [5, 5, 1, 1])
    array([[ 1., -1.],
           [-1.,  1.]])
    """
    backend, (x, y) = as_arrays(call, x=x, y=y)
    x, dtype = _variables(call, "x", backend, x, y, rowvar, dtype)
    xp, products = backend.xp, _products(backend, x, dtype, None, rooted=True).total
    norms = xp.sqrt(xp.real(prims.diagonal_view(backend, products, 0, 0, 1)))
    with backend.quiet():
        ratios = xp.divide(xp.divide(products, norms[:, None]), norms)
    result = backend.cast(xp.clip(xp.real(ratios), -1.0, 1.0), ratios.dtype)
    if backend.traits[dtype].kind == "c":
        result = result + backend.cast(xp.clip(xp.imag(ratios), -1.0, 1.0), ratios.dtype) * 1j
    return _as_result(backend, result, dtype)


def _variables(
    call: Call, name: str, backend: Backend, x: Array, y: Array | None, rowvar: Any, dtype: Any
) -> tuple[Array, DType]:
    """A matrix with a row for each variable, and the dtype of the result."""
    rowvar = as_flag(call, "rowvar", rowvar)
    if y is not None and y.dtype != x.dtype:
        _, (x, y) = promoted(call, floating=True, x=x, y=y)
    rows = _as_rows(call, name, backend, x, rowvar)
    if y is not None:
        observations = extent(rows, 1)
        # As in NumPy, a lone row stays one variable, unless only a turn makes it fit.
        check_known_sizes(call, *(() if rowvar or y.ndim < 2 else y.shape[:1]))
        is_lone_row = y.ndim == 2 and extent(y, 0) == 1 and observations != 1
        more = _as_rows(call, "y", backend, y, rowvar or is_lone_row)
        problem = (
            f"{name} and y must have equally many observations, got shapes {tuple(x.shape)} "
            f"and {tuple(y.shape)}"
        )
        both = equally_long(backend, lambda: call.value_error(problem), (rows, [1]), (more, [1]))
        rows = backend.xp.concat(both)
    floating = floating_dtype(backend, x)
    if dtype is None:
        return rows, floating
    dtype = as_dtype(call, backend, backend.device(x), dtype)
    wanted, own = backend.traits[dtype], backend.traits[floating]
    if wanted.kind not in (own.kind, "c"):
        kind = "complex" if own.kind == "c" else "floating"
        raise call.type_error(f"dtype must be {kind}, got {wanted.name}")
    return rows, dtype


def _as_rows(call: Call, name: str, backend: Backend, x: Array, rowvar: bool) -> Array:
    check_ndim(call, name, x, 0, 2)
    if x.ndim < 2:
        return x[None, None] if x.ndim == 0 else x[None, :]
    return x if rowvar else backend.xp.matrix_transpose(x)


def _products(
    backend: Backend, x: Array, dtype: DType, shares: Array | None, rooted: bool
) -> Squares:
    terms = Terms((1,), working_dtype(backend, dtype), centred=True, rooted=rooted)
    shares = None if shares is None else backend.cast(shares, terms.dtype)
    with backend.quiet():
        products: Squares = prims.sums_of_products(backend, without_half(backend, x), shares, terms)
    return products


def _shares(
    call: Call, backend: Backend, x: Array, ddof: int, fweights: Any, aweights: Any
) -> tuple[Array, Array, Array]:
    """`x`, each observation's share of the weight, and the degrees of freedom per unit of it."""
    xp = backend.xp
    if fweights is not None:
        x, fweights = _per_observation(call, "fweights", backend, fweights, x)
        problem = "fweights must be whole numbers"
        is_whole = fweights == xp.round(fweights)
        fweights = backend.require(fweights, is_whole, lambda: call.value_error(problem))
    if aweights is not None:
        x, aweights = _per_observation(call, "aweights", backend, aweights, x)
    weights = aweights if fweights is None else fweights
    if fweights is not None and aweights is not None:
        weights = xp.multiply(fweights, aweights)
    total = total_weight(call, backend, weights, weights.dtype, (0,), keepdims=False)
    shares = weights / total
    lost = ddof if aweights is None else ddof * xp.sum(xp.multiply(shares, aweights))
    return x, shares, (total - lost) / total


def _per_observation(
    call: Call, name: str, backend: Backend, weights: Array, x: Array
) -> tuple[Array, Array]:
    problem = (
        f"{name} must hold one weight for each of the {x.shape[1]} observations, got shape "
        f"{tuple(weights.shape)}"
    )
    x, weights = equally_long(
        backend, lambda: call.value_error(problem), (x, [1]), (weights, range(weights.ndim))
    )
    return x, widest(backend, as_weights(call, name, backend, weights))


def _as_result(backend: Backend, matrix: Array, dtype: DType) -> Array:
    return backend.cast(matrix[0, 0] if extent(matrix, 0) == 1 else matrix, dtype)
