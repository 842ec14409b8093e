"""Products of two arrays, and the trace.

Integers wrap round. In products of bools, multiplication is `and` and addition is `or`.
"""

from ... import _primitives as prims
from ..._args import (
    as_array,
    as_axis,
    as_dtype,
    check_allocatable,
    check_kind,
    check_known_sizes,
    check_ndim,
    promoted,
    require_length,
    required,
)
from ..._backends import Backend
from ..._call import Call, body_of, op
from ..._shapes import extent
from ..._types import Array, ArrayLike, DTypeLike
from .._ufuncs import cast_operand
from ..shape import diagonal
from .arithmetic import check_aligned, check_stacks, matrix_product, product, summable


@op
def dot(call: Call, a: ArrayLike, b: ArrayLike) -> Array:
    """Compute the dot product of vectors, or the product of matrices.

    In general it sums products over the last axis of `a` and the second-to-last, or only, axis of
    `b`. PyTorch's function of this name takes only vectors.

    Parameters
    ----------
    a, b : array_like
        The factors, neither of which is conjugated. If one is 0-d, it multiplies each element of
        the other.

    Returns
    -------
    array
        The remaining axes of `a`, then those of `b`, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.
    ValueError
        If the summed axes differ in length.

    See Also
    --------
    xops.numpy.matmul : Broadcasts stacks of matrices, instead of pairing each with each.
    xops.inner : Sums over the last axis of both.
    xops.vdot : Flattens both, and conjugates the first.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not count as a 64-bit array, so float32 stays float32.

    Examples
    --------
    >>> xops.dot([[1, 2], [3, 4]], [10, 1])
    array([12, 34])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    return contracted(call, backend, a, b, -2)


@op
def inner(call: Call, a: ArrayLike, b: ArrayLike, /) -> Array:
    """Compute inner products over the last axes of `a` and `b`, conjugating neither.

    Parameters
    ----------
    a, b : array_like
        Vectors along the last axis. Each vector of `a` is paired with each of `b`. If one operand
        is 0-d, it multiplies each element of the other.

    Returns
    -------
    array
        Shape ``(*a.shape[:-1], *b.shape[:-1])`` if neither is 0-d, in the dtype that the inputs
        promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.
    ValueError
        If the last axes differ in length.

    See Also
    --------
    xops.numpy.vecdot : Broadcasts the other axes, and conjugates the first operand.
    xops.dot : Sums over the second-to-last axis of `b`.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not count as a 64-bit array, so float32 stays float32.

    Examples
    --------
    >>> xops.inner([[1, 2], [3, 4]], [[10, 1]])
    array([[12],
           [34]])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    return contracted(call, backend, a, b, -1)


def contracted(call: Call, backend: Backend, a: Array, b: Array, axis: int) -> Array:
    """Sums of products over the last axis of `a` and axis -1 or -2, or the only one, of `b`."""
    if a.ndim == 0 or b.ndim == 0:
        return product(backend, a, b)
    check_aligned(call, a=(a, -1), b=(b, max(axis, -b.ndim)))
    if b.ndim == 1 or (a.ndim <= 2 and b.ndim == 2):
        return matrix_product(backend, a, b.T if b.ndim == 2 and axis == -1 else b)
    axes = ((a.ndim - 1,), (b.ndim + axis,))
    sums = prims.tensor_product(backend, summable(backend, a), summable(backend, b), *axes)
    return backend.cast(sums, a.dtype)


@op
def vdot(call: Call, a: ArrayLike, b: ArrayLike, /) -> Array:
    """Compute the dot product of the conjugate of `a` with `b`, both flattened.

    Parameters
    ----------
    a, b : array_like
        Arrays of any shapes, with equally many elements.

    Returns
    -------
    array
        A 0-d array, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.
    ValueError
        If the numbers of elements differ.

    See Also
    --------
    xops.numpy.vecdot : Does the same along one axis.
    xops.dot : Neither conjugates nor flattens.

    Examples
    --------
    >>> complex(xops.vdot([1j, 2], [1j, 3]))
    (7+0j)
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    a, b = _flat(backend, a), _flat(backend, b)
    check_aligned(call, a=(a, 0), b=(b, 0))
    return matrix_product(backend, _conjugate(backend, a), b)


@op
def matvec(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute matrix-vector products, for stacks of matrices and of vectors.

    Parameters
    ----------
    x1 : array_like, shape (..., m, n)
        The matrices.
    x2 : array_like, shape (..., n)
        The vectors. Their leading axes broadcast with those of `x1`.

    Returns
    -------
    array
        The products, of shape ``(..., m)``, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `x1` or `x2` is not numeric.
    ValueError
        If an operand has too few dimensions, the lengths `n` differ, or the leading axes do not
        broadcast.

    See Also
    --------
    xops.vecmat : Puts the vector on the left.
    xops.numpy.matmul : Takes a second operand of two or more dimensions as matrices.

    Examples
    --------
    >>> xops.matvec([[0, 1], [2, 0]], [[1, 10], [2, 20]])
    array([[10,  2],
           [20,  4]])
    """
    backend, (x1, x2) = promoted(call, **required(call, x1=x1, x2=x2))
    check_ndim(call, "x1", x1, 2)
    check_ndim(call, "x2", x2, 1)
    check_aligned(call, x1=(x1, -1), x2=(x2, -1))
    check_stacks(call, x1=(x1, 2), x2=(x2, 1))
    return _row_products(backend, x2, backend.xp.matrix_transpose(x1))


