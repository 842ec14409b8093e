"""Covariance and correlation matrices."""

from typing import Any

from ... import _primitives as prims
from ..._args import (
    as_arrays,
    as_axis,
    as_dtype,
    as_flag,
    as_integer,
    check_known_sizes,
    equally_long,
    promoted,
)
from ..._args.arrays import as_constant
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
    axis: int | None = None,
    correction: float | None = None,
) -> Array:
    """Estimate the covariance matrix of a set of variables.

    Parameters
    ----------
    m : array_like
        The observations: a vector for one variable, a matrix for several, or (unlike in NumPy) a
        stack of matrices.
    y : array_like, optional
        More variables, with the same layout and number of observations. They come last in the
        result.
    rowvar : bool, default True
        Whether each row is a variable and each column an observation. False means the reverse.
    bias : bool, default False
        Whether `ddof` defaults to 0, for the population covariance, rather than 1.
    ddof : int, optional
        The divisor is the number of observations minus this. It overrides `bias`.
    fweights : array_like, optional
        Frequency weights: the whole number of times that each observation occurred. Checking them
        waits for a GPU.
    aweights : array_like, optional
        Reliability weights: how much each observation counts relative to the others. Checking them
        waits for a GPU.
    dtype : dtype, optional
        The floating dtype of the result. By default floats keep their precision and integers give
        float64, where NumPy always gives at least float64.
    axis : int, optional
        The axis of the observations, as an alternative to `rowvar`. The last of the other axes
        holds the variables.
    correction : float, optional
        An alternative to `ddof` that may be fractional.

    Returns
    -------
    array
        Of shape ``(..., k, k)`` for ``k`` variables. With one variable, the last two axes are
        dropped.

    Raises
    ------
    TypeError
        If `dtype` is not floating, or is real for complex data; if `ddof` is fractional; or if the
        weights are complex.
    ValueError
        If the shapes of `m`, `y` and the weights disagree, a weight is negative, or `fweights` is
        fractional. Also if `correction` is given with `bias` or `ddof`, or `axis` with
        ``rowvar=False``.
    ZeroDivisionError
        If the weights sum to zero. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.corrcoef : Scales the covariances to lie from -1 to 1.
    xops.numpy.var : Gives only the variances.

    Examples
    --------
    >>> xops.cov([0, 1, 2], [4, 2, 0])
    array([[ 1., -2.],
           [-2.,  4.]])
    """
    backend, (m, y, fweights, aweights) = as_arrays(
        call, m=m, y=y, fweights=fweights, aweights=aweights
    )
    x, dtype = _variables(call, "m", backend, m, y, rowvar, axis, dtype)
    lost = _correction(call, bias, ddof, correction)
    if fweights is None and aweights is None:
        products, unit, count = _products(backend, x, dtype, None, rooted=False)
        freedom = (widest(backend, count) if is_array(count) else count) - lost
    else:
        x, shares, freedom = _shares(call, backend, x, lost, fweights, aweights)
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


def _correction(call: Call, bias: Any, ddof: Any, correction: Any) -> float:
    bias = as_flag(call, "bias", bias)
    if correction is not None:
        if bias or ddof is not None:
            raise call.value_error("correction takes the place of bias and ddof, so give only one")
        return as_constant(call, "correction", correction)
    if isinstance(ddof, float) and ddof % 1 == 0:
        ddof = int(ddof)
    return int(not bias) if ddof is None else as_integer(call, "ddof", ddof)


@op
def corrcoef(
    call: Call,
    x: ArrayLike,
    y: ArrayLike | None = None,
    rowvar: bool = True,
    *,
    dtype: DTypeLike | None = None,
    axis: int | None = None,
) -> Array:
    """Compute the matrix of Pearson correlation coefficients of a set of variables.

    Each lies from -1 to 1, and is NaN if either variable is constant. The data is rescaled, so
    unlike in NumPy its squares neither overflow nor underflow.

    Parameters
    ----------
    x : array_like
        The observations: a vector for one variable, a matrix for several, or (unlike in NumPy) a
        stack of matrices.
    y : array_like, optional
        More variables, with the same layout and number of observations. They come last in the
        result.
    rowvar : bool, default True
        Whether each row is a variable and each column an observation. False means the reverse.
    dtype : dtype, optional
        The floating dtype of the result. By default floats keep their precision and integers give
        float64, where NumPy always gives at least float64.
    axis : int, optional
        The axis of the observations, as an alternative to `rowvar`. The last of the other axes
        holds the variables.

    Returns
    -------
    array
        Of shape ``(..., k, k)`` for ``k`` variables. With one variable, the last two axes are
        dropped.

    Raises
    ------
    TypeError
        If an input is not numeric, or if `dtype` is not floating, or is real for complex data.
    ValueError
        If the shapes of `x` and `y` disagree, or `axis` is given with ``rowvar=False``.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.cov : The covariances, unscaled and optionally weighted.
    xops.rankdata : Gives ranks, whose correlation is Spearman's.

    Examples
    --------
    >>> xops.corrcoef([0, 0, 2, 2], [5, 5, 1, 1])
    array([[ 1., -1.],
           [-1.,  1.]])
    """
    backend, (x, y) = as_arrays(call, x=x, y=y)
    x, dtype = _variables(call, "x", backend, x, y, rowvar, axis, dtype)
    xp, products = backend.xp, _products(backend, x, dtype, None, rooted=True).total
    norms = xp.sqrt(xp.real(prims.diagonal_view(backend, products, 0, x.ndim - 2, x.ndim - 1)))
    with backend.quiet():
        ratios = xp.divide(xp.divide(products, norms[..., None]), norms[..., None, :])
    result = backend.cast(xp.clip(xp.real(ratios), -1.0, 1.0), ratios.dtype)
    if backend.traits[dtype].kind == "c":
        result = result + backend.cast(xp.clip(xp.imag(ratios), -1.0, 1.0), ratios.dtype) * 1j
    return _as_result(backend, result, dtype)


