"""Checks of the arguments that the NaN reductions share, and masks of the elements to use."""

from typing import Any

from ..._args import as_arrays, as_dtype, equally_long
from ..._args.literals import round_to
from ..._backends import Backend
from ..._call import Call
from ..._shapes import extent
from ..._types import Array, ArrayLike, DType


def broadcast_against(
    call: Call, name: str, backend: Backend, x: Array, a: Array
) -> tuple[Array, Array]:
    """Check that `x` broadcasts to the shape of `a`, and return `(a, x)` to go on with."""
    problem = "{} must broadcast to the shape of a, {}; got shape {}"
    error = call.size_error(problem, name, tuple(a.shape), tuple(x.shape))
    if x.ndim > a.ndim:
        raise error()
    axes = [axis for axis in range(-x.ndim, 0) if extent(x, axis) != 1]
    x, a = equally_long(backend, error, (x, axes), (a, axes))
    return a, x


def as_mask(call: Call, backend: Backend, where: Array | None, a: Array) -> Array | None:
    """`where` as bools in the shape of `a`."""
    if where is None:
        return None
    a, where = broadcast_against(call, "where", backend, where, a)
    return backend.xp.broadcast_arrays(backend.cast(where, backend.xp.bool), a)[0]


def in_play(backend: Backend, a: Array, mask: Array | None) -> Array | None:
    """A mask of the elements that are selected and are not NaN. None stands for all."""
    if not backend.traits[a.dtype].is_inexact:
        return mask
    return a == a if mask is None else backend.xp.logical_and(a == a, mask)


def filled(backend: Backend, a: Array, kept: Array | None, filler: complex) -> Array:
    if kept is None:
        return a
    return backend.xp.where(kept, a, backend.scalar(filler, a.dtype, backend.device(a)))


def as_result_dtype(call: Call, backend: Backend, dtype: Any, a: Array) -> DType | None:
    """A `dtype` argument, which must not drop the imaginary parts of `a`."""
    if dtype is None:
        return None
    dtype = as_dtype(call, backend, backend.device(a), dtype)
    if backend.traits[a.dtype].kind == "c" and backend.traits[dtype].kind != "c":
        raise call.type_error(f"dtype must be complex, as a is; got {backend.traits[dtype].name}")
    return dtype


def as_initial(call: Call, backend: Backend, initial: ArrayLike, a: Array, dtype: DType) -> Array:
    """`initial` as a 0-d array on the backend and device of `a`, in the result's dtype."""
    traits = backend.traits[dtype]
    if isinstance(initial, (int, float)) and traits.is_inexact:
        return backend.scalar(round_to(initial, traits), dtype, backend.device(a))
    if isinstance(initial, (int, float)) and traits.is_integer:
        least, greatest = traits.bounds
        if not least <= initial <= greatest:
            raise call.value_error(f"initial is {initial}, which does not fit {traits.name}")
        return backend.scalar(int(initial), dtype, backend.device(a))
    _, (_, initial) = as_arrays(call, a=a, initial=initial)
    if initial.ndim:
        raise call.value_error(f"initial must be a scalar, got shape {tuple(initial.shape)}")
    if backend.traits[initial.dtype].kind == "c" and traits.kind != "c":
        raise call.type_error(f"initial must be real, since the result is {traits.name}")
    return backend.cast(initial, dtype)
