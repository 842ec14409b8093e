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
    """Solve ``a @ x == b``, reading only the upper, or lower, triangle of `a`.

    `b` is one vector or a stack of matrices. `trans` is 0 or "N" for `a` itself, 1 or "T" for its
    transpose, and 2 or "C" for its conjugate transpose. With `unit_diagonal`, the diagonal is
    taken for ones. Otherwise, a zero on it raises `numpy.linalg.LinAlgError`, or under tracing
    makes that matrix's solution NaN.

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
    """Solve ``a @ x == b``, given a Cholesky factor of `a` and whether it is the lower one.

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
    """Solve once for each letter of `steps`, which says how `a` is transposed."""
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
    """Factor matrices as ``p @ l @ u``: a permutation, a unit lower and an upper triangle.

    Returns
    -------
    ``(p, l, u)``. With `permute_l`, ``(p @ l, u)``. With `p_indices`, `p` holds the indices for
    which ``l[p] @ u`` is `a`.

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
