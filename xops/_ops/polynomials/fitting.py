"""Least squares fits of polynomials."""

import warnings
from typing import Any, Literal

from numpy.exceptions import RankWarning

from ... import _primitives as prims
from ..._args import (
    as_choice,
    as_count,
    as_flag,
    as_real,
    check_allocatable,
    check_countable,
    check_known_sizes,
    check_ndim,
    promoted,
    required,
)
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import TRAITS
from ..._primitives.failures import nan_where_failed
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from ..linalg.least_squares import least_squares
from .coefficients import needs_values, read


@op
def polyfit(
    call: Call,
    x: ArrayLike,
    y: ArrayLike,
    deg: int,
    rcond: float | None = None,
    full: bool = False,
    w: ArrayLike | None = None,
    cov: bool | Literal["unscaled"] = False,
) -> Any:
    """Fit a polynomial to points by least squares, working in double precision.

    Unless `full` is set, an ill-conditioned fit gives NumPy's `RankWarning`. That check waits for a
    GPU, and is skipped under tracing. With `full`, the call cannot be traced.

    Parameters
    ----------
    x : array_like, shape (m,)
        The positions of the points, which must be finite.
    y : array_like, shape (m,) or (m, k)
        The values at `x`. Each column gets a polynomial of its own.
    deg : int
        The degree of the polynomial. With 1, this is linear regression.
    rcond : float, optional
        Singular values up to this fraction of the largest count as zero. By default it is the
        number of points times the epsilon of the result's dtype, or of float32 if that is smaller.
    full : bool, default False
        Whether to return ``(coefficients, residuals, rank, singular_values, rcond)``, where the
        middle three are as in `linalg.lstsq`. It takes precedence over `cov`.
    w : array_like, shape (m,), optional
        A weight that multiplies each point's error before it is squared, such as 1 over its
        standard deviation.
    cov : bool or "unscaled", default False
        Whether to return ``(coefficients, covariance)``. With True, the covariance is scaled by the
        sum of squared errors per degree of freedom; with "unscaled" it is not.

    Returns
    -------
    array or tuple
        The coefficients, highest power first, of shape ``(deg + 1,)`` or ``(deg + 1, k)``; or the
        tuple that `full` or `cov` asks for. The covariance has shape ``(deg + 1, deg + 1)``, with a
        last axis of length `k` if `y` is 2-d. Unlike in NumPy, floats keep their precision.
        Integers and bools give float64.

    Raises
    ------
    TypeError
        If `deg` is not a whole number, or `full` is set under tracing.
    ValueError
        If the shapes do not fit, `x` is empty, `x` or `w` is not finite, or `deg` is negative; or
        if `cov` is asked of a rank-deficient fit, or is True with at most ``deg + 1`` points.

    See Also
    --------
    xops.polyval : Evaluates the fitted polynomial.
    xops.linalg.lstsq : Fits any linear model.

    Notes
    -----
    On Dask, the input is brought into one chunk.

    Examples
    --------
    >>> xops.polyfit([0, 1, 2, 3], [1, 6, 15, 28], 2)
    array([2., 3., 1.])
    """
    backend, (x, y, w) = promoted(call, floating=True, **required(call, x=x, y=y), w=w)
    check_known_sizes(call, *x.shape, *y.shape, *(() if w is None else w.shape))
    _check_points(call, x, y, w)
    terms = as_count(call, "deg", int(deg) if isinstance(deg, float) and deg % 1 == 0 else deg) + 1
    check_countable(call, "deg", terms)
    check_allocatable(call, "deg", (x.shape[0], terms))
    full = as_flag(call, "full", full)
    is_scaled = not isinstance(cov, str) and as_flag(call, "cov", cov)
    if isinstance(cov, str):
        as_choice(call, "cov", cov, ("unscaled",))
    if is_scaled and not full and x.shape[0] <= terms:
        raise call.value_error(
            f"cov=True needs more points than the {terms} coefficients, got {x.shape[0]}"
        )
    xp, dtype = backend.xp, x.dtype
    real = backend.dtypes[backend.traits[dtype].component.name]
    targets = widest(backend, y if y.ndim == 2 else y[:, None])
    if w is not None:
        w = widest(backend, w)
        targets = targets * w[:, None]
    design, norms = _design(call, backend, widest(backend, x), w, terms)
    if rcond is None:
        rcond = x.shape[0] * min(backend.traits[dtype].eps, TRAITS["float32"].eps)
    rcond = as_real(call, "rcond", rcond)
    cutoff = rcond if 0 < rcond < 1 else backend.traits[design.dtype].eps / 2

    solution, singular_values = least_squares(call, backend, design, targets, cutoff)
    rank = xp.count_nonzero(singular_values > cutoff * singular_values[0])
    coefficients = backend.cast(solution / norms[:, None], dtype)
    coefficients = coefficients if y.ndim == 2 else coefficients[:, 0]
    if full:
        residuals = _residuals(backend, design, targets, solution)
        known_rank = backend.size_from(rank, lambda: needs_values(call))
        if x.shape[0] <= terms or (known_rank is not None and known_rank < terms):
            residuals = residuals[:0]
        elif known_rank is None:
            residuals = xp.zeros((None,), dtype=real)
        residuals, singular_values = [backend.cast(z, real) for z in (residuals, singular_values)]
        return coefficients, residuals, rank, singular_values, rcond
    _check_rank(call, backend, rank, terms, is_fatal=bool(cov))
    if not cov:
        return coefficients
    if backend.is_lazy(rank):
        problem = f"there is no covariance: the points do not determine all {terms} coefficients"
        design = backend.require(design, rank == terms, lambda: call.value_error(problem))
    # Invert the R of a QR decomposition, since `design.T @ design` would square the conditioning.
    root = xp.linalg.inv(xp.linalg.qr(design)[1]) / norms[:, None]
    if backend.is_lazy(rank):
        root = nan_where_failed(xp, root, rank != terms)
    covariance = xp.vecdot(root[None, ...], root[:, None, :])[..., None]
    if is_scaled:
        covariance = covariance * (
            _residuals(backend, design, targets, solution) / (x.shape[0] - terms)
        )
    return coefficients, backend.cast(covariance if y.ndim == 2 else covariance[..., 0], dtype)


