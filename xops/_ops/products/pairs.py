"""Products of two arrays, and the trace. Integers wrap round, and bools give any-of-both."""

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
    """Sum products over the last axis of `a` and the second-to-last, or only, axis of `b`.

    The other axes of `a` come first, then those of `b`. A 0-d operand just multiplies.

    Examples
    --------
    >>> xops.dot([[1, 2], [3, 4]], [10, 1])
    array([12, 34])
    """
    backend, (a, b) = promoted(call, **required(call, a=a, b=b))
    return contracted(call, backend, a, b, -2)


@op
def inner(call: Call, a: ArrayLike, b: ArrayLike, /) -> Array:
    """Sum products over the last axes of `a` and `b`, conjugating neither.

    The other axes of `a` come first, then those of `b`. A 0-d operand just multiplies.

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
    """Sum the products of the conjugate of `a` with `b`, both flattened.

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
    """Multiply matrices, on the last two axes, by vectors, on the last. Other axes broadcast.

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
    """Multiply conjugated vectors, on the last axis, by matrices. Other axes broadcast.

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
    """Multiply each element of `a` by each of `b`. Unlike ``linalg.outer``, it flattens both.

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
    """Form the Kronecker product: a block for each element of `a`, which is that times `b`.

    The operand with fewer dimensions gains leading axes of length 1.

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
    # Axes of length 1 in both are left out, so as not to run out of dimensions.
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
    """Take the cross products of 3-vectors. The other axes broadcast.

    The vectors lie along `axisa` of `a`, `axisb` of `b` and `axisc` of the result, or along `axis`
    of all three. Vectors of length 2 are refused.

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
    """Sum what `diagonal` gives: by default over the first two axes, unlike ``linalg.trace``.

    Without a `dtype`, bools and narrow integers are widened as in `sum`.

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
