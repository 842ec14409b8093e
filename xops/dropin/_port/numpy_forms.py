"""Forms of SciPy's and bottleneck's compiled routines, written as NumPy code.

They are ported like any other NumPy code. A call that does not fit a form's signature, or for which
the form raises `Unsupported`, is left to the original routine.
"""

import math
import sys
from typing import Any

import numpy as np

from ... import _ops as ops
from .._storage.scope import Unsupported
from .._storage.values import as_value, is_readable
from .roots import on_values, with_gradient


def _matrix(a: Any, is_checked: bool = True) -> Any:
    """Convert to a floating array as SciPy does, and check that readable values are finite."""
    a = np.asarray(a)
    if is_checked and is_readable(as_value(a)):
        np.asarray_chkfinite(a)
    return a if a.dtype.kind in "fc" else a.astype("f" if a.itemsize <= 2 else "d")


def norm(
    a: Any, ord: Any = None, axis: Any = None, keepdims: Any = False, check_finite: Any = True
) -> Any:
    a = np.asarray(a)
    return np.linalg.norm(
        _matrix(a, check_finite) if a.dtype.kind in "fc" else a, ord, axis, keepdims
    )


def det(a: Any, overwrite_a: Any = False, check_finite: Any = True) -> Any:
    a = _matrix(a, check_finite)
    return np.linalg.det(a).astype(np.result_type(a, float))


def pinv(
    a: Any,
    *,
    atol: Any = None,
    rtol: Any = None,
    return_rank: Any = False,
    check_finite: Any = True,
) -> Any:
    a = _matrix(a, check_finite)
    default = max(a.shape[-2:]) * np.finfo(a.dtype).eps
    sizes = np.linalg.svdvals(a) if atol or return_rank else None
    cutoff = default if rtol is None else rtol
    if sizes is None:
        return np.linalg.pinv(a, rtol=cutoff)
    cutoff = cutoff + (atol or 0) / sizes[..., 0]
    inverse = np.linalg.pinv(a, rtol=cutoff)
    return (
        (inverse, np.sum(sizes > (cutoff * sizes[..., 0])[..., None], -1))
        if return_rank
        else inverse
    )


def svd(
    a: Any,
    full_matrices: Any = True,
    compute_uv: Any = True,
    overwrite_a: Any = False,
    check_finite: Any = True,
    lapack_driver: Any = None,
) -> Any:
    found = np.linalg.svd(_matrix(a, check_finite), full_matrices, compute_uv)
    return tuple(found) if compute_uv else found


def svdvals(a: Any, overwrite_a: Any = False, check_finite: Any = True) -> Any:
    return np.linalg.svdvals(_matrix(a, check_finite))


def qr(
    a: Any,
    overwrite_a: Any = False,
    lwork: Any = None,
    mode: Any = "full",
    *,
    check_finite: Any = True,
) -> Any:
    if mode not in ("full", "economic", "r"):
        raise Unsupported(f"xops does not support the mode {mode!r}")
    q, r = np.linalg.qr(_matrix(a, check_finite), "reduced" if mode == "economic" else "complete")
    return (r,) if mode == "r" else (q, r)


def eigh(
    a: Any,
    b: Any = None,
    *,
    lower: Any = True,
    eigvals_only: Any = False,
    overwrite_a: Any = False,
    overwrite_b: Any = False,
    check_finite: Any = True,
    subset_by_index: Any = None,
    driver: Any = None,
) -> Any:
    a = _hermitian(_matrix(a, check_finite), lower)
    if b is not None:
        root = np.linalg.inv(np.linalg.cholesky(_hermitian(_matrix(b, check_finite), lower)))
        a = root @ a @ root.conj().mT
    kept = (
        slice(None)
        if subset_by_index is None
        else slice(subset_by_index[0], subset_by_index[1] + 1)
    )
    if eigvals_only:
        return np.linalg.eigvalsh(a)[..., kept]
    values, vectors = np.linalg.eigh(a)
    return values[..., kept], (vectors if b is None else root.conj().mT @ vectors)[..., kept]


