"""Copies, and matrices with a pattern."""

from ..._args import (
    Place,
    as_array,
    as_count,
    as_dtype,
    as_flag,
    as_integer,
    check_allocatable,
    check_holdable,
    check_known_sizes,
    check_ndim,
    locate,
)
from ..._backends import Backend
from ..._call import Call, body_of, op
from ..._dtypes import TRAITS, promote_traits
from ..._primitives.precision import without_half
from ..._types import Array, ArrayLike, Device, DType, DTypeLike, Namespace
from ..shape import diagonal
from ..updates import diag_embed


@op
def copy(call: Call, a: ArrayLike) -> Array:
    """Make a copy that shares no memory with `a`.

    Parameters
    ----------
    a : array_like
        The values to copy. Gradients flow back to them.

    Returns
    -------
    array
        A new array with the shape and dtype of `a`, on its device.

    Raises
    ------
    TypeError
        If `a` is not numeric.

    See Also
    --------
    xops.stop_gradient : Cuts the flow of gradients.
    xops.move : Brings an array to another backend or device.

    Examples
    --------
    >>> xops.copy([1, 2, 3])
    array([1, 2, 3])
    """
    backend, a = as_array(call, "a", a)
    return backend.xp.asarray(a, copy=True)


@op
def identity(
    call: Call,
    n: int,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make an identity matrix.

    Parameters
    ----------
    n : int
        The number of rows and of columns.
    dtype : dtype, optional
        The dtype of the result. By default, the backend's default float.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        Shape ``(n, n)``, with ones on the main diagonal and zeros elsewhere.

    Raises
    ------
    TypeError
        If `n` is not an integer, or `dtype` is not a dtype.
    ValueError
        If `n` is negative.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.numpy.eye : Also makes rectangular matrices, and other diagonals.
    xops.diag : Puts any values on the diagonal.

    Examples
    --------
    >>> xops.identity(2)
    array([[1., 0.],
           [0., 1.]])
    """
    backend, device = place = locate(call, {}, like=like, xp=xp, device=device)
    n = as_count(call, "n", n)
    check_allocatable(call, "n", (n, n))
    dtype = dtype_or_float(call, place, dtype)
    return backend.xp.eye(n, dtype=dtype, device=device)


@op
def tri(
    call: Call,
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a lower triangular matrix of ones, such as a causal mask.

    Parameters
    ----------
    N : int
        The number of rows.
    M : int, optional
        The number of columns. By default, `N`.
    k : int, default 0
        The highest diagonal of ones: 0 is the main one, and those above it are positive.
    dtype : dtype, optional
        The dtype of the result. By default, the backend's default float.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        Shape ``(N, M)``, with ones on and below diagonal `k` and zeros above it.

    Raises
    ------
    TypeError
        If `N`, `M` or `k` is not an integer, or `dtype` is not a dtype.
    ValueError
        If `N` or `M` is negative, which NumPy takes for 0.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.numpy.tril : Keeps the lower triangle of a given matrix.
    xops.tril_indices : Gives the indices of the ones.

    Examples
    --------
    >>> xops.tri(2, 3, dtype=int)
    array([[1, 0, 0],
           [1, 1, 0]])
    """
    backend, device = place = locate(call, {}, like=like, xp=xp, device=device)
    rows = as_count(call, "N", N)
    columns = rows if M is None else as_count(call, "M", M)
    k = max(-rows, min(as_integer(call, "k", k), columns))
    check_allocatable(call, "N", (rows, columns))
    dtype = dtype_or_float(call, place, dtype)
    positions = _positions(place, rows + columns)
    return backend.cast(positions[:rows, None] + k >= positions[:columns], dtype)


def dtype_or_float(call: Call, place: Place, dtype: DTypeLike | None) -> DType:
    backend, device = place
    if dtype is None:
        return backend.default_dtype("real floating", device)
    return as_dtype(call, backend, device, dtype)


def _positions(place: Place, count: int) -> Array:
    """0 to `count` - 1, in a narrow dtype, since those compare faster."""
    backend, device = place
    dtype = backend.dtype("int16" if count < 2**15 else "int64", device)
    return backend.xp.arange(count, dtype=dtype, device=device)


@op
def diag(call: Call, v: ArrayLike, k: int = 0) -> Array:
    """Make a diagonal matrix from a vector, or take a diagonal from a matrix.

    Parameters
    ----------
    v : array_like
        A vector to put on the diagonal, or a matrix to read it from.
    k : int, default 0
        The diagonal: 0 is the main one, and those above it are positive.

    Returns
    -------
    array
        In the dtype of `v`. A vector gives a square matrix of side ``len(v) + abs(k)``, with zeros
        elsewhere. A matrix gives a vector that is a view, as from `diagonal`.

    Raises
    ------
    ValueError
        If `v` is not 1-d or 2-d.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.diag_embed : Makes a batch of diagonal matrices.
    xops.diagonal : Takes diagonals from any two axes.
    xops.diagflat : Flattens its input, and always makes a matrix.

    Examples
    --------
    >>> xops.diag([1, 2])
    array([[1, 0],
           [0, 2]])
    >>> xops.diag([[1, 2], [3, 4]], k=1)
    array([2])
    """
    backend, v = as_array(call, "v", v)
    k = as_integer(call, "k", k)
    if v.ndim == 2:
        return body_of(diagonal)(call, v, k)
    check_ndim(call, "v", v, 1, 2)
    return _on_diagonal(call, backend, v, k)


@op
def diagflat(call: Call, v: ArrayLike, k: int = 0) -> Array:
    """Make a diagonal matrix from all the elements of an array.

    Parameters
    ----------
    v : array_like
        Values of any shape, which are flattened.
    k : int, default 0
        The diagonal: 0 is the main one, and those above it are positive.

    Returns
    -------
    array
        A square matrix of side ``v.size + abs(k)``, in the dtype of `v`, with zeros elsewhere.

    Raises
    ------
    TypeError
        If `v` is not numeric, or `k` is not an integer.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.diag : Takes the diagonal instead if it is given a matrix.
    xops.diag_embed : Makes a batch of diagonal matrices.

    Examples
    --------
    >>> xops.diagflat([[1], [2]], k=-1)
    array([[0, 0, 0],
           [1, 0, 0],
           [0, 2, 0]])
    """
    backend, v = as_array(call, "v", v)
    return _on_diagonal(call, backend, backend.xp.reshape(v, (-1,)), as_integer(call, "k", k))


def _on_diagonal(call: Call, backend: Backend, v: Array, k: int) -> Array:
    check_allocatable(call, "k" if k else "v", (v.shape[0] + abs(k),) * 2)
    return body_of(diag_embed)(call, v, k)


@op
def vander(call: Call, x: ArrayLike, N: int | None = None, increasing: bool = False) -> Array:
    """Make a Vandermonde matrix, whose columns are the powers of `x` from ``N - 1`` down to 0.

    Parameters
    ----------
    x : array_like
        A vector, with one element for each row of the result.
    N : int, optional
        The number of columns. By default, the length of `x`.
    increasing : bool, default False
        Whether the powers rise from 0 instead.

    Returns
    -------
    array
        Shape ``(len(x), N)``. Unlike in NumPy, floats keep their dtype. Bools and integers are
        promoted with int64, in which large powers wrap round.

    Raises
    ------
    ValueError
        If `x` is not 1-d, or `N` is negative.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.polyfit : Fits a polynomial by least squares.
    xops.polyval : Evaluates a polynomial without making this matrix.

    Examples
    --------
    >>> xops.vander([2, 3], 4)
    array([[ 8,  4,  2,  1],
           [27,  9,  3,  1]])
    """
    backend, x = as_array(call, "x", x)
    check_ndim(call, "x", x, 1, 1)
    count = x.shape[0] if N is None else as_count(call, "N", N)
    check_known_sizes(call, count)
    increasing = as_flag(call, "increasing", increasing)
    check_holdable(call, "N", (*backend.chunk_shape(x), count))
    traits = backend.traits[x.dtype]
    if not traits.is_inexact:
        traits = promote_traits(traits, TRAITS["int64"])
    dtype = backend.dtype(traits.name, backend.device(x))
    x = without_half(backend, backend.cast(x, dtype))
    powers = _powers(backend, x, count)
    powers = powers if increasing else backend.xp.flip(powers, axis=1)
    return backend.cast(powers, dtype)


def _powers(backend: Backend, x: Array, count: int) -> Array:
    """Columns of rising powers. Each pass nearly doubles them, by multiplying by the highest."""
    xp = backend.xp
    powers = xp.stack([xp.ones_like(x), x], axis=1)
    while (known := powers.shape[1]) < count:
        higher = xp.multiply(powers[:, 1 : min(known, count - known + 1)], powers[:, -1:])
        powers = xp.concat([powers, higher], axis=1)
    return powers[:, :count]
