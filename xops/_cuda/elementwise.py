"""Elementwise kernels, traced from the same Python formulas that the portable forms run."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._primitives import gamma_draws, philox, powers
from .._primitives.backend import Backend
from .._primitives.formulas import Special
from .._primitives.primitive import PRIMITIVES, Primitive
from .._tracing.graph import Node, cast
from .._types import Array, DType, Shape
from .card import Card
from .launches import each
from .symbols import At, Memory, flat_position, repeated

__all__ = [
    "draws",
    "draws_between",
    "fused",
    "geometric_series",
    "long_formula",
    "polynomial",
    "standard_gamma",
]


def mapped(card: Card, formula: Any, *args: Any, shape: Shape | None = None) -> list[Array]:
    """`formula(backend, *elements)` over arrays that broadcast.

    Given a shape, the formula gets the flat position before the elements.
    """
    arrays, counts = [x for x in args if card.is_array(x)], shape is not None
    shape = np.broadcast_shapes(*[x.shape for x in arrays]) if shape is None else shape

    def is_flat(x: Array) -> bool:
        return math.prod(x.shape) == 1 or (x.shape == shape and not card.backend.strides(x))

    # With one axis, a thread needs no division to find its element.
    lengths = (math.prod(shape),) if all(map(is_flat, arrays)) else shape
    if len(lengths) == 1:
        args = tuple([card.xp.reshape(x, (-1,)) if card.is_array(x) else x for x in args])
    results = each(card, _element, lengths, formula, tuple(lengths) if counts else None, *args)
    return [card.xp.reshape(x, shape) for x in results]


def _element(backend: Backend, at: At, formula: Any, shape: At | None, *args: Any) -> Any:
    values = [x[at] if isinstance(x, Memory) else x for x in args]
    if shape is None:
        return formula(backend, *values)
    return formula(backend, flat_position(at, shape), *values)


def fused(card: Card, formula: Callable[..., Any], *args: Any) -> tuple[Array, ...]:
    return tuple(mapped(card, formula, *args))


def long_formula(card: Card, function: Special[...], *arrays: Array) -> Array:
    return mapped(card, function, *arrays)[0]


def _short_formula(function: Primitive[..., Any]) -> Callable[..., Array]:
    return lambda card, *arrays: mapped(card, function, *arrays)[0]


SHORT_FORMULAS = {
    name: _short_formula(PRIMITIVES[name])
    for name in ("cbrt", "i0", "i0_slope", "lerp", "logaddexp2", "sigmoid", "sigmoid_slope")
}
_SHORT_RULES = ("acosh", "asinh", "atanh", "exp2", "expm1", "logaddexp", "tanh")


def is_traceable(function: Primitive[..., Any]) -> bool:
    """Whether its derivative uses only what the tracer knows."""
    return isinstance(function, Special) or function.name in (*SHORT_FORMULAS, *_SHORT_RULES)


def polynomial(card: Card, p: Array, x: Array) -> Array:
    if p.ndim > 1 or not card.backend.traits[x.dtype].is_inexact:
        return None
    return each(card, _horner, x.shape, p, x)[0]


def _horner(backend: Backend, at: At, p: Memory, x: Memory) -> Node:
    return repeated(backend, p.shape[0] - 1, lambda k, total: total * x[at] + p[k + 1], p[0])


def geometric_series(
    card: Card, base: Array, start: Array, stop: Array, num: int, divisions: int, dtype: str
) -> Array:
    if dtype not in ("float32", "float64"):
        return None
    shape = (num, *np.broadcast_shapes(base.shape, start.shape, stop.shape))
    return each(card, _power, shape, base, start, stop, divisions, dtype)[0]


def _power(
    backend: Backend, at: At, base: Memory, start: Memory, stop: Memory, divisions: Node, dtype: str
) -> Array:
    exponent = powers.exponent_at(backend, cast(at[0], "float64"), start[at], stop[at], divisions)
    return cast(powers.real_powers(backend, base[at], exponent), dtype)


def draws(card: Card, key: Array, draw: philox.Draw, shape: Shape, dtype: DType) -> Array:
    name = card.backend.traits[dtype].name
    return mapped(card, philox.one_draw, key[:1], key[1:], *draw, name, shape=shape)[0]


def draws_between(card: Card, key: Array, first: Array, last: Array, shape: Shape) -> Array:
    return mapped(card, philox.one_between, key[:1], key[1:], first, last, shape=shape)[0]


def standard_gamma(card: Card, key: Array, a: Array, shape: Shape) -> Array:
    return mapped(card, gamma_draws.one_gamma, key[:1], key[1:], a, shape=shape)[0]
