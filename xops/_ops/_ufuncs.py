"""The checks of operands that elementwise ops share."""

from .._args import broadcastable, check_kind, promoted, required
from .._args.arrays import clean_backend
from .._backends import Backend
from .._call import Call
from .._types import Array, ArrayLike, DType

REAL = "biuf"
ANY = "biufc"


def operands(
    call: Call, kinds: str, /, *, floating: bool = True, **arguments: ArrayLike
) -> tuple[Backend, list[Array]]:
    """Arrays that broadcast together, promoted to one dtype, which must be of these kinds."""
    arrays = list(arguments.values())
    backend = clean_backend(call, arrays) if len(arrays) == 1 else None
    if backend is None or (floating and not backend.traits[arrays[0].dtype].is_inexact):
        backend, arrays = promoted(call, floating=floating, **required(call, **arguments))
    if backend.traits[arrays[0].dtype].kind not in kinds:
        check_kind(call, " with ".join(arguments), backend, arrays[0], kinds)
    if len(arrays) > 1:
        arrays = broadcastable(call, backend, **dict(zip(arguments, arrays, strict=True)))
    return backend, arrays


def cast_operand(call: Call, name: str, backend: Backend, x: Array, dtype: DType) -> Array:
    """`x` in the dtype that the user asked for, unless that would drop imaginary parts."""
    source, target = backend.traits[x.dtype], backend.traits[dtype]
    if source.kind == "c" and target.kind not in "bc":
        raise call.type_error(f"{name} is {source.name}, which dtype {target.name} cannot hold")
    return backend.cast(x, dtype)
