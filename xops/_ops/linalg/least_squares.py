"""Linear least squares."""

from ... import _primitives as prims
from ..._args import as_real, check_known_sizes, check_ndim, promoted, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike
from ..products.arithmetic import check_aligned


@op
def lstsq(
    call: Call, a: ArrayLike, b: ArrayLike, rcond: float | None = None
) -> tuple[Array, Array, Array, Array]:
    """Solve a linear least squares problem, working in double precision.

    It finds the `x` that brings ``a @ x`` closest to `b`, and of several such the one of least
    norm. It waits for a GPU. If `a` has more rows than columns, the shape of the residuals depends
    on its rank, so the call cannot be traced.

    Parameters
    ----------
    a : array_like, shape (m, n)
        The design matrix, whose values must be finite.
    b : array_like, shape (m,) or (m, k)
        The targets of one problem, or a column for each of several.
    rcond : float, optional
        Singular values up to this fraction of the largest count as zero. The default is the working
        precision's epsilon times ``max(m, n)``. A value that is not strictly between 0 and 1 stands
        for half of that epsilon.

    Returns
    -------
    x : array
        The solution, of shape ``(n,)`` or ``(n, k)``. The dtype is the one that the inputs promote
        to, or float64 for integers and bools.
    residuals : array
        Each problem's sum of squared errors, which is real, with shape ``(1,)`` or ``(k,)``. It is
        empty unless `a` has more rows than columns, and full rank.
    rank : array
        The rank of `a`, as a 0-d array of the index dtype.
    singular_values : array
        The ``min(m, n)`` singular values of `a`, largest first.

    Raises
    ------
    TypeError
        If `rcond` is not a real number, or the rank is needed under tracing.
    ValueError
        If the shapes do not fit, or `a` is not finite. NumPy raises `LinAlgError` for these.

    See Also
    --------
    xops.linalg.solve : Solves a square, regular system exactly.
    xops.linalg.pinv : Gives the pseudo-inverse, and takes stacks of matrices.
    xops.polyfit : Fits a polynomial by least squares.

    Examples
    --------
    >>> a = np.array([[1, 0], [1, 1], [1, 2]])
    >>> xops.linalg.lstsq(a, [1, 3, 5])[0]
    array([1., 2.])
    """
    backend, (a, b) = promoted(call, floating=True, **required(call, a=a, b=b))
    check_ndim(call, "a", a, 2, 2)
    check_ndim(call, "b", b, 1, 2)
    check_known_sizes(call, *a.shape, *b.shape)
    check_aligned(call, a=(a, 0), b=(b, 0))
    xp, dtype = backend.xp, a.dtype
    real = backend.dtypes[backend.traits[dtype].component.name]
    a, targets = widest(backend, a), widest(backend, b if b.ndim == 2 else b[:, None])
    (rows, columns), eps = a.shape, backend.traits[a.dtype].eps
    rcond = eps * max(rows, columns) if rcond is None else as_real(call, "rcond", rcond)
    rcond = rcond if 0 < rcond < 1 else eps / 2

    x, singular_values = least_squares(call, backend, a, targets, rcond)
    rank = xp.count_nonzero(singular_values > rcond * singular_values[: min(rows, columns, 1)])
    errors = targets - xp.matmul(a, x)
    residuals = xp.sum(xp.real(errors * xp.conj(errors)), axis=0)
    problem = "the shape of the residuals depends on the rank of a, which is traced or lazy"
    if rows <= columns:
        residuals = residuals[:0]
    elif backend.size_from(rank, lambda: call.type_error(problem)) != columns:
        # A lazy rank is unknown here and may turn out to be full, so a mask decides.
        is_full = xp.broadcast_to(rank == columns, residuals.shape)
        residuals = prims.compact(backend, residuals, is_full, None, None)
    x = backend.cast(x if b.ndim == 2 else x[:, 0], dtype)
    return x, backend.cast(residuals, real), rank, backend.cast(singular_values, real)


def least_squares(
    call: Call, backend: Backend, a: Array, b: Array, rcond: float
) -> tuple[Array, Array]:
    """The solution and the singular values of `a`, which is checked to be finite."""
    problem = "a must hold finite values"
    a = backend.require(a, backend.xp.isfinite(a), lambda: call.value_error(problem))
    return prims.least_squares(backend, a, b, rcond)
