"""Results whose every element is a sum over neighbours or coordinates, in double precision."""

import math
from typing import Any

from .._primitives.backend import Backend
from .._primitives.filtering import Mode, padding
from .._primitives.images import places
from .._tracing.graph import Node, cast, where
from .._types import Array, Shape
from .card import Card
from .launches import Fold, each, reduced
from .symbols import At, Memory, coordinates, summed

__all__ = ["convolution", "correlation", "distance_gradients", "distances", "lagged_products"]


def _sums(card: Card, term: Any, shape: Shape, extents: Shape, *args: Any) -> Array:
    """For each position `at` in `shape`, sum `term(at, k, *args)` over each `k` in `extents`.

    The result has the dtype of `args[0]`. One thread computes a whole sum, unless there are fewer
    sums than terms in each.
    """
    if not card.backend.traits[args[0].dtype].is_inexact:
        return None
    size, count = math.prod(shape), math.prod(extents)
    if size >= count:
        return each(card, _one_sum, shape, term, tuple(extents), *args)[0]
    found = reduced(card, _shared_sum, size, count, term, tuple(shape), tuple(extents), *args)
    return card.xp.reshape(found[0], shape)


def _one_sum(backend: Backend, at: At, term: Any, extents: At, *args: Any) -> Node:
    return cast(summed(backend, extents, lambda *k: term(at, k, *args)), args[0].dtype)


def _shared_sum(backend: Backend, term: Any, shape: At, extents: At, *args: Any) -> Fold:
    return Fold(
        lambda lane, k: [term(coordinates(lane, shape), coordinates(k, extents), *args)],
        lambda a, b: [a[0] + b[0]],
        lambda state, *_: [cast(state[0], args[0].dtype)],
    )


def _wide(x: Node) -> Node:
    return cast(x, "float64")


def correlation(card: Card, x: Array, weights: Array) -> Array:
    return _sums(card, _weighted, places(x.shape, weights.shape), weights.shape, x, weights)


def lagged_products(card: Card, x: Array, weights: Array) -> Array:
    return correlation(card, x, weights)


def _weighted(at: At, tap: At, x: Memory, weights: Memory) -> Node:
    value = x[tuple([corner + k for corner, k in zip(at, tap, strict=True)])]
    return where(weights[tap] == 0, 0.0, _wide(value) * weights[tap])


def convolution(card: Card, x: Array, taps: Array, mode: Mode) -> Array:
    before, after = padding(len(taps), mode)
    count = before + len(x) + after - len(taps) + 1
    return _sums(card, _convolved, (count,), taps.shape, x, taps, len(taps) - 1 - before)


def _convolved(at: At, tap: At, x: Memory, taps: Memory, shift: Node) -> Node:
    k = at[0] + shift - tap[0]
    return where((k >= 0) & (k < x.shape[0]), _wide(x[k]) * taps[tap], 0.0)


def distances(card: Card, x: Array, y: Array, p: float) -> Array:
    # Only the squares of float32 are sure to stay in range in float64.
    if p != 2 or x.dtype != card.xp.float32:
        return None
    # Copy `y` transposed, so that neighbouring threads read neighbouring elements.
    columns = card.xp.reshape(card.xp.reshape(y.mT, (-1,)), y.mT.shape)
    return each(card, _distance, (*x.shape[:-1], y.shape[-2]), x, columns)[0]


def _distance(backend: Backend, at: At, x: Memory, columns: Memory) -> Node:
    *stack, i, j = at
    total = summed(
        backend, x.shape[-1:], lambda k: (_wide(x[*stack, i, k]) - columns[*stack, k, j]) ** 2
    )
    return cast(backend.xp.sqrt(total), x.dtype)


def distance_gradients(card: Card, g: Array, lengths: Array, x: Array, y: Array, p: float) -> Any:
    if p != 2:
        return None
    return (
        _sums(card, _pull, x.shape, y.shape[-2:-1], x, y, g, lengths),
        _sums(card, _pull, y.shape, x.shape[-2:-1], y, x, g.mT, lengths.mT),
    )


def _pull(at: At, other: At, x: Memory, y: Memory, g: Memory, lengths: Memory) -> Node:
    (*stack, i, k), (j,) = at, other
    length = lengths[*stack, i, j]
    return _wide((x[at] - y[*stack, j, k]) / where(length == 0, 1.0, length) * g[*stack, i, j])
