from .._backends import Backend
from .._types import Array


def product_of(backend: Backend, x1: Array, x2: Array) -> Array:
    """`matmul`, except that two floating vectors add up as accurately as any total."""
    xp = backend.xp
    traits = [backend.traits[x.dtype] for x in (x1, x2)]
    if x1.ndim == x2.ndim == 1 and x1.shape == x2.shape and any(each.drifts for each in traits):
        return xp.vecdot(xp.conj(x1) if traits[0].kind == "c" else x1, x2)
    return xp.matmul(x1, x2)
