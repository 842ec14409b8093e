"""A launch's arguments: as 64-bit words for the card, and as symbols for a formula.

Arrays, ints and floats become words, so that one kernel serves all their values and sizes. Anything
else is fixed in the kernel.
"""

import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .._primitives.backend import Backend
from .._primitives.loops import while_loop
from .._tracing.graph import Node, cast, constant
from .._tracing.tracer import TRACER
from .card import Card

At = tuple[Node, ...]
"""An element's coordinates."""


class Memory:
    """An array, as a formula sees it."""

    def __init__(self, dtype: str, ndim: int, word: Callable[[], Node]) -> None:
        self.dtype, self.ndim, self._address = dtype, ndim, word()
        self.shape, self._strides = [tuple([word() for _ in range(ndim)]) for _ in range(2)]

    def __getitem__(self, at: Any) -> Node:
        """Coordinates are clipped, so no read leaves the array, and an axis of 1 broadcasts."""
        address, at = self._address, at if isinstance(at, tuple) else (at,)
        for k, length, stride in zip(at[::-1], self.shape[::-1], self._strides[::-1], strict=False):
            address = address + TRACER.xp.clip(cast(k, "int64"), 0, length - 1) * stride
        return Node("load", self.dtype, address)


class _ArrayOutline(NamedTuple):
    dtype: str
    ndim: int


class Arguments:
    def __init__(self, card: Card, values: tuple[Any, ...]) -> None:
        self._card = card
        self.words: list[int] = []
        self.arrays: list[Any] = []
        self.outline = self._add(values)
        """The types, ranks and constants: all that the kernel's source depends on."""

    def _add(self, x: Any) -> Any:
        if type(x) is tuple:
            return tuple([self._add(item) for item in x])
        if type(x) in (int, float):
            self.words.append(x if type(x) is int else struct.unpack("q", struct.pack("d", x))[0])
            return type(x)
        if not self._card.is_array(x):
            return x
        address, strides = self._card.layout(x)
        self.words += [address, *x.shape, *strides]
        self.arrays.append(x)
        return _ArrayOutline(self._card.dtype_name(x), x.ndim)


def symbols(outline: Any, words: list[Node]) -> Any:
    """Turn an outline into a formula's symbolic arguments, appending their inputs to `words`."""

    def word() -> Node:
        words.append(Node("input", "int64"))
        return words[-1]

    if type(outline) is tuple:
        return tuple([symbols(item, words) for item in outline])
    if isinstance(outline, _ArrayOutline):
        return Memory(*outline, word)
    if outline is float:
        return Node("from_bits", "float64", word())
    return word() if outline is int else outline


def coordinates(position: Node, shape: Sequence[Node]) -> At:
    found = []
    for length in shape[:0:-1]:
        found.append(position % length)
        position = position // length
    return (position, *found[::-1]) if shape else ()


def flat_position(at: At, shape: Sequence[Node]) -> Node:
    position = at[0]
    for k, length in zip(at[1:], shape[1:], strict=True):
        position = position * length + k
    return position


def repeated(
    backend: Backend, count: Node, step: Callable[[Node, Node], Node], start: Node
) -> Node:
    """`value = step(k, value)` for each k below the count, in order."""
    state = [constant(0, "int64"), start]
    final = while_loop(backend, lambda s: s[0] < count, lambda s: [s[0] + 1, step(*s)], state, None)
    return final[1]  # type: ignore[no-any-return]


def summed(backend: Backend, extents: Sequence[Node], term: Callable[..., Node], *at: Node) -> Node:
    """The sum of `term(*at)` over a box, in double precision."""
    if len(at) == len(extents):
        return cast(term(*at), "float64")

    def step(k: Node, total: Node) -> Node:
        return total + summed(backend, extents, term, *at, k)

    return repeated(backend, extents[len(at)], step, constant(0, "float64"))