@op
def vecmat(call: Call, x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """Compute vector-matrix products, conjugating the vectors, for stacks of both.

    Parameters
    ----------
    x1 : array_like, shape (..., n)
        The vectors, which are conjugated if they are complex.
    x2 : array_like, shape (..., n, m)
        The matrices. Their leading axes broadcast with those of `x1`.

    Returns
    -------
    array
        The products, of shape ``(..., m)``, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `x1` or `x2` is not numeric.
    ValueError
        If an operand has too few dimensions, the lengths `n` differ, or the leading axes do not
        broadcast.

    See Also
    --------
    xops.matvec : Puts the vector on the right, and does not conjugate it.
    xops.numpy.vecdot : Multiplies vectors by vectors.

    Examples
    --------
    >>> xops.vecmat([[1, 10], [2, 20]], [[0, 1], [2, 0]])
    array([[20,  1],
           [40,  2]])
    """
    backend, (x1, x2) = promoted(call, **required(call, x1=x1, x2=x2))
    check_ndim(call, "x1", x1, 1)
    check_ndim(call, "x2", x2, 2)
    check_aligned(call, x1=(x1, -1), x2=(x2, -2))
    check_stacks(call, x1=(x1, 1), x2=(x2, 2))
    return _row_products(backend, _conjugate(backend, x1), x2)


def _row_products(backend: Backend, rows: Array, matrices: Array) -> Array:
    if rows.ndim == 1 or matrices.ndim == 2:
        return matrix_product(backend, rows, matrices)
    return matrix_product(backend, rows[..., None, :], matrices)[..., 0, :]


@op
def outer(call: Call, a: ArrayLike, b: ArrayLike) -> Array:
    """Compute the outer product: each element of `a` times each element of `b`.

    Parameters
    ----------
    a, b : array_like
        The factors for the rows and for the columns. Both are flattened first.

    Returns
    -------
    array
        A matrix of shape ``(a.size, b.size)``, in the dtype that the inputs promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.

    See Also
    --------
    xops.linalg.outer : Accepts only vectors, as the standard says.
    xops.kron : Lays the same products out as blocks.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not count as a 64-bit array, so float32 stays float32.

    Examples
    --------
    >>> xops.outer([1, 2], [1, 10, 100])
    array([[  1,  10, 100],
           [  2,  20, 200]])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    a, b = _flat(backend, a), _flat(backend, b)
    check_allocatable(call, "a with b", (extent(a, 0), extent(b, 0)))
    return product(backend, a[:, None], b)


@op
def kron(call: Call, a: ArrayLike, b: ArrayLike) -> Array:
    """Form the Kronecker product: a block for each element of `a`, which is that element times `b`.

    Parameters
    ----------
    a, b : array_like
        The factors. The one with fewer dimensions gains leading axes of length 1.

    Returns
    -------
    array
        An array whose length on each axis is the product of theirs, in the dtype that the inputs
        promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.

    See Also
    --------
    xops.outer : Lays the same products out with a row for each element of `a`.
    xops.block_diag : Puts different blocks along a diagonal.

    Notes
    -----
    Unlike in NumPy, a Python scalar does not count as a 64-bit array, so float32 stays float32.

    Examples
    --------
    >>> xops.kron([[1, 0], [0, 2]], [1, 10])
    array([[ 1, 10,  0,  0],
           [ 0,  0,  2, 20]])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    xp = backend.xp
    check_known_sizes(call, *a.shape, *b.shape)
    padded = [(1,) * (max(a.ndim, b.ndim) - x.ndim) + tuple(x.shape) for x in (a, b)]
    shape = tuple([m * n for m, n in zip(*padded, strict=True)])
    check_allocatable(call, "a with b", shape)
    # Interleaving doubles the axes, so those of length 1 in both are dropped to stay in the limit.
    pairs = [(m, n) for m, n in zip(*padded, strict=True) if m * n != 1]
    a = xp.reshape(a, tuple([length for m, _ in pairs for length in (m, 1)]))
    b = xp.reshape(b, tuple([length for _, n in pairs for length in (1, n)]))
    return xp.reshape(product(backend, a, b), shape)


@op
def cross(
    call: Call,
    a: ArrayLike,
    b: ArrayLike,
    axisa: int = -1,
    axisb: int = -1,
    axisc: int = -1,
    axis: int | None = None,
) -> Array:
    """Compute the cross products of 3-vectors.

    Parameters
    ----------
    a, b : array_like
        The vectors, which must have length 3. NumPy's deprecated vectors of length 2 are refused.
        The other axes broadcast.
    axisa, axisb, axisc : int, default -1
        The axis along which the vectors lie in `a`, in `b` and in the result.
    axis : int, optional
        One axis for all three, which overrides `axisa`, `axisb` and `axisc`.

    Returns
    -------
    array
        The broadcast shape with an axis of length 3 at `axisc`, in the dtype that the inputs
        promote to.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric, or both are bool.
    ValueError
        If the vectors do not have length 3, or the other axes do not broadcast.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.linalg.cross : Is the standard's form, with a single `axis`.
    xops.numpy.vecdot : Takes the dot products of vectors.

    Examples
    --------
    >>> xops.cross([1, 0, 0], [0, 1, 0])
    array([0, 0, 1])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    check_kind(call, "a with b", backend, a, "iufc")
    if axis is not None:
        axisa = axisb = axisc = axis
    xp, dtype = backend.xp, a.dtype
    a, b = _vectors(call, "a", backend, a, axisa), _vectors(call, "b", backend, b, axisb)
    check_stacks(call, a=(a, 1), b=(b, 1))
    ndim = max(a.ndim, b.ndim)
    axisc = as_axis(call, axisc, ndim, "axisc") if ndim > 1 else 0
    normals = xp.linalg.cross(*xp.broadcast_arrays(summable(backend, a), summable(backend, b)))
    return xp.moveaxis(backend.cast(normals, dtype), -1, axisc)


def _vectors(call: Call, name: str, backend: Backend, x: Array, axis: int) -> Array:
    check_ndim(call, name, x, 1)
    axis = as_axis(call, axis, x.ndim, f"axis{name}")
    problem = f"{name} must have length 3 on axis {axis}, got {tuple(x.shape)}"
    x = require_length(backend, x, axis, lambda n: n == 3, lambda: call.value_error(problem))
    return backend.xp.moveaxis(x, axis, -1)


@op
def trace(
    call: Call,
    a: ArrayLike,
    offset: int = 0,
    axis1: int = 0,
    axis2: int = 1,
    dtype: DTypeLike | None = None,
) -> Array:
    """Sum the elements on a diagonal, by default of the first two axes.

    Parameters
    ----------
    a : array_like
        An array of at least two dimensions.
    offset : int, default 0
        Which diagonal to sum. Positive ones lie above the main diagonal, and negative ones below.
    axis1, axis2 : int, default 0 and 1
        The axes of the rows and of the columns.
    dtype : dtype, optional
        The dtype of the result, to which the elements are cast first. By default floats keep
        theirs, and bools and narrow integers widen as they do in `sum`.

    Returns
    -------
    array
        The sums, in the shape of `a` without `axis1` and `axis2`.

    Raises
    ------
    TypeError
        If `offset` is not an integer, or `dtype` would drop imaginary parts.
    ValueError
        If `a` has fewer than two dimensions, or `axis1` and `axis2` are the same axis.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.linalg.trace : Uses the last two axes, as suits a stack of matrices.
    xops.diagonal : Gives the elements themselves.

    Examples
    --------
    >>> int(xops.trace([[1, 2], [3, 4]]))
    5
    """
    backend, a = as_array(call, "a", a, min_ndim=2)
    terms = body_of(diagonal)(call, a, offset, axis1, axis2)
    xp, device = backend.xp, backend.device(a)
    if dtype is not None:
        dtype = as_dtype(call, backend, device, dtype)
        terms = cast_operand(call, "a", backend, terms, dtype)
    if backend.traits[terms.dtype].kind != "b":
        return xp.sum(terms, axis=-1, dtype=dtype)
    return xp.count_nonzero(terms, axis=-1) if dtype is None else xp.any(terms, axis=-1)


def _flat(backend: Backend, x: Array) -> Array:
    return x if x.ndim == 1 else backend.xp.reshape(x, (-1,))


def _conjugate(backend: Backend, x: Array) -> Array:
    return backend.xp.conj(x) if backend.traits[x.dtype].kind == "c" else x
