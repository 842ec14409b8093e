from typing import Any

from ..._args import check_ndim, promoted
from ..._backends import Backend
from ..._call import Call
from ..._types import Array, ArrayLike
from .._ufuncs import required


def as_coefficients(
    call: Call, /, *, floating: bool = False, **arguments: ArrayLike
) -> tuple[Backend, list[Array]]:
    """1-d arrays of one dtype. A scalar is a polynomial of degree 0."""
    backend, arrays = promoted(call, floating=floating, **required(call, **arguments))
    for name, x in zip(arguments, arrays, strict=True):
        check_ndim(call, name, x, 0, 1)
    return backend, [x if x.ndim else x[None] for x in arrays]


def read(call: Call, backend: Backend, x: Array, advice: str = "") -> Any:
    """Values that decide the shape or dtype of the result."""
    problem = f"the result depends on values, which a traced or lazy array does not have{advice}"
    return backend.concrete(x, lambda: call.type_error(problem))


def leading_count(call: Call, backend: Backend, flags: Array, advice: str = "") -> int:
    """How many flags are set before the first that is not."""
    xp = backend.xp
    stop = xp.zeros(1, dtype=xp.bool, device=backend.device(flags))
    first_unset = xp.argmin(backend.cast(xp.concat([flags, stop]), xp.int8))
    return int(read(call, backend, first_unset, advice))


def padded(backend: Backend, p: Array, before: int, after: int = 0) -> Array:
    if before <= 0 and after <= 0:
        return p
    xp, device = backend.xp, backend.device(p)
    head, tail = [
        xp.zeros(max(count, 0), dtype=p.dtype, device=device) for count in (before, after)
    ]
    return xp.concat([head, p, tail])
