"""Python scalars, alone or in nested lists, on their way to becoming arrays."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._call import Call
from .._dtypes import PYTHON_TYPES, TRAITS, Traits
from .._types import Array, DType, Shape
from .placement import Place

SEQUENCES = (list, tuple, range, deque)


class Literal(NamedTuple):
    shape: Shape
    values: Sequence[Any]
    """Flat, in row-major order."""
    widest: type
    """The last of bool, int, float and complex that occurs."""


def read_literal(call: Call, name: str, value: Any) -> Literal | None:
    """Flatten a scalar or nested lists of them; None if anything else is in there."""
    if type(value) in PYTHON_TYPES:
        return Literal((), [value], type(value))
    shape: list[int] = []
    level, types = [value], {type(value)}
    while types and all(issubclass(kind, SEQUENCES) for kind in types):
        lengths = {len(row) for row in level}
        if len(lengths) > 1:
            raise call.value_error(f"{name} is ragged: its rows have lengths {sorted(lengths)}")
        shape.append(len(level[0]))
        level = list(level[0]) if len(level) == 1 else [item for row in level for item in row]
        types = set(map(type, level))
    if types & {int, float, complex} and any(issubclass(kind, np.generic) for kind in types):
        # Beside Python numbers, a NumPy scalar's dtype does not matter, but its exact value may.
        level = [item.item() if isinstance(item, np.generic) else item for item in level]
        types = set(map(type, level))
    present = [kind for kind in PYTHON_TYPES if kind in types]
    if len(present) < len(types):
        return None
    return Literal(tuple(shape), level, present[-1] if present else float)


def natural_traits(literal: Literal) -> Traits:
    """The dtype that NumPy would give it."""
    if literal.widest is int and max(literal.values) >= 2**63:
        return TRAITS["uint64"]
    return TRAITS[PYTHON_TYPES[literal.widest]]


def from_literal(call: Call, name: str, literal: Literal, place: Place, dtype: DType) -> Array:
    """An array in a dtype of at least the literal's kind. Integers that do not fit are refused."""
    backend, device = place
    traits = backend.traits[dtype]
    values = literal.values
    if traits.is_integer and values:
        least, greatest = traits.bounds
        for value in (min(values), max(values)):
            if not least <= value <= greatest:
                raise call.value_error(f"{name} holds {value}, which does not fit {traits.name}")
    if literal.shape:
        return backend.xp.reshape(backend.from_python(values, dtype, device), literal.shape)
    value = values[0]
    if traits.kind == "f" and (literal.widest is int or traits.bits < 64):
        value = round_to(value, traits)  # some backends refuse what should overflow to infinity
    return backend.scalar(value, dtype, device)


def round_to(value: float, traits: Traits) -> float:
    """The nearest value of a floating dtype, as a Python float."""
    limit = 2**traits.max_exponent
    if abs(value) >= limit - (limit >> (traits.digits + 1)):
        return math.inf if value > 0 else -math.inf
    if value == 0 or value != value or traits.digits == 53:
        return float(value)
    exponent = max(math.frexp(value)[1], 3 - traits.max_exponent)
    unit = 2.0 ** (exponent - traits.digits)
    return math.copysign(round(value / unit) * unit, value)
