"""Running elementwise formulas: short ones directly, and long ones in pieces or compiled."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from .._types import Array
from .backend import Backend
from .mapping import map_elements
from .precision import widest, without_half
from .primitive import Primitive, primitive
from .tuning import limits

P = ParamSpec("P")


def apply_formula(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    """`formula(backend, *arrays)`, in the dtype of the first array.

    Half precision is computed in float32. A formula computes every branch before it chooses, so
    floating-point warnings are off.
    """
    dtype = arrays[0].dtype

    def rounded(*pieces: Array) -> Array:
        return backend.cast(formula(backend, *[without_half(backend, x) for x in pieces]), dtype)

    with backend.quiet():
        return map_elements(backend, rounded, *arrays)


def elementwise(formula: Callable[Concatenate[Backend, P], Array]) -> Primitive[P, Array]:
    """The primitive whose portable form is `apply_formula`."""
    portable: Any = wraps(formula)(lambda backend, *xs: apply_formula(backend, formula, *xs))
    return Primitive(portable)


class Special(Primitive[P, Array]):
    """The primitive whose portable form is `long_formula`.

    Its default rule recomputes the formula, since autograd would save each of its many steps.
    """

    def __init__(self, formula: Callable[Concatenate[Backend, P], Array]) -> None:
        portable: Any = wraps(formula)(lambda backend, *xs: long_formula(backend, self, *xs))
        super().__init__(portable)
        self.formula, self.is_elementwise = formula, True
        self.recompute()


special = Special


@primitive
def long_formula(backend: Backend, function: Special[...], *arrays: Array) -> Array:
    """Apply `function.formula` to arrays of one real floating dtype that broadcast.

    The formula gets them as equally long vectors in the widest float, so it may add a short leading
    axis, such as one for the terms of a series.
    """
    is_lazy = any(backend.is_lazy(x) for x in arrays)
    return in_pieces(backend, function, arrays, None if is_lazy else limits.temporary)


def in_pieces(
    backend: Backend, function: Special[...], arrays: Sequence[Array], length: int | None
) -> Array:
    xp, dtype, formula = backend.xp, arrays[0].dtype, function.formula
    arrays = xp.broadcast_arrays(*arrays)
    vectors = [xp.reshape(x, (-1,)) for x in arrays]

    def rounded(pieces: Sequence[Array]) -> Array:
        with backend.quiet():
            return backend.cast(formula(backend, *[widest(backend, x) for x in pieces]), dtype)

    size = vectors[0].shape[0]
    if length is None or size <= length:
        return xp.reshape(rounded(vectors), arrays[0].shape)
    blocks = [slice(start, min(start + length, size)) for start in range(0, size, length)]
    pieces = [rounded([x[block] for x in vectors]) for block in blocks]
    return xp.reshape(xp.concat(pieces), arrays[0].shape)


@primitive
def fused(backend: Backend, formula: Callable[..., tuple[Array, ...]], *args: Any) -> Any:
    """`formula(backend, *args)`, a tuple of arrays, which a GPU gets as one kernel.

    The formula must be elementwise, and defined at the top level of a module. A kernel gives every
    result the shape that all the arrays broadcast to.
    """
    return formula(backend, *args)


def is_surely_finite(backend: Backend, x: Array) -> bool:
    """True if `x` is free to read and holds no NaN or infinity. False proves nothing."""
    if not backend.is_readable(x):
        return False
    with backend.quiet():
        return cmath.isfinite(backend.detach(x).sum().item())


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
