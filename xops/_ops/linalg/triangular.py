"""Triangular factors, and solving with them, as in `scipy.linalg`."""

from typing import Any

from ... import _primitives as prims
from ..._args import (
    as_flag,
    broadcast_shape,
    check_known_sizes,
    check_ndim,
    promoted,
    required,
)
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.failures import nan_where_failed
from ..._primitives.matrices import triangles
from ..._primitives.precision import without_half
from ..._shapes import could_be_equal, element_count
from ..._types import Array, ArrayLike

_TRANSPOSES = {0: "N", 1: "T", 2: "C", "N": "N", "T": "T", "C": "C"}


def check_square(call: Call, name: str, x: Array) -> None:
    check_ndim(call, name, x, 2)
    check_known_sizes(call, *x.shape)
    if not could_be_equal(x.shape[-1:], x.shape[-2:-1]):
        raise call.value_error(f"{name} must be square, got shape {tuple(x.shape)}")


@op
def solve_triangular(
    call: Call,
    a: ArrayLike,
    b: ArrayLike,
    trans: int | str = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
) -> Array:
    """Solve ``a @ x == b`` for a triangular matrix, by forward or back substitution.

    Parameters
    ----------
    a : array_like, shape (..., n, n)
        The matrix, or a stack of them. Only one triangle is read.
    b : array_like, shape (n,) or (..., n, k)
        One right-hand side, or a column for each of several. The leading axes broadcast with those
        of `a`.
    trans : {0, 1, 2, "N", "T", "C"}, default 0
        Which matrix to solve with: 0 or "N" for `a` itself, 1 or "T" for its transpose, and 2 or
        "C" for its conjugate transpose.
    lower : bool, default False
        Whether to read the lower triangle of `a` instead of the upper one.
    unit_diagonal : bool, default False
        Whether to assume ones on the diagonal, without reading it.

    Returns
    -------
    array
        The solution `x`, of shape ``(..., n)`` if `b` is a vector and ``(..., n, k)`` otherwise.
        The dtype is the one that the inputs promote to, or float64 for integers and bools.

    Raises
    ------
    numpy.linalg.LinAlgError
        If there is a zero on the diagonal. Under tracing, that matrix's solution is NaN instead.
    ValueError
        If `a` is not square, the shape of `b` does not fit it, or `trans` is unknown.

    See Also
    --------
    xops.linalg.solve : Takes a general matrix.
    xops.linalg.cho_solve : Does both substitutions for a Cholesky factor.

    Examples
    --------
    >>> xops.linalg.solve_triangular([[2, 0], [1, 1]], [4, 5], lower=True)
    array([2., 3.])
    """
    if not isinstance(trans, (int, str)) or trans not in _TRANSPOSES:
        raise call.value_error(f"trans must be 0, 1, 2, 'N', 'T' or 'C', got {describe(trans)}")
    is_lower, is_unit = as_flag(call, "lower", lower), as_flag(call, "unit_diagonal", unit_diagonal)
    return _solved(call, "a", a, b, is_lower, _TRANSPOSES[trans], is_unit)


@op
def cho_solve(call: Call, c_and_lower: tuple[ArrayLike, bool], b: ArrayLike) -> Array:
    """Solve ``a @ x == b``, given a Cholesky factor of `a`.

    Parameters
    ----------
    c_and_lower : (array_like, bool)
        The factor, of shape ``(..., n, n)``, and whether it is the lower one, which `cholesky`
        gives by default. The other triangle is not read.
    b : array_like, shape (n,) or (..., n, k)
        One right-hand side, or a column for each of several. The leading axes broadcast with those
        of the factor.

    Returns
    -------
    array
        The solution `x`, of shape ``(..., n)`` if `b` is a vector and ``(..., n, k)`` otherwise.
        The dtype is the one that the inputs promote to, or float64 for integers and bools.

    Raises
    ------
    numpy.linalg.LinAlgError
        If the factor has a zero on its diagonal. Under tracing, that solution is NaN instead.
    TypeError
        If `c_and_lower` is not a pair of an array and a bool.
    ValueError
        If the factor is not square, or the shape of `b` does not fit it.

    See Also
    --------
    xops.linalg.cholesky : Computes the factor.
    xops.linalg.solve : Takes the matrix itself, which need not be positive definite.

    Examples
    --------
    >>> factor = xops.linalg.cholesky([[4, 2], [2, 2]])
    >>> xops.linalg.cho_solve((factor, True), [8, 6])
    array([1., 2.])
    """
    if not isinstance(c_and_lower, (tuple, list)) or len(c_and_lower) != 2:
        raise call.type_error(
            f"c_and_lower must be a pair, (factor, lower), got {describe(c_and_lower)}"
        )
    lower = as_flag(call, "lower", c_and_lower[1])
    return _solved(call, "the factor", c_and_lower[0], b, lower, "NC" if lower else "CN", False)