def eigvalsh(a: Any, b: Any = None, **options: Any) -> Any:
    return eigh(a, b, eigvals_only=True, **options)


def _hermitian(a: Any, lower: Any, conjugates: bool = True) -> Any:
    """Build a Hermitian or symmetric matrix from the one triangle that LAPACK would read."""
    side = np.tril(a, -1) if lower else np.triu(a, 1)
    return (np.tril(a) if lower else np.triu(a)) + (side.conj() if conjugates else side).mT


def solve(
    a: Any,
    b: Any,
    lower: Any = False,
    overwrite_a: Any = False,
    overwrite_b: Any = False,
    check_finite: Any = True,
    assume_a: Any = None,
    transposed: Any = False,
) -> Any:
    a, b, kind = (
        np.atleast_2d(_matrix(a, check_finite)),
        np.atleast_1d(_matrix(b, check_finite)),
        str(assume_a),
    )
    if kind[:3] in ("sym", "her", "pos"):
        a = _hermitian(a, lower, kind[:3] != "sym")
    elif kind.endswith("triangular"):
        a = np.tril(a) if kind.startswith("lower") else np.triu(a)
    elif kind.endswith("diagonal"):
        a = np.tril(np.triu(a, -(kind != "diagonal")), int(kind != "diagonal"))
    elif kind not in ("None", "gen", "general", "banded"):
        raise ValueError(f"{assume_a} is not a recognized matrix structure")
    if kind[:3] == "pos":
        np.linalg.cholesky(a)  # raises unless `a` is positive definite
    return np.linalg.solve(a.mT if transposed else a, b)


def lstsq(
    a: Any,
    b: Any,
    cond: Any = None,
    overwrite_a: Any = False,
    overwrite_b: Any = False,
    check_finite: Any = True,
    lapack_driver: Any = None,
) -> Any:
    a, b = _matrix(a, check_finite), _matrix(b, check_finite)
    x, residues, rank, sizes = np.linalg.lstsq(
        a, b, np.finfo(a.dtype).eps if cond is None else cond
    )
    return x, residues[0] if b.ndim == 1 and residues.size else residues, int(rank), sizes


def solve_sylvester(a: Any, b: Any, q: Any) -> Any:
    a, b, q = [np.atleast_2d(_matrix(x)) for x in (a, b, q)]
    operator = np.kron(a, np.eye(len(b), dtype=b.dtype)) + np.kron(
        np.eye(len(a), dtype=a.dtype), b.T
    )
    return np.linalg.solve(operator, q.ravel()).reshape(q.shape)


def solve_continuous_lyapunov(a: Any, q: Any) -> Any:
    return solve_sylvester(a, np.conj(a).T, q)


def _riccati(name: str, residual: Any, a: Any, b: Any, q: Any, r: Any, e: Any, s: Any) -> Any:
    """Solve a Riccati equation with SciPy on the host, and add the implicit gradient."""
    a, b, q, r = [np.atleast_2d(_matrix(x)) for x in (a, b, q, r)]
    if e is not None or np.iscomplexobj(a + q) or np.iscomplexobj(b @ r):
        raise Unsupported("xops supports neither its argument 'e' nor complex matrices")
    found = on_values(getattr(sys.modules["scipy.linalg"], name), a, b, q, r, None, s)
    return with_gradient(found, lambda x: residual(x, a, b, q, r, 0 if s is None else s))


def solve_continuous_are(
    a: Any, b: Any, q: Any, r: Any, e: Any = None, s: Any = None, balanced: Any = True
) -> Any:
    def residual(x: Any, a: Any, b: Any, q: Any, r: Any, s: Any) -> Any:
        return a.T @ x + x @ a - (x @ b + s) @ np.linalg.solve(r, (x.T @ b + s).T) + q

    return _riccati("solve_continuous_are", residual, a, b, q, r, e, s)


