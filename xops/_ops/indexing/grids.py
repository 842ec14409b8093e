"""Grids of indices or values, and one-hot tables."""

import math
from collections.abc import Sequence

from ..._args import (
    Place,
    as_array,
    as_arrays,
    as_axis,
    as_count,
    as_dtype,
    as_flag,
    as_shape,
    check_allocatable,
    check_countable,
    check_known_sizes,
    check_ndim,
    each_named,
    locate,
    promoted,
)
from ..._call import Call, op
from ..._primitives.precision import index_dtype
from ..._shapes import along
from ..._types import Array, ArrayLike, Device, DTypeLike, Namespace
from .._indices import update_indices
from ..creation.matrices import dtype_or_float


@op
def indices(
    call: Call,
    dimensions: Sequence[int],
    dtype: DTypeLike = int,
    sparse: bool = False,
    *,
    device: Device = None,
    xp: Namespace = None,
    like: Array = None,
) -> Array | tuple[Array, ...]:
    """Make the indices of every element of a grid: slice ``i`` holds those along axis ``i``.

    With `sparse`, they come as a tuple of arrays that broadcast to the grid.

    Examples
    --------
    >>> xops.indices((2, 3), sparse=True)
    (array([[0],
           [1]]), array([[0, 1, 2]]))
    """
    place = locate(call, {"dimensions": dimensions}, like=like, xp=xp, device=device)
    backend, xp = place.backend, place.backend.xp
    shape = as_shape(call, "dimensions", dimensions)
    dtype = as_dtype(call, backend, place.device, int if dtype is None else dtype)
    sparse = as_flag(call, "sparse", sparse)
    check_allocatable(call, "dimensions", [sum(shape)] if sparse else [len(shape), *shape])
    grid = _open_grid([backend.cast(counting(place, n), dtype) for n in shape])
    if sparse:
        return grid
    if not shape:
        return xp.zeros((0,), dtype=dtype, device=place.device)
    return xp.stack([xp.broadcast_to(line, shape) for line in grid])


@op
def ix_(call: Call, *args: ArrayLike) -> tuple[Array, ...]:
    """Shape 1-d sequences so that, as an index, they select their whole cross product.

    A mask stands for the positions where it is true, which waits for a GPU and cannot be traced.

    Examples
    --------
    >>> xops.ix_([0, 2], [True, False, True])
    (array([[0],
           [2]]), array([[0, 2]]))
    """
    if not args:
        return ()
    named = each_named(call, "args", args)
    backend, arrays = as_arrays(call, **named)
    lines = []
    for (name, value), line in zip(named.items(), arrays, strict=True):
        if line.ndim != 1:
            raise call.value_error(f"{name} must be 1-d, got shape {tuple(line.shape)}")
        if line.dtype == backend.xp.bool:
            if backend.is_lazy(line) and not backend.allows_unknown_sizes:
                raise call.type_error(
                    f"{name} is a traced or lazy mask; pass flatnonzero(mask, size=...) instead"
                )
            line = backend.xp.nonzero(line)[0]
        elif line.shape[0] == 0 and not hasattr(value, "dtype"):
            line = backend.cast(line, index_dtype(backend, line))
        lines.append(line)
    return _open_grid(lines)


@op
def diag_indices(
    call: Call,
    n: int,
    ndim: int = 2,
    *,
    device: Device = None,
    xp: Namespace = None,
    like: Array = None,
) -> tuple[Array, ...]:
    """Make the index of the main diagonal of an array with `ndim` axes of length `n`.

    Examples
    --------
    >>> xops.diag_indices(2)
    (array([0, 1]), array([0, 1]))
    """
    place = locate(call, {"n": n}, like=like, xp=xp, device=device)
    n, ndim = as_count(call, "n", n), as_count(call, "ndim", ndim)
    check_allocatable(call, "n", (n,))
    check_countable(call, "ndim", ndim)
    return (counting(place, n),) * ndim


@op
def diag_indices_from(call: Call, arr: ArrayLike) -> tuple[Array, ...]:
    """Make the index of the main diagonal of an array whose two or more axes are equally long.

    Examples
    --------
    >>> xops.diag_indices_from(np.eye(2))
    (array([0, 1]), array([0, 1]))
    """
    backend, arr = as_array(call, "arr", arr, min_ndim=2)
    check_known_sizes(call, *arr.shape)
    if any(length != arr.shape[0] for length in arr.shape):
        raise call.value_error(f"arr must have axes of one length, got shape {tuple(arr.shape)}")
    return (counting(Place(backend, backend.device(arr)), arr.shape[0]),) * len(arr.shape)


def counting(place: Place, length: int) -> Array:
    """0 to `length` - 1 in the index dtype."""
    backend, device = place
    return backend.xp.arange(length, dtype=backend.default_dtype("indexing", device), device=device)


def _open_grid(lines: Sequence[Array]) -> tuple[Array, ...]:
    count = len(lines)
    keys = [(*(None,) * axis, ..., *(None,) * (count - axis - 1)) for axis in range(count)]
    return tuple([line[key] for line, key in zip(lines, keys, strict=True)])


@op
def one_hot(
    call: Call, x: ArrayLike, /, num_classes: int, *, dtype: DTypeLike | None = None, axis: int = -1
) -> Array:
    """Turn each class index into a vector that is 1 at that index and 0 elsewhere.

    Parameters
    ----------
    x : array_like of integers
        From 0 to ``num_classes - 1``: a check that waits for a GPU. Under tracing, any other
        index gives only zeros.
    num_classes : int
    dtype : dtype, optional
        By default, the backend's default float.
    axis : int
        Where the new axis goes in the result.

    Examples
    --------
    >>> xops.one_hot([2, 0], 3)
    array([[0., 0., 1.],
           [1., 0., 0.]])
    """
    backend, x = as_array(call, "x", x)
    xp, device = backend.xp, backend.device(x)
    count = as_count(call, "num_classes", num_classes)
    dtype = dtype_or_float(call, Place(backend, device), dtype)
    axis = as_axis(call, axis, x.ndim + 1)
    check_allocatable(call, "num_classes", (*x.shape, count))
    indices = update_indices(call, "x", backend, x, count, negative=False)[along(axis, None)]
    classes = xp.arange(count, dtype=indices.dtype, device=device)
    return backend.cast(indices == xp.reshape(classes, (count, *(1,) * (x.ndim - axis))), dtype)


@op
def cartesian_prod(call: Call, *xs: ArrayLike) -> Array:
    """List every way of taking one element from each vector, a row each, the last varying fastest.

    As in PyTorch, a single vector is returned as it is, and not as a column.

    Examples
    --------
    >>> xops.cartesian_prod([1, 2], [8, 9])
    array([[1, 8],
           [1, 9],
           [2, 8],
           [2, 9]])
    """
    named = each_named(call, "xs", xs)
    backend, vectors = promoted(call, floating=False, **named)
    xp = backend.xp
    for name, x in zip(named, vectors, strict=True):
        check_ndim(call, name, x, 1, 1)
    if len(vectors) == 1:
        return vectors[0]
    lengths = tuple([x.shape[0] for x in vectors])
    shape = (math.prod(lengths), len(vectors))
    check_allocatable(call, "xs", shape)
    last = len(vectors) - 1
    grids = [
        xp.broadcast_to(xp.reshape(x, (x.shape[0], *(1,) * (last - axis))), lengths)
        for axis, x in enumerate(vectors)
    ]
    return xp.reshape(xp.stack(grids, axis=-1), shape)
