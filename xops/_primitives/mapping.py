"""Applying a function whose caller promises that a kernel may give it the input in pieces."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .._types import Array
from .backend import Backend
from .primitive import primitive

Selector = Callable[[Array], Array]


class Reduction(NamedTuple):
    """How the results for pieces of an array make up the result for all of it."""

    axes: tuple[int, ...]
    """Pieces cut along these have their results merged. Along others, they are concatenated."""
    keepdims: bool = False
    """Whether a result keeps `axes`. Any axes that it adds come first."""
    merge: str = "add"
    """The name of the standard's function that merges two results."""
    whole: tuple[int, ...] = ()
    """Axes that must not be cut."""
    least_size: int = 0
    """A piece with fewer elements than this would not repay merging its result."""


@primitive
def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array | None], how: Reduction
) -> Any:
    """`reduce(*arrays)`, which is an array or a tuple of them, and which `how` describes.

    Knowing how results merge lets a kernel work piece by piece, so that temporaries stay small. The
    other arrays broadcast to the shape of the first, or are None.
    """
    return reduce(*arrays)


@primitive
def map_elements(backend: Backend, formula: Callable[..., Array], *arrays: Array) -> Array:
    """`formula(*arrays)`, for a formula that treats each broadcast position by itself.

    That promise lets a kernel apply it piece by piece.
    """
    return formula(*arrays)


@primitive
def map_rows(backend: Backend, f: Callable[[Sequence[Array]], Array], rows: Array) -> Array:
    """`f(rows)`, which stacks one result for each row, so a kernel may pass the rows one by one."""
    return f(backend.xp.unstack(rows))


@primitive
def by_branch(
    backend: Backend, cond: Array, evaluate: Callable[[Selector, Selector], list[Array]]
) -> Array:
    """The first of two elementwise results where `cond` holds, and the second elsewhere.

    `evaluate` computes both. It gets a selector for each, which replaces the elements that belong
    to the other branch with harmless ones.
    """
    with backend.quiet():
        chosen, others = evaluate(
            partial(_with_stand_ins, backend, cond),
            partial(_with_stand_ins, backend, backend.xp.logical_not(cond)),
        )
    return backend.xp.where(cond, chosen, others)


def _with_stand_ins(backend: Backend, mask: Array, x: Array) -> Array:
    """`x` with its first selected element, which carries no gradient, in place of the others."""
    xp = backend.xp
    if 0 in x.shape:
        return x
    first = xp.argmax(xp.reshape(backend.cast(mask, xp.int8), (-1,)), axis=0, keepdims=True)
    return xp.where(mask, x, xp.take(xp.reshape(backend.detach(x), (-1,)), first)[0])
