"""The linear algebra extension. Functions work on the last two axes, and broadcast the others.

Where a function needs floats, integers give the widest one, and half precision runs in float32.
"""

from typing import Any, Literal, NamedTuple

from .._args import as_array, as_axes, as_choice, as_flag, as_integer, require_length
from .._call import Call, op
from .._numerics.norms import as_matrix_order, as_vector_order, checked_norm
from .._primitives.precision import as_floating
from .._shapes import clamped_offset, could_be_equal, with_axes_kept
from .._types import Array, ArrayLike, Axes, DTypeLike
from ._operands import array_pair, beside, operand_beside, optional_dtype
from ._precision import narrowed, widened, widened_array
from .products import matmul, matrix_transpose, tensordot, vecdot, vectors_last

__all__ = [
    "cholesky",
    "cross",
    "det",
    "diagonal",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "inv",
    "matmul",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "matrix_transpose",
    "outer",
    "pinv",
    "qr",
    "slogdet",
    "solve",
    "svd",
    "svdvals",
    "tensordot",
    "trace",
    "vecdot",
    "vector_norm",
]


class EigResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class QRResult(NamedTuple):
    Q: Array
    R: Array


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


class SVDResult(NamedTuple):
    U: Array
    S: Array
    Vh: Array


def _apply(call: Call, x: ArrayLike, options: dict[str, Any] | None = None) -> Any:
    backend, x, dtype = widened_array(call, x, 2)
    function = getattr(backend.xp.linalg, call.name)
    result = function(x) if options is None else function(x, **options)
    if dtype is None:
        return result
    if isinstance(result, tuple):
        return [narrowed(backend, part, dtype) for part in result]
    return narrowed(backend, result, dtype)


def _as_read(call: Call, x: ArrayLike, hermitian: bool) -> Array:
    """If `hermitian`, rebuild `x` from its lower triangle, which is all that NumPy would read."""
    if not as_flag(call, "hermitian", hermitian):
        return x
    backend, x = as_array(call, "x", x, 2)
    xp, x = backend.xp, as_floating(backend, x)
    if not could_be_equal(x.shape[-1:], x.shape[-2:-1]):
        raise call.value_error(f"a Hermitian matrix must be square, got shape {tuple(x.shape)}")
    upper = xp.matrix_transpose(xp.tril(x, k=-1))
    return xp.tril(x) + (xp.conj(upper) if backend.traits[x.dtype].kind == "c" else upper)


@op
def cholesky(call: Call, x: ArrayLike, /, *, upper: bool = False) -> Array:
    """Compute the Cholesky factor of each Hermitian positive-definite matrix in `x`.

    It reads the lower triangle and returns the lower factor. With `upper`, it reads the upper
    triangle and returns the upper factor.

    Notes
    -----
    A matrix that is not positive definite raises `numpy.linalg.LinAlgError` on every backend. Under
    tracing, where values cannot be checked, its result is NaN. On JAX, xops reads only that
    triangle, where JAX's own function reads both. On PyTorch and JAX, the gradient goes to the
    triangle that was read.
    """
    if not upper:
        return _apply(call, x)
    backend, x = as_array(call, "x", x, 2)
    return backend.xp.matrix_transpose(_apply(call, backend.xp.matrix_transpose(x)))


@op
def det(call: Call, x: ArrayLike, /) -> Array:
    """Compute the determinant of each square matrix in `x`.

    Notes
    -----
    On PyTorch, xops repairs the gradient at a singular matrix, which would be 0. On JAX, it factors
    matrices of 2 or 3 rows too, since JAX's closed formulas lose digits to cancellation.
    """
    return _apply(call, x)


@op
def slogdet(call: Call, x: ArrayLike, /) -> SlogdetResult:
    """Compute the sign and the log of the absolute determinant of each square matrix in `x`.

    The result is the named tuple ``(sign, logabsdet)``, which stays in range where `det` would
    overflow or underflow.
    """
    return SlogdetResult(*_apply(call, x))


