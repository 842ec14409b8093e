"""What elementwise ops share: their operands' checks, and the way their formulas are run."""

import math
from collections.abc import Callable

from .. import _primitives as prims
from .._args import broadcastable, check_kind, promoted, required
from .._backends import Backend
from .._call import Call
from .._primitives.precision import without_half
from .._types import Array, ArrayLike, DType

REAL = "biuf"
ANY = "biufc"


def operands(
    call: Call, kinds: str, /, *, floating: bool = True, **arguments: ArrayLike
) -> tuple[Backend, list[Array]]:
    """Arrays that broadcast together, promoted to one dtype, which must be of these kinds."""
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


def apply_formula(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    """`formula(backend, *arrays)` in the first array's dtype, with half precision widened for it.

    A formula computes every branch before it chooses, so floating-point warnings are off.
    """
    dtype = arrays[0].dtype

    def rounded(*pieces: Array) -> Array:
        return backend.cast(formula(backend, *[without_half(backend, x) for x in pieces]), dtype)

    with backend.quiet():
        return prims.map_elements(backend, rounded, *arrays)


def unit_sign(backend: Backend, x: Array) -> Array:
    """1 or -1 by the sign bit. Unlike `abs` and `copysign`, a product with it has a slope at 0."""
    return backend.xp.copysign(backend.xp.ones_like(x), backend.detach(x))


def complex_from(backend: Backend, real: Array, imag: Array) -> Array:
    """Join two parts. Multiplying a non-finite part by 1j would put NaN in the other."""
    xp = backend.xp
    dtype = xp.result_type(real.dtype, xp.complex64)
    imaginary = backend.cast(imag, dtype) * 1j
    for found, value in (
        (xp.isnan(imag), math.nan),
        (imag == math.inf, math.inf),
        (imag == -math.inf, -math.inf),
    ):
        special = backend.scalar(complex(0, value), dtype, backend.device(imag))
        imaginary = xp.where(found, special, imaginary)
    return xp.add(backend.cast(real, dtype), imaginary)