def _solved(
    call: Call, name: str, a: ArrayLike, b: ArrayLike, lower: bool, steps: str, is_unit: bool
) -> Array:
    """Solve with `a` once for each letter of `steps`: "N", "T" or "C", as for `trans`."""
    backend, (a, b) = promoted(call, floating=True, **required(call, **{name: a}, b=b))
    xp = backend.xp
    check_square(call, name, a)
    check_ndim(call, "b", b, 1)
    check_known_sizes(call, *b.shape)
    x = without_half(backend, b[:, None] if b.ndim == 1 else b)
    if not could_be_equal(a.shape[-1:], x.shape[-2:-1]):
        shapes = f"{tuple(a.shape)} and {tuple(b.shape)}"
        raise call.value_error(f"{name} and b must have equally many rows, got shapes {shapes}")
    stacks = {f"the stack of {name}": a[..., :0, :0], "that of b": x[..., :0, :0]}
    stack = broadcast_shape(call, **stacks)[:-2]

    a = _triangle(backend, without_half(backend, a), lower, is_unit)
    is_regular = xp.all(xp.linalg.diagonal(a) != 0, axis=-1)[..., None, None]
    problem = f"{call.name}: the matrix is singular"
    a = backend.require(a, is_regular, lambda: backend.LinAlgError(problem))
    a, x = [xp.broadcast_to(each, (*stack, *each.shape[-2:])) for each in (a, x)]
    for step in steps if element_count(x) != 0 else "":
        matrix = xp.conj(a) if step == "C" and backend.traits[a.dtype].kind == "c" else a
        matrix = matrix if step == "N" else xp.matrix_transpose(matrix)
        x = prims.solve_triangular(backend, matrix, x, lower == (step == "N"))
    if backend.is_lazy(is_regular):
        x = nan_where_failed(xp, x, ~is_regular)
    return xp.astype(x[..., 0] if b.ndim == 1 else x, b.dtype)


def _triangle(backend: Backend, a: Array, lower: bool, is_unit: bool) -> Array:
    xp = backend.xp
    triangle = xp.tril(a, k=-int(is_unit)) if lower else xp.triu(a, k=int(is_unit))
    if is_unit:
        return triangle + xp.eye(a.shape[-1], dtype=a.dtype, device=backend.device(a))
    return triangle


@op
def lu(call: Call, a: ArrayLike, permute_l: bool = False, *, p_indices: bool = False) -> Any:
    """Compute the LU decomposition ``a == p @ l @ u``, with partial pivoting.

    Below, `k` is ``min(m, n)``. The factors `l` and `u` have the dtype of `a`, or float64 for
    integers and bools.

    Parameters
    ----------
    a : array_like, shape (..., m, n)
        A matrix, or a stack of them. They may be singular.
    permute_l : bool, default False
        Whether to return the pair ``(p @ l, u)`` instead of three factors.
    p_indices : bool, default False
        Whether to return `p` as row indices, for which ``l[p] @ u`` is `a`. It has no effect with
        `permute_l`.

    Returns
    -------
    p : array
        The real permutation matrices, of shape ``(..., m, m)``, or with `p_indices` integers of
        shape ``(..., m)``. It is left out with `permute_l`.
    l : array
        The lower triangular factor, of shape ``(..., m, k)``, with ones on its diagonal.
    u : array
        The upper triangular factor, of shape ``(..., k, n)``.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `a` has fewer than two dimensions.

    See Also
    --------
    xops.linalg.solve_triangular : Solves with each factor.
    xops.linalg.cholesky : Factors a positive definite matrix.
    xops.linalg.qr : Gives an orthogonal factor and a triangular one.

    Examples
    --------
    >>> p, l, u = xops.linalg.lu([[1, 2], [2, 2]])
    >>> p @ l @ u
    array([[1., 2.],
           [2., 2.]])
    """
    backend, (a,) = promoted(call, floating=True, a=a)
    check_ndim(call, "a", a, 2)
    check_known_sizes(call, *a.shape)
    xp, device = backend.xp, backend.device(a)
    if element_count(a) == 0:
        rows = xp.broadcast_to(xp.arange(a.shape[-2], device=device), a.shape[:-1])
        factors: Any = triangles(backend, a)
    else:
        rows, *factors = prims.lu(backend, without_half(backend, a))
    lower, upper = [backend.cast(factor, a.dtype) for factor in factors]
    if as_flag(call, "permute_l", permute_l):
        return xp.take_along_axis(
            lower, xp.broadcast_to(rows[..., None], lower.shape), axis=-2
        ), upper
    if as_flag(call, "p_indices", p_indices):
        return rows, lower, upper
    is_one = rows[..., None] == xp.arange(a.shape[-2], device=device)
    return (
        backend.cast(is_one, backend.dtypes[backend.traits[a.dtype].component.name]),
        lower,
        upper,
    )
