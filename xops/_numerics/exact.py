"""Bringing values into another dtype while knowing which of them survive unchanged."""

import math
from typing import Any

from .._args import Place
from .._args.literals import Literal, round_to
from .._backends import Backend
from .._dtypes import Traits, holds_exactly
from .._types import Array, DType


def cast_exactly(backend: Backend, x: Array, dtype: DType) -> tuple[Array, Array | None]:
    """`x` in a dtype, and a mask of the elements that kept their value, or None if all surely do.

    The other elements hold arbitrary values.
    """
    xp = backend.xp
    source, target = backend.traits[x.dtype], backend.traits[dtype]
    if holds_exactly(target, source):
        return backend.cast(x, dtype), None
    if source.kind == "c" and target.kind != "c":
        real, kept = cast_exactly(backend, xp.real(x), dtype)
        is_real = xp.imag(x) == 0
        return real, is_real if kept is None else is_real & kept
    if target.kind == "c" and source.kind != "c":
        real, kept = cast_exactly(backend, x, backend.dtypes[target.component.name])
        return backend.cast(real, dtype), kept
    if not target.is_inexact:
        return _to_integer(backend, x, dtype)
    with backend.quiet():
        rounded = backend.cast(x, dtype)
    if source.is_inexact:
        return rounded, xp.equal(backend.cast(rounded, x.dtype), x)
    restored, kept = _to_integer(backend, rounded, x.dtype)
    return rounded, kept & xp.equal(restored, x)


def _to_integer(backend: Backend, x: Array, dtype: DType) -> tuple[Array, Array]:
    xp = backend.xp
    source = backend.traits[x.dtype]
    least, greatest = backend.traits[dtype].bounds
    if source.is_integer:
        own_least, own_greatest = source.bounds
        above = xp.greater_equal(x, max(least, own_least))
        return backend.cast(x, dtype), above & xp.less_equal(x, min(greatest, own_greatest))
    if source.is_half:
        x = backend.cast(x, xp.float32)
    # Both limits are powers of two, and so exact as floats.
    kept = (x >= float(least)) & (x < float(greatest + 1)) & (xp.trunc(x) == x)
    return backend.cast(xp.where(kept, x, 0.0), dtype), kept


def literal_exactly(literal: Literal, place: Place, dtype: DType) -> tuple[Array, Array | None]:
    """As `cast_exactly`, for Python scalars. Floats are first rounded to a floating dtype."""
    backend, device = place
    traits = backend.traits[dtype]
    values, kept = literal.values, None
    if not _all_fit(literal, traits):
        matches = [_match(value, traits) for value in values]
        values = [False if match is None else match for match in matches]
        kept = backend.from_python([m is not None for m in matches], backend.xp.bool, device)
        kept = backend.xp.reshape(kept, literal.shape)
    return backend.xp.reshape(backend.from_python(values, dtype, device), literal.shape), kept


def _all_fit(literal: Literal, traits: Traits) -> bool:
    """Whether all the values surely fit. This spares a long list a Python call for each value."""
    values = literal.values
    if not values or literal.widest is bool:
        return True
    if literal.widest is int:
        least, greatest = traits.bounds
        return traits.kind != "b" and least <= min(values) and max(values) <= greatest
    return traits.name == "float64" and set(map(type, values)) == {float}


def _match(value: Any, traits: Traits) -> complex | None:
    """The value of a dtype that a Python scalar stands for, if there is one."""
    if type(value) is complex:
        if traits.kind != "c":
            return _match(value.real, traits) if value.imag == 0 else None
        real, imag = _match(value.real, traits), _match(value.imag, traits)
        return None if real is None or imag is None else complex(real, imag)
    if not traits.is_inexact:
        least, greatest = traits.bounds
        if not least <= value <= greatest or value != int(value):
            return None
        return bool(value) if traits.kind == "b" else int(value)
    rounded = round_to(value, traits)
    survives = type(value) is float and rounded != 0 and not math.isinf(rounded)
    return rounded if survives or rounded == value else None
