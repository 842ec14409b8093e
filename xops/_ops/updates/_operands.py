"""The arguments that all updates share."""

import math
from collections.abc import Sequence
from typing import Any

from ..._args import Place, as_flag, check_kind, check_known_sizes, locate
from ..._args.arrays import convert
from ..._args.literals import Literal, from_literal, natural_traits, read_literal
from ..._backends import Backend
from ..._call import Call
from ..._dtypes import Traits, promote_weak
from ..._shapes import element_count
from ..._types import Array, ArrayLike, Shape

# The dtype kinds that each update supports. Updates that are not listed support all of them.
_KINDS = {"difference": "iufc", "quotient": "fc", "power": "iufc", "min": "biuf", "max": "biuf"}


def as_target(
    call: Call, x: ArrayLike, name: str, values: ArrayLike, index: Sequence[Any] = ()
) -> tuple[Place, Array]:
    """The backend and device shared by `x`, its new values and any indices, and `x` as an array."""
    place = locate(call, {"x": x, "index": index, name: values})
    return place, convert(call, "x", x, place)


def as_values(call: Call, name: str, place: Place, values: ArrayLike, x: Array, how: str) -> Array:
    """The values of an update, cast to the dtype of `x`.

    As in NumPy, "set" casts as assignment does, and arithmetic refuses values of a higher kind,
    such as floats for an integer `x`.
    """
    backend = place.backend
    target = check_kind(call, "x", backend, x, _KINDS.get(how, "biufc"))
    literal = read_literal(call, name, values)
    if literal is None:
        values = convert(call, name, values, place)
    source = backend.traits[values.dtype] if literal is None else natural_traits(literal)
    outranks = promote_weak(target, source) != target and (literal is None or literal.values)
    if outranks and (how != "set" or source.kind == "c"):
        raise call.type_error(
            f"x has dtype {target.name}, which cannot take {name} of dtype {source.name}"
        )
    if literal is not None:
        literal = _truncated(call, name, literal, target) if outranks else literal
        return from_literal(call, name, literal, place, x.dtype)
    if how in ("min", "max") and source.is_integer and target.is_integer and source != target:
        (least, greatest), (own_least, own_greatest) = target.bounds, source.bounds
        values = backend.xp.clip(values, max(least, own_least), min(greatest, own_greatest))
    return backend.cast(values, x.dtype)


def _truncated(call: Call, name: str, literal: Literal, target: Traits) -> Literal:
    if target.kind == "b":
        return Literal(literal.shape, [bool(value) for value in literal.values], bool)
    for value in literal.values:
        if type(value) is float and not abs(value) < math.inf:
            raise call.value_error(f"{name} holds {value}, which does not fit {target.name}")
    return Literal(literal.shape, [int(value) for value in literal.values], int)


def broadcast_values(call: Call, backend: Backend, values: Array, shape: Shape) -> Array:
    """Broadcast the values to the shape that they update, dropping extra leading axes of 1."""
    given = tuple(values.shape)
    if given == shape and element_count(values) is not None:
        return values
    check_known_sizes(call, *given, *shape)
    spare = max(len(given) - len(shape), 0)
    lengths = zip(reversed(given), reversed((1,) * spare + shape), strict=False)
    if any(own != 1 and own != wanted and None not in (own, wanted) for own, wanted in lengths):
        raise call.value_error(f"values must broadcast to shape {shape}, got shape {given}")
    if spare:
        values = backend.xp.reshape(values, given[spare:])
    return backend.xp.broadcast_to(values, shape)


def refuse_in_place(call: Call, inplace: Any) -> None:
    if as_flag(call, "inplace", inplace):
        raise call.value_error(
            "inplace must be False, got True: the input is never changed, so use the result"
        )