@op
def inv(call: Call, x: ArrayLike, /) -> Array:
    """Compute the inverse of each square matrix in `x`.

    Notes
    -----
    A matrix that is exactly singular raises `numpy.linalg.LinAlgError` on every backend. Under
    tracing, where values cannot be checked, its result is NaN.
    """
    return _apply(call, x)


@op
def eig(call: Call, x: ArrayLike, /) -> EigResult:
    """Compute the eigenvalues and eigenvectors of each square matrix in `x`.

    The result is the named tuple ``(eigenvalues, eigenvectors)``, with the vectors as columns. Both
    are always complex.

    Notes
    -----
    On JAX, xops adds the gradient of the eigenvectors, which needs distinct eigenvalues.
    """
    return EigResult(*_apply(call, x))


@op
def eigvals(call: Call, x: ArrayLike, /) -> Array:
    """Compute the eigenvalues of each square matrix in `x`, always in a complex dtype.

    Notes
    -----
    On JAX, xops adds second derivatives.
    """
    return _apply(call, x)


def _from_triangle(call: Call, x: ArrayLike, triangle: str) -> Array:
    if triangle == "L":
        return x
    as_choice(call, "UPLO", triangle, ("L", "U"))
    backend, x = as_array(call, "x", x, 2)
    x = backend.xp.matrix_transpose(x)
    return backend.xp.conj(x) if backend.traits[x.dtype].kind == "c" else x


@op
def eigh(call: Call, x: ArrayLike, /, UPLO: Literal["L", "U"] = "L") -> EigResult:
    """Compute the eigenvalues and eigenvectors of each Hermitian or symmetric matrix in `x`.

    The result is the named tuple ``(eigenvalues, eigenvectors)``, with the values ascending and the
    vectors as columns. `UPLO` says which triangle is read: "L" for the lower, or "U" for the upper.

    Notes
    -----
    On JAX, xops reads only that triangle, where JAX's own function reads both. On PyTorch and JAX,
    the gradient goes to the triangle that was read.
    """
    return EigResult(*_apply(call, _from_triangle(call, x, UPLO)))


@op
def eigvalsh(call: Call, x: ArrayLike, /, UPLO: Literal["L", "U"] = "L") -> Array:
    """Compute the eigenvalues of each Hermitian or symmetric matrix in `x`, in ascending order.

    `UPLO` says which triangle is read: "L" for the lower, or "U" for the upper.

    Notes
    -----
    On JAX, xops reads only that triangle, where JAX's own function reads both. On PyTorch and JAX,
    the gradient goes to the triangle that was read.
    """
    return _apply(call, _from_triangle(call, x, UPLO))


@op
def qr(call: Call, x: ArrayLike, /, mode: Literal["reduced", "complete", "r"] = "reduced") -> Any:
    """Factor each matrix in `x` into orthonormal columns `Q` and an upper-triangular `R`.

    For `m` rows and `n` columns, `Q` has ``min(m, n)`` columns if `mode` is "reduced", and `m` if
    it is "complete". With "r", the result is the reduced `R` alone.
    """
    if mode == "reduced":
        return QRResult(*_apply(call, x))
    if as_choice(call, "mode", mode, ("reduced", "complete", "r")) == "r":
        return _apply(call, x)[1]
    return QRResult(*_apply(call, x, {"mode": mode}))


@op
def svd(
    call: Call,
    x: ArrayLike,
    /,
    full_matrices: bool = True,
    compute_uv: bool = True,
    hermitian: bool = False,
) -> Any:
    """Compute the singular value decomposition ``(U, S, Vh)`` of each matrix in `x`.

    The singular values `S` descend. With `full_matrices`, `U` and `Vh` are square; otherwise they
    hold one vector for each singular value. With ``compute_uv=False``, the result is `S` alone.
    With `hermitian`, `x` is taken to be Hermitian, and only its lower triangle is read.
    """
    x = _as_read(call, x, hermitian)
    if compute_uv:
        return SVDResult(*_apply(call, x, None if full_matrices else {"full_matrices": False}))
    backend, x, dtype = widened_array(call, x, 2)
    return narrowed(backend, backend.xp.linalg.svdvals(x), dtype)