def solve_discrete_are(
    a: Any, b: Any, q: Any, r: Any, e: Any = None, s: Any = None, balanced: Any = True
) -> Any:
    def residual(x: Any, a: Any, b: Any, q: Any, r: Any, s: Any) -> Any:
        gain = np.linalg.solve(r + b.T @ x @ b, (a.T @ x.T @ b + s).T)
        return a.T @ x @ a - x - (a.T @ x @ b + s) @ gain + q

    return _riccati("solve_discrete_are", residual, a, b, q, r, e, s)


# Distances

_ORDERS = {"euclidean": 2, "sqeuclidean": 2, "cityblock": 1, "chebyshev": math.inf}


def cdist(XA: Any, XB: Any, metric: Any = "euclidean", *, p: Any = 2) -> Any:
    a, b = np.asarray(XA, float), np.asarray(XB, float)
    if a.ndim != 2 or b.ndim != 2 or a.shape[1] != b.shape[1]:
        raise ValueError("XA and XB must be 2-dimensional, with the same number of columns")
    if metric in ("cosine", "correlation"):
        a, b = [x - x.mean(1, keepdims=True) if metric == "correlation" else x for x in (a, b)]
        a, b = [x / np.linalg.norm(x, axis=1, keepdims=True) for x in (a, b)]
        return 1 - np.clip(a @ b.T, -1, 1)
    if metric != "minkowski" and metric not in _ORDERS:
        raise Unsupported(f"xops does not support the metric {metric!r}")
    found = ops.cdist(a, b, p=_ORDERS.get(metric, p))
    return found * found if metric == "sqeuclidean" else found


def pdist(X: Any, metric: Any = "euclidean", *, p: Any = 2) -> Any:
    return cdist(X, X, metric, p=p)[np.triu_indices(len(X), 1)]


