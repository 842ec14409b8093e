"""Running a floating-point function on integers, which it may refuse, or on half precision."""

from .._backends import Backend
from .._types import Array, DType


def widened(backend: Backend, x: Array) -> tuple[Array, DType | None]:
    """`x` in a dtype to compute in, and the real dtype of the result if that is another.

    Integers are computed in the widest float and give the default one.
    """
    traits = backend.traits[x.dtype]
    if traits.digits >= 24 and traits.kind in "fc":
        return x, None
    if traits.is_half:
        return backend.cast(x, backend.xp.float32), x.dtype
    device = backend.device(x)
    wide = backend.cast(x, backend.dtype("float64", device))
    return wide, backend.default_dtype("real floating", device)


def narrowed(backend: Backend, result: Array, dtype: DType | None) -> Array:
    """Undo `widened`. A complex result stays complex."""
    if dtype is None:
        return result
    if backend.traits[result.dtype].kind == "c":
        dtype = backend.dtypes["complex128" if backend.traits[dtype].digits == 53 else "complex64"]
    return backend.cast(result, dtype)