@op
def svdvals(call: Call, x: ArrayLike, /) -> Array:
    """Compute the singular values of each matrix in `x`, in descending order."""
    return _apply(call, x)


@op
def matrix_norm(
    call: Call,
    x: ArrayLike,
    /,
    *,
    keepdims: bool = False,
    ord: float | Literal["fro", "nuc"] | None = "fro",
) -> Array:
    """Compute the norm of order `ord` of each matrix in `x`.

    `ord` is "fro" (Frobenius, which None also means), "nuc" (nuclear), or 1, 2, inf or the negative
    of one of those three.

    Notes
    -----
    xops rescales where it must, so that squares neither overflow nor underflow.
    """
    backend, x, dtype = widened_array(call, x, 2)
    order, axes = (
        "fro" if ord is None else as_matrix_order(call, "ord", ord),
        (x.ndim - 2, x.ndim - 1),
    )
    norms = narrowed(backend, checked_norm(call, backend, x, order, axes, is_matrix=True), dtype)
    return with_axes_kept(norms, axes, x.ndim) if keepdims else norms


@op
def vector_norm(
    call: Call, x: ArrayLike, /, *, axis: Axes | None = None, keepdims: bool = False, ord: float = 2
) -> Array:
    """Compute the vector norm of order `ord` of `x` over `axis`, or by default over all axes.

    Notes
    -----
    xops rescales where it must, so that squares neither overflow nor underflow. The gradient at a
    zero vector is 0. On PyTorch, xops adds empty input.
    """
    backend, x, dtype = widened_array(call, x)
    order, axes = as_vector_order(call, ord), as_axes(call, axis, x.ndim)
    norms = narrowed(backend, checked_norm(call, backend, x, order, axes, is_matrix=False), dtype)
    return with_axes_kept(norms, axes, x.ndim) if keepdims else norms


@op
def matrix_power(call: Call, x: ArrayLike, /, n: int) -> Array:
    """Raise each square matrix in `x` to the integer power `n`.

    A negative `n` inverts the matrix first. Integer matrices stay integers unless `n` is negative.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits, and integers on a GPU. If `n` is
    negative, a singular matrix is treated as in `inv`.
    """
    backend, x = as_array(call, "x", x, 2)
    n = as_integer(call, "n", n)
    if n >= 0:
        return backend.xp.linalg.matrix_power(x, n)
    x, dtype = widened(backend, x)
    return narrowed(backend, backend.xp.linalg.matrix_power(x, n), dtype)


@op
def matrix_rank(
    call: Call,
    x: ArrayLike,
    /,
    tol: ArrayLike | None = None,
    hermitian: bool = False,
    *,
    rtol: ArrayLike | None = None,
) -> Array:
    """Compute the rank of each matrix in `x`, by counting its singular values above a cutoff.

    The cutoff is `rtol` times the largest singular value, or the absolute value `tol`; give at most
    one of them. By default, `rtol` is the dtype's epsilon times the longer side of the matrix. With
    `hermitian`, `x` is taken to be Hermitian, and only its lower triangle is read.

    Notes
    -----
    An empty matrix has rank 0. On JAX, xops makes `rtol` relative, where JAX's own function takes
    it as absolute.
    """
    backend, x, _ = widened_array(call, _as_read(call, x, hermitian), 2)
    xp = backend.xp
    if 0 in x.shape:
        tol, rtol = 0.0, None
    if tol is None and rtol is None:
        return xp.linalg.matrix_rank(x)
    if tol is None:
        return xp.linalg.matrix_rank(x, rtol=operand_beside(call, x, "rtol", rtol))
    if rtol is not None:
        raise call.value_error("only one of tol and rtol may be given")
    tol = beside(call, x, "tol", tol)
    return xp.count_nonzero(xp.greater(xp.linalg.svdvals(x), tol[..., None]), axis=-1)


