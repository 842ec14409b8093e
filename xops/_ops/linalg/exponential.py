"""The matrix exponential."""

from ... import _primitives as prims
from ..._args import promoted
from ..._call import Call, op
from ..._primitives.precision import without_half
from ..._shapes import element_count
from ..._types import Array, ArrayLike
from .triangular import check_square


@op
def expm(call: Call, A: ArrayLike) -> Array:
    """Compute the matrix exponential of square matrices.

    Where rates of very different size are mixed, as in a stiff system, the slow ones stay accurate.
    A matrix that holds NaN or an infinity gives NaN, and under tracing so does one whose norm is
    above about 1e21.

    Parameters
    ----------
    A : array_like, shape (..., n, n)
        A real or complex matrix, or a stack of them.

    Returns
    -------
    array
        The exponentials, with the shape and dtype of `A`. Integers and bools give float64.

    Raises
    ------
    TypeError
        If `A` is not numeric.
    ValueError
        If `A` has fewer than two dimensions, or is not square.

    See Also
    --------
    xops.numpy.exp : Takes the exponential of each element.
    xops.linalg.matrix_power : Raises a matrix to an integer power.

    Examples
    --------
    >>> xops.linalg.expm([[0, 3], [0, 0]])
    array([[1., 3.],
           [0., 1.]])
    """
    backend, (a,) = promoted(call, floating=True, A=A)
    check_square(call, "A", a)
    if element_count(a) == 0:
        return backend.xp.asarray(a, copy=True)
    return backend.cast(prims.exponential(backend, without_half(backend, a)), a.dtype)
