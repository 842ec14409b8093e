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
    """Make the indices of every element of a grid.

    Parameters
    ----------
    dimensions : sequence of int
        The shape of the grid.
    dtype : dtype, default int
        The dtype of the result.
    sparse : bool, default False
        Whether to give a tuple of arrays that broadcast to the grid, which saves memory.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array or tuple of array
        Item ``i`` holds the indices along axis ``i``. The array has shape
        ``(len(dimensions), *dimensions)``. With `sparse`, item ``i`` has length 1 on every other
        axis.

    Raises
    ------
    TypeError
        If a length is not an integer, or `dtype` is not a dtype.
    ValueError
        If a length is negative.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.numpy.meshgrid : Makes a grid from any coordinates.
    xops.ix_ : Makes a sparse grid from given indices.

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
    """Shape vectors of indices so that together they select every combination (outer indexing).

    Parameters
    ----------
    *args : array_like
        A vector of indices or a mask for each axis. A mask stands for the positions where it is
        true; finding those waits for a GPU and cannot be traced.

    Returns
    -------
    tuple of array
        Item ``i`` holds vector ``i`` along axis ``i``, and has length 1 on every other. Masks give
        the index dtype, and other vectors keep theirs.

    Raises
    ------
    TypeError
        If a mask is traced.
    ValueError
        If an argument is not 1-d.

    See Also
    --------
    xops.indices : Makes the indices of a whole grid.
    xops.cartesian_prod : Lists the combinations as rows.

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
    """Make the indices of the main diagonal of an array with `ndim` axes of length `n`.

    Parameters
    ----------
    n : int
        The length of each axis.
    ndim : int, default 2
        The number of axes.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like` or of the namespace that this function
        came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    tuple of array
        The vector from 0 to ``n - 1``, in the index dtype, repeated `ndim` times.

    Raises
    ------
    TypeError
        If `n` or `ndim` is not an integer.
    ValueError
        If `n` or `ndim` is negative.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.diag_indices_from : Takes the shape and device from an array.
    xops.fill_diagonal : Sets the diagonal directly.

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
    """Make the indices of the main diagonal of a given array.

    Parameters
    ----------
    arr : array_like
        An array with two or more axes, all equally long. Its values are not read.

    Returns
    -------
    tuple of array
        The vector from 0 to ``len(arr) - 1``, once for each axis, in the index dtype and on the
        device of `arr`.

    Raises
    ------
    ValueError
        If `arr` has fewer than two axes, or their lengths differ.

    See Also
    --------
    xops.diag_indices : Takes the size instead of an array.
    xops.diagonal : Gives the elements themselves.

    Examples
    --------
    >>> xops.diag_indices_from(np.eye(2))
    (array([0, 1]), array([0, 1]))
    """
    backend, arr = as_array(call, "arr", arr, min_ndim=2)
    check_known_sizes(call, *arr.shape)
    if any(length != arr.shape[0] for length in arr.shape):
        raise call.value_error(f"arr must have equally long axes, got shape {tuple(arr.shape)}")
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
    """Encode each class index as a vector that is 1 at that index and 0 elsewhere.

    Parameters
    ----------
    x : array_like
        Integers from 0 to ``num_classes - 1``. Checking their range waits for a GPU; under tracing,
        any other index gives only zeros.
    num_classes : int
        The length of each vector. Unlike in PyTorch, it is never inferred.
    dtype : dtype, optional
        The dtype of the result. By default, the backend's default float, where PyTorch gives int64.
    axis : int, default -1
        The axis of the result along which the vectors lie.

    Returns
    -------
    array
        The shape of `x`, with an axis of length `num_classes` inserted, in `dtype`.

    Raises
    ------
    TypeError
        If `x` does not hold integers.
    ValueError
        If `num_classes` is negative.
    IndexError
        If an index is negative or too large. The error is also a `ValueError`.
    numpy.exceptions.AxisError
        If `axis` is out of range.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.numpy.argmax : Turns the vectors back into indices.
    xops.bincount : Counts each class without making the vectors.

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
    """List every way of taking one element from each vector (the Cartesian product).

    Parameters
    ----------
    *xs : array_like
        One or more vectors.

    Returns
    -------
    array
        A row for each combination and a column for each vector, in the promoted dtype. The last
        column varies fastest. As in PyTorch, a single vector is returned as it is, not as a column.

    Raises
    ------
    ValueError
        If there is no argument, or one is not 1-d.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.numpy.meshgrid : Gives the same combinations as a grid for each vector.
    xops.ix_ : Indexes with every combination, without listing them.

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