def _check_points(call: Call, x: Array, y: Array, w: Array | None) -> None:
    check_ndim(call, "x", x, 1, 1)
    check_ndim(call, "y", y, 1, 2)
    if x.shape[0] == 0:
        raise call.value_error("x must not be empty")
    if w is not None:
        check_ndim(call, "w", w, 1, 1)
    for name, other in (("y", y), ("w", w)):
        if other is not None and other.shape[0] != x.shape[0]:
            lengths = f"{x.shape[0]} and {other.shape[0]}"
            raise call.value_error(f"x and {name} must have the same length, got {lengths}")


def _check_rank(call: Call, backend: Backend, rank: Array, terms: int, is_fatal: bool) -> None:
    if backend.is_lazy(rank) or (found := read(call, backend, rank)) == terms:
        return
    problem = f"the points determine only {found} of the {terms} coefficients"
    if is_fatal:
        raise call.value_error(f"there is no covariance, since {problem}")
    warnings.warn(f"{call.name}: {problem}", RankWarning, stacklevel=4)


def _residuals(backend: Backend, design: Array, targets: Array, solution: Array) -> Array:
    xp = backend.xp
    errors = targets - xp.matmul(design, solution)
    return xp.real(xp.vecdot(errors.T, errors.T))


def _design(
    call: Call, backend: Backend, x: Array, w: Array | None, terms: int
) -> tuple[Array, Array]:
    """The weighted Vandermonde matrix, with columns scaled to norm 1, and their original norms."""
    xp = backend.xp
    powers = [xp.ones_like(x) if w is None else w]
    with backend.quiet():
        for _ in range(terms - 1):
            powers.append(powers[-1] * x)
        rows = xp.stack(powers[::-1])
        norms = prims.euclidean_length(backend, rows, (1,))
    problem = "x and w must be finite, and small enough for this degree"
    rows = backend.require(rows, xp.isfinite(norms), lambda: call.value_error(problem))
    norms = xp.where(norms == 0, 1.0, norms)
    return (rows / norms[:, None]).T, norms