@op
def pinv(
    call: Call,
    x: ArrayLike,
    /,
    rcond: ArrayLike | None = None,
    hermitian: bool = False,
    *,
    rtol: ArrayLike | None = None,
) -> Array:
    """Compute the Moore-Penrose pseudo-inverse of each matrix in `x`.

    Singular values up to `rtol` times the largest count as zero. `rcond` is NumPy's name for
    `rtol`. With `hermitian`, `x` is taken to be Hermitian, and only its lower triangle is read.

    Notes
    -----
    On every backend, `rtol` defaults to the standard's value: the dtype's epsilon times the longer
    side of the matrix.
    """
    x = _as_read(call, x, hermitian)
    if rcond is None and rtol is None:
        return _apply(call, x)
    if rcond is not None and rtol is not None:
        raise call.value_error("rcond is another name for rtol, but both were given")
    backend, x, dtype = widened_array(call, x, 2)
    rtol = operand_beside(call, x, "rtol", rtol if rcond is None else rcond)
    return narrowed(backend, backend.xp.linalg.pinv(x, rtol=rtol), dtype)


@op
def solve(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Solve the linear system ``x1 @ result == x2`` for each square matrix in `x1`.

    `x2` is a single vector if it has one dimension, and otherwise a matrix or a stack of them.

    Notes
    -----
    A matrix that is exactly singular raises `numpy.linalg.LinAlgError` on every backend. Under
    tracing, where values cannot be checked, its result is NaN.
    """
    backend, x1, x2 = array_pair(call, x1, x2)
    if x1.dtype != x2.dtype:
        common = backend.xp.result_type(x1, x2)
        x1, x2 = backend.cast(x1, common), backend.cast(x2, common)
    x1, dtype = widened(backend, x1)
    return narrowed(backend, backend.xp.linalg.solve(x1, backend.cast(x2, x1.dtype)), dtype)


@op
def cross(call: Call, x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Array:
    """Compute the cross product of the 3-vectors that lie along `axis` of `x1` and `x2`.

    Notes
    -----
    Vectors of length 2 are refused on every backend. On PyTorch, xops adds the unsigned dtypes
    wider than 8 bits.
    """
    backend, x1, x2 = array_pair(call, x1, x2)
    x1, x2 = vectors_last(call, backend, x1, x2, axis)
    problem = f"the vectors must have length 3, got {x1.shape[-1]}"
    x1, x2 = [
        require_length(backend, x, -1, lambda n: n == 3, lambda: call.value_error(problem))
        for x in (x1, x2)
    ]
    product = backend.xp.linalg.cross(x1, x2)
    return product if axis == -1 else backend.xp.moveaxis(product, -1, axis)


@op
def outer(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute the outer product of two vectors, whose element ``[i, j]`` is ``x1[i] * x2[j]``."""
    backend, x1, x2 = array_pair(call, x1, x2)
    if x1.ndim != 1 or x2.ndim != 1:
        shapes = f"{tuple(x1.shape)} and {tuple(x2.shape)}"
        raise call.value_error(f"x1 and x2 must be vectors, got shapes {shapes}")
    return backend.xp.linalg.outer(x1, x2)


@op
def diagonal(call: Call, x: ArrayLike, /, offset: int = 0) -> Array:
    """Extract the diagonal that lies `offset` places above the main one of each matrix in `x`.

    The matrices are the last two axes, whereas `xops.diagonal` defaults to the first two.
    """
    backend, x = as_array(call, "x", x, 2)
    return backend.xp.linalg.diagonal(
        x, offset=clamped_offset(x, as_integer(call, "offset", offset))
    )


@op
def trace(call: Call, x: ArrayLike, /, offset: int = 0, *, dtype: DTypeLike | None = None) -> Array:
    """Sum the diagonal that lies `offset` places above the main one of each matrix in `x`.

    The matrices are the last two axes, whereas `xops.trace` defaults to the first two.

    Notes
    -----
    The result has the dtype and the accuracy of `sum`.
    """
    backend, x = as_array(call, "x", x, 2)
    offset = clamped_offset(x, as_integer(call, "offset", offset))
    terms = backend.xp.linalg.diagonal(x, offset=offset)
    return backend.xp.sum(terms, axis=-1, dtype=optional_dtype(call, backend, dtype))