def squareform(X: Any, force: Any = "no", checks: Any = True) -> Any:
    x = np.asarray(X)
    if x.ndim != 1:
        if checks and not (np.array_equal(x, x.T) and not x.diagonal().any()):
            raise ValueError("Distance matrix 'X' must be symmetric, with a diagonal of zeros.")
        return x[np.triu_indices(len(x), 1)]
    square = np.zeros((count := (1 + math.isqrt(1 + 8 * x.size)) // 2, count), x.dtype)
    square[np.triu_indices(count, 1)] = x
    return square + square.T


# Signals


def convolve(in1: Any, in2: Any, mode: Any = "full", method: Any = "auto") -> Any:
    a, b = np.asarray(in1), np.asarray(in2)
    if a.ndim != b.ndim:
        raise ValueError("in1 and in2 should have the same dimensionality")
    if a.ndim == 1:
        full = np.convolve(a, b)
    else:
        dtype = np.result_type(a, b)
        padded = np.pad(a.astype(dtype), [(n // 2, (n - 1) // 2) for n in b.shape])
        full = ops.convolve_nd(padded, b.astype(dtype), mode="constant").astype(dtype)
    if mode not in ("full", "same", "valid"):
        raise ValueError("acceptable mode flags are 'valid', 'same', or 'full'")
    gaps = [n - m for n, m in zip(a.shape, b.shape, strict=True)]
    if mode == "valid" and min(gaps) < 0 < max(gaps):
        raise ValueError(
            "For 'valid' mode, one must be at least as large as the other in every dimension"
        )
    shape = {"full": full.shape, "same": a.shape, "valid": [abs(n) + 1 for n in gaps]}[mode]
    starts = [(whole - n) // 2 for whole, n in zip(full.shape, shape, strict=True)]
    return full[tuple([slice(start, start + n) for start, n in zip(starts, shape, strict=True)])]


def fftconvolve(in1: Any, in2: Any, mode: Any = "full") -> Any:
    a, b = [
        x if x.dtype.kind in "fc" else x.astype(float) for x in (np.asarray(in1), np.asarray(in2))
    ]
    return convolve(a, b, mode)


def correlate(in1: Any, in2: Any, mode: Any = "full", method: Any = "auto") -> Any:
    return convolve(in1, np.flip(in2).conj(), mode)


# Splines


def _pieces(knots: Any, x: Any, extrapolate: Any) -> tuple[Any, Any]:
    """Return the points to evaluate, and the index of the piece that each falls in.

    Points outside the knots are wrapped if the spline is periodic, or NaN if it does not
    extrapolate.
    """
    if extrapolate == "periodic":
        x = knots[0] + (x - knots[0]) % (knots[-1] - knots[0])
    sign = 1 if knots[-1] >= knots[0] else -1
    if not extrapolate:
        x = np.where((sign * x < sign * knots[0]) | (sign * x > sign * knots[-1]), np.nan, x)
    return x, np.clip(np.searchsorted(sign * knots, sign * x, "right") - 1, 0, len(knots) - 2)


def _arranged(values: Any, count: int, axis: int) -> Any:
    """Move the first `count` axes, which are those of the points, to the spline's `axis`."""
    return np.moveaxis(values, range(count), range(axis, axis + count))


def piecewise_polynomial(self: Any, x: Any, nu: Any = 0, extrapolate: Any = None) -> Any:
    """The form of `PPoly.__call__`."""
    x = np.asarray(x, float)
    points, piece = _pieces(self.x, x, self.extrapolate if extrapolate is None else extrapolate)
    offsets = (points - self.x[piece]).reshape(*x.shape, *[1] * (self.c.ndim - 2))
    total, degree = 0 * offsets * self.c[0][piece], len(self.c) - 1
    for power in range(degree, nu - 1, -1):
        total = total * offsets + math.perm(power, nu) * self.c[degree - power][piece]
    return _arranged(total, x.ndim, self.axis)


def b_spline(self: Any, x: Any, nu: Any = 0, extrapolate: Any = None) -> Any:
    """The form of `BSpline.__call__`, by de Boor's recursion.

    The first `nu` rounds take differences, which gives the derivative of that order.
    """
    x, t, k = np.asarray(x, float), self.t, self.k
    points, piece = _pieces(
        t[k : len(t) - k], x, self.extrapolate if extrapolate is None else extrapolate
    )
    shape = *x.shape, *[1] * (self.c.ndim - 1)
    points, terms = points.reshape(shape), [self.c[piece + j] for j in range(k + 1)]
    for level in range(1, k + 1):
        for j in range(k, level - 1, -1):
            low, high = t[piece + j].reshape(shape), t[piece + j + 1 + k - level].reshape(shape)
            slope = (terms[j] - terms[j - 1]) / (high - low)
            terms[j] = (
                (k + 1 - level) * slope if level <= nu else terms[j - 1] + (points - low) * slope
            )
    return _arranged(terms[k] * (nu <= k) + 0 * points, x.ndim, self.axis)


def _like_numpys(name: str) -> Any:
    """Make the form of one of bottleneck's reductions from NumPy's of the same name."""
    if name in ("nanstd", "nanvar"):
        return lambda a, axis=None, ddof=0: getattr(np, name)(a, axis, ddof=ddof)
    return lambda a, axis=None: getattr(np, name)(a, axis)


_REDUCTIONS = "median nanargmax nanargmin nanmax nanmean nanmedian nanmin nanstd nansum nanvar"

FORMS: dict[str, dict[str, Any]] = {
    "scipy.linalg": {
        **{
            f.__name__: f for f in (det, eigh, eigvalsh, lstsq, norm, pinv, qr, solve, svd, svdvals)
        },
        **{f.__name__: f for f in (solve_continuous_are, solve_discrete_are)},
        **{f.__name__: f for f in (solve_continuous_lyapunov, solve_sylvester)},
    },
    "scipy.spatial.distance": {f.__name__: f for f in (cdist, pdist, squareform)},
    "scipy.signal": {
        "oaconvolve": fftconvolve,
        **{f.__name__: f for f in (convolve, correlate, fftconvolve)},
    },
    "scipy.interpolate": {"PPoly.__call__": piecewise_polynomial, "BSpline.__call__": b_spline},
    "bottleneck": {
        **{name: _like_numpys(name) for name in _REDUCTIONS.split()},
        "allnan": lambda a, axis=None: np.isnan(a).all(axis),
        "anynan": lambda a, axis=None: np.isnan(a).any(axis),
        "ss": lambda a, axis=None: np.sum(a * a, axis),
    },
}
