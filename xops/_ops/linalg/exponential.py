from ... import _primitives as prims
from ..._args import promoted
from ..._call import Call, op
from ..._primitives.precision import without_half
from ..._shapes import element_count
from ..._types import Array, ArrayLike
from .triangular import check_square


@op
def expm(call: Call, A: ArrayLike) -> Array:
    """Compute the exponential of square matrices.

    A slow rate keeps its digits beside a fast one. A matrix that holds NaN or an infinity gives
    NaN, and under tracing so does one whose norm is above about 1e21.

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
