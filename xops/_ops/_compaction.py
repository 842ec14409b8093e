"""Results whose length depends on values, and the `size=` and `fill_value=` that fix it."""

from typing import Any

from .. import _primitives as prims
from .._args import Place, as_count, check_allocatable, check_known_sizes, locate
from .._args.arrays import convert
from .._args.literals import from_literal, read_literal
from .._backends import Backend
from .._call import Call
from .._numerics.exact import cast_exactly
from .._types import Array, ArrayLike


def compacted(
    call: Call,
    backend: Backend,
    x: Array,
    mask: Array,
    size: Any = None,
    fill_value: ArrayLike | None = None,
) -> Array:
    """The slices of `x` along axis 0 that a 1-d mask selects.

    With `size`, they are cut to that many or padded with `fill_value`, by default zero. Both come
    straight from the user, and are checked here.
    """
    size = as_size(call, backend, size, mask, x.shape[1:])
    return prims.compact(backend, x, mask, size, as_fill(call, backend, fill_value, x))


def as_size(
    call: Call, backend: Backend, size: Any, source: Array, slice_shape: tuple[int, ...] = ()
) -> int | None:
    """Check `size`. None is refused if `source` is traced and the backend needs static shapes."""
    if size is None:
        if not backend.allows_unknown_sizes and backend.known(source) is None:
            raise call.type_error(
                "the length of the result depends on values, which a traced or lazy array does "
                "not have; give the length with size="
            )
        return None
    length = as_count(call, "size", size)
    check_allocatable(call, "size", (length, *slice_shape))
    return length


def as_fill(call: Call, backend: Backend, fill_value: ArrayLike | None, x: Array) -> Array | None:
    """`fill_value` in the dtype of `x`, as a scalar or one slice along axis 0."""
    if fill_value is None:
        return None
    place = locate(call, {"the input": x, "fill_value": fill_value})
    fill = _in_dtype_of(call, place, fill_value, x)
    check_known_sizes(call, *x.shape[1:], *fill.shape)
    shape = tuple(x.shape[1:])
    lengths = zip(reversed(fill.shape), reversed(shape), strict=False)
    if fill.ndim > len(shape) or any(own != 1 and own != wanted for own, wanted in lengths):
        raise call.value_error(
            f"fill_value must broadcast to shape {shape}, got shape {tuple(fill.shape)}"
        )
    return fill


def _in_dtype_of(call: Call, place: Place, fill_value: ArrayLike, x: Array) -> Array:
    """Cast `fill_value` to the dtype of `x`. A floating dtype may round it; others must not."""
    backend = place.backend
    traits = backend.traits[x.dtype]

    def misfit() -> Exception:
        return call.value_error(f"fill_value must fit {traits.name}, got {fill_value}")

    literal = read_literal(call, "fill_value", fill_value)
    if literal is None:
        fill = convert(call, "fill_value", fill_value, place)
        if traits.kind == "c" or (traits.kind == "f" and backend.traits[fill.dtype].kind != "c"):
            return backend.cast(fill, x.dtype)
        fill, kept = cast_exactly(backend, fill, x.dtype)
        return fill if kept is None else backend.require(fill, kept, misfit)
    if literal.widest is complex and traits.kind != "c":
        raise misfit()
    if not traits.is_inexact:
        least, greatest = traits.bounds
        if not all(least <= value <= greatest and value % 1 == 0 for value in literal.values):
            raise misfit()
        whole = bool if traits.kind == "b" else int
        literal = literal._replace(values=[whole(value) for value in literal.values], widest=whole)
    return from_literal(call, "fill_value", literal, place, x.dtype)
