"""Banded systems, as in `scipy.linalg`."""

from ... import _primitives as prims
from ..._args import as_count, broadcast_shape, check_known_sizes, check_ndim, promoted, required
from ..._args.scalars import describe
from ..._call import Call, op
from ..._primitives.failures import nan_where_failed
from ..._primitives.precision import without_half
from ..._shapes import could_be_equal, element_count
from ..._types import Array, ArrayLike


@op
def solve_banded(call: Call, l_and_u: tuple[int, int], ab: ArrayLike, b: ArrayLike) -> Array:
    """Solve ``a @ x == b`` for a banded matrix, such as a tridiagonal one.

    It pivots, and takes time linear in the length of the diagonal.

    Parameters
    ----------
    l_and_u : (int, int)
        How many diagonals lie below the main one, and how many above.
    ab : array_like, shape (..., l + u + 1, n)
        The diagonals, from the top one down: ``ab[..., u + i - j, j]`` is ``a[..., i, j]``. The
        corners that lie outside the matrix are not read.
    b : array_like, shape (n,) or (..., n, k)
        One right-hand side, or a column for each of several. The leading axes broadcast with those
        of `ab`.

    Returns
    -------
    array
        The solution `x`, of shape ``(..., n)`` if `b` is a vector and ``(..., n, k)`` otherwise.
        The dtype is the one that the inputs promote to, or float64 for integers and bools.

    Raises
    ------
    numpy.linalg.LinAlgError
        If a matrix is singular. Under tracing, its solution is NaN instead.
    TypeError
        If `l_and_u` is not a pair of integers.
    ValueError
        If a count in `l_and_u` is negative, or the shapes of `ab` and `b` do not fit.

    See Also
    --------
    xops.linalg.solve : Takes a general, dense matrix.
    xops.linalg.solve_triangular : Takes a triangular matrix.

    Examples
    --------
    >>> xops.linalg.solve_banded((1, 1), [[0, 1, 1], [2, 2, 2], [1, 1, 0]], [3, 4, 3])
    array([1., 1., 1.])
    """
    if not isinstance(l_and_u, (tuple, list)) or len(l_and_u) != 2:
        raise call.type_error(f"l_and_u must be a pair, (lower, upper), got {describe(l_and_u)}")
    lower, upper = [as_count(call, "l_and_u", count) for count in l_and_u]
    backend, (bands, b) = promoted(call, floating=True, **required(call, ab=ab, b=b))
    xp = backend.xp
    check_ndim(call, "ab", bands, 2)
    check_ndim(call, "b", b, 1)
    check_known_sizes(call, *bands.shape, *b.shape)
    x = b[:, None] if b.ndim == 1 else b
    if not could_be_equal(bands.shape[-2:], (lower + upper + 1, x.shape[-2])):
        raise call.value_error(
            f"ab must have a row for each of {lower + upper + 1} diagonals and a column for each "
            f"row of b, got shapes {tuple(bands.shape)} and {tuple(b.shape)}"
        )
    stacks = {"the stack of ab": bands[..., :0, :0], "that of b": x[..., :0, :0]}
    stack = broadcast_shape(call, **stacks)[:-2]
    bands, x = [
        xp.broadcast_to(without_half(backend, y), (*stack, *y.shape[-2:])) for y in (bands, x)
    ]
    if element_count(x) == 0:
        x = xp.asarray(x, copy=True)
    else:
        x, is_regular = prims.banded_solution(backend, bands, x, lower)
        problem = f"{call.name}: the matrix is singular"
        x = backend.require(x, is_regular, lambda: backend.LinAlgError(problem))
        if backend.is_lazy(is_regular):
            x = nan_where_failed(xp, x, ~is_regular[..., None, None])
    return backend.cast(x[..., 0] if b.ndim == 1 else x, b.dtype)
