"""The gradients of an elementwise formula, as one kernel, for a backend that differentiates."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .._primitives.gradients import fitted
from .._primitives.primitive import Primitive
from .._tracing.graph import Node, cast
from .._tracing.tangents import gradient, slope
from .._tracing.tracer import trace
from .._types import Array
from .card import Card
from .elementwise import is_traceable, mapped

__all__ = ["elementwise_gradients", "formula_gradients"]


def elementwise_gradients(
    card: Card, function: Primitive[..., Any], wanted: tuple[int, ...], *arrays: Array
) -> Any:
    """`arrays` holds the result's gradient `g`, the result `y`, and then the arguments."""
    if not is_traceable(function):
        return None
    return _fitted(card, mapped(card, _by_rule(function, wanted), *arrays), arrays[2:], wanted)


def formula_gradients(
    card: Card, formula: Callable[..., Any], wanted: tuple[int, ...], results: str, *values: Any
) -> Any:
    found = mapped(card, _by_slopes(formula, wanted, int(results)), *values)
    return _fitted(card, found, values[int(results) :], wanted)


def _fitted(card: Card, found: Sequence[Array], args: Any, wanted: Sequence[int]) -> Any:
    return tuple([fitted(card.backend, x, args[n]) for n, x in zip(wanted, found, strict=True)])


@cache
def _by_rule(function: Primitive[..., Any], wanted: tuple[int, ...]) -> Any:
    return lambda _, g, *others: [cast(gradient(function, n, g, *others), g.dtype) for n in wanted]


@cache
def _by_slopes(formula: Callable[..., Any], wanted: tuple[int, ...], count: int) -> Any:
    def gradients(_: Any, *values: Any) -> list[Node]:
        args = values[count:]
        pairs = zip(values[:count], trace(formula, *args), strict=True)
        used = [(g, y) for g, y in pairs if g is not None]
        return [cast(sum([g * slope(y, args[n]) for g, y in used]), args[n].dtype) for n in wanted]

    return gradients
