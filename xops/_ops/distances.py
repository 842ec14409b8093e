"""Pairwise distances between two sets of points."""

from .. import _primitives as prims
from .._args import (
    check_allocatable,
    check_kind,
    check_known_sizes,
    check_ndim,
    promoted,
    required,
)
from .._args.arrays import as_constant
from .._call import Call, op
from .._primitives.differences import difference
from .._primitives.precision import floating_dtype, for_sums_of, lacks_digits_for
from .._types import Array, ArrayLike
from ._stacks import stack_shape

__all__ = ["cdist"]


@op
def cdist(call: Call, x1: ArrayLike, x2: ArrayLike, /, p: float = 2.0) -> Array:
    """Measure the pairwise distances from each row of `x1` to each row of `x2`.

    Distances stay accurate for points that are close together. Equal points have a distance of 0,
    and a gradient of 0. Memory use grows with the size of the result, not with that size times
    ``d``.

    Parameters
    ----------
    x1, x2 : array_like
        Real points, of shapes ``(..., n, d)`` and ``(..., m, d)``. The leading axes broadcast.
    p : float, default 2.0
        The order of the Minkowski distance, from 0 to infinity: 2 is Euclidean, 1 is Manhattan,
        infinity is Chebyshev, and 0 counts the coordinates that differ. SciPy's names of metrics
        are not accepted.

    Returns
    -------
    array
        Shape ``(..., n, m)``, in the promoted dtype. Bools and integers give float64.

    Raises
    ------
    TypeError
        If an input is complex, or `p` is not a real number or carries a gradient.
    ValueError
        If the shapes are not as above, or `p` is negative or NaN.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.linalg.vector_norm : Measures the length of each vector, or of the differences of matched
        pairs.

    Examples
    --------
    >>> xops.cdist([[0, 0], [3, 0]], [[3, 4]])
    array([[5.],
           [4.]])
    """
    backend, (x1, x2) = promoted(call, **required(call, x1=x1, x2=x2))
    check_kind(call, "x1 and x2", backend, x1, "biuf")
    check_ndim(call, "x1", x1, 2)
    check_ndim(call, "x2", x2, 2)
    check_known_sizes(call, *x1.shape[:-2], *x2.shape[:-2], x1.shape[-1], x2.shape[-1])
    if x1.shape[-1] != x2.shape[-1]:
        raise call.value_error(
            f"the rows of x1 and x2 must be equally long, "
            f"got shapes {tuple(x1.shape)} and {tuple(x2.shape)}"
        )
    p = as_constant(call, "p", p)
    if not p >= 0:
        raise call.value_error(f"p must be from 0 to infinity, got {p}")

    stack = () if x1.ndim == x2.ndim == 2 else stack_shape(call, backend, {"x1": x1, "x2": x2})
    check_allocatable(call, "x1", (*stack, x1.shape[-2], x2.shape[-2]))
    xp, dtype = backend.xp, floating_dtype(backend, x1)
    if lacks_digits_for(backend, x1) and 0 not in x1.shape:
        origin = x1[..., :1, :]
        x1, x2 = difference(backend, x1, origin, dtype), difference(backend, x2, origin, dtype)
    x, y = [for_sums_of(backend, backend.cast(each, dtype), x1.shape[-1]) for each in (x1, x2)]
    x, y = [xp.broadcast_to(each, (*stack, *each.shape[-2:])) for each in (x, y)]
    return backend.cast(prims.distances(backend, x, y, p), dtype)
