from ..._args import as_real, check_allocatable, check_kind, check_ndim, promoted
from ..._call import Call, op
from ..._types import Array, ArrayLike
from .._precision import without_half
from .tables import stack_shape


@op
def cdist(call: Call, x1: ArrayLike, x2: ArrayLike, /, p: float = 2.0) -> Array:
    """Measure the distance from each row of `x1` to each row of `x2`.

    Distances stay accurate for points that are close together, and are 0 for equal ones, where
    the gradient is 0 too. Memory grows with the result, and not also with the rows' length.

    Parameters
    ----------
    x1, x2 : array_like
        Real, of shapes (..., n, d) and (..., m, d). The leading axes broadcast.
    p : float
        The order of the norm, from 0, which counts the coordinates that differ, to infinity,
        which takes the largest difference.

    Returns
    -------
    array
        Of shape (..., n, m). Integers give float64.

    Examples
    --------
    >>> xops.cdist([[0, 0], [3, 0]], [[3, 4]])
    array([[5.],
           [4.]])
    """
    backend, (x1, x2) = promoted(call, floating=True, x1=x1, x2=x2)
    if x2 is None:
        raise call.type_error("x2 must be numeric array data, got None")
    check_kind(call, "x1 and x2", backend, x1, "f")
    check_ndim(call, "x1", x1, 2)
    check_ndim(call, "x2", x2, 2)
    if x1.shape[-1] != x2.shape[-1]:
        raise call.value_error(
            f"the rows of x1 and x2 must be equally long, "
            f"got shapes {tuple(x1.shape)} and {tuple(x2.shape)}"
        )
    p = as_real(call, "p", p)
    if not p >= 0:
        raise call.value_error(f"p must be from 0 to infinity, got {p}")

    stack = () if x1.ndim == x2.ndim == 2 else stack_shape(call, backend, {"x1": x1, "x2": x2})
    check_allocatable(call, "x1", (*stack, x1.shape[-2], x2.shape[-2]))
    x, y = [
        backend.xp.broadcast_to(without_half(backend, each), (*stack, *each.shape[-2:]))
        for each in (x1, x2)
    ]
    return backend.cast(backend.distances(x, y, p), x1.dtype)