def _variables(
    call: Call,
    name: str,
    backend: Backend,
    x: Array,
    y: Array | None,
    rowvar: Any,
    axis: Any,
    dtype: Any,
) -> tuple[Array, DType]:
    """Matrices with a row for each variable, and the dtype of the result."""
    if not as_flag(call, "rowvar", rowvar) and axis is not None:
        raise call.value_error("axis takes the place of rowvar, so give only one")
    if y is not None and y.dtype != x.dtype:
        _, (x, y) = promoted(call, floating=True, x=x, y=y)
    rows = _as_rows(call, backend, x, rowvar, axis)
    if y is not None:
        # As in NumPy, a `y` of one row is one variable even if `rowvar` is False. The exception is
        # when `x` has a single observation, since `y` then fits only if it is transposed.
        check_known_sizes(call, *(() if rowvar or y.ndim < 2 else y.shape[:1]))
        is_lone_row = y.ndim == 2 and extent(y, 0) == 1 and extent(rows, -1) != 1
        more = _as_rows(call, backend, y, rowvar or is_lone_row, None if y.ndim < 2 else axis)
        problem = (
            "{} and y must have the same leading axes and equally many observations, "
            "got shapes {} and {}"
        )
        error = call.size_error(problem, name, tuple(x.shape), tuple(y.shape))
        operands = [(each, [*range(each.ndim - 2), each.ndim - 1]) for each in (rows, more)]
        both = equally_long(backend, error, *operands)
        rows = backend.xp.concat(both, axis=-2)
    floating = floating_dtype(backend, x)
    if dtype is None:
        return rows, floating
    dtype = as_dtype(call, backend, backend.device(x), dtype)
    wanted, own = backend.traits[dtype], backend.traits[floating]
    if wanted.kind not in (own.kind, "c"):
        kind = "complex" if own.kind == "c" else "floating"
        raise call.type_error(f"dtype must be {kind}, got {wanted.name}")
    return rows, dtype


def _as_rows(call: Call, backend: Backend, x: Array, rowvar: bool, axis: Any) -> Array:
    if axis is not None:
        axis = as_axis(call, axis, max(x.ndim, 1))
    if x.ndim < 2:
        return x[None, None] if x.ndim == 0 else x[None, :]
    if axis is not None:
        return backend.xp.moveaxis(x, axis, -1)
    return x if rowvar else backend.xp.matrix_transpose(x)


def _products(
    backend: Backend, x: Array, dtype: DType, shares: Array | None, rooted: bool
) -> Squares:
    terms = Terms((x.ndim - 1,), working_dtype(backend, dtype), centred=True, rooted=rooted)
    shares = None if shares is None else backend.cast(shares, terms.dtype)
    with backend.quiet():
        products: Squares = prims.sums_of_products(backend, without_half(backend, x), shares, terms)
    return products


def _shares(
    call: Call, backend: Backend, x: Array, ddof: float, fweights: Any, aweights: Any
) -> tuple[Array, Array, Array]:
    """`x`, the weights scaled to sum to 1, and the degrees of freedom over the total weight."""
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
    problem = "{} must hold one weight for each of the {} observations, got shape {}"
    x, weights = equally_long(
        backend,
        call.size_error(problem, name, x.shape[-1], tuple(weights.shape)),
        (x, [x.ndim - 1]),
        (weights, range(weights.ndim)),
    )
    return x, widest(backend, as_weights(call, name, backend, weights))


def _as_result(backend: Backend, matrix: Array, dtype: DType) -> Array:
    return backend.cast(matrix[..., 0, 0] if extent(matrix, -1) == 1 else matrix, dtype)
