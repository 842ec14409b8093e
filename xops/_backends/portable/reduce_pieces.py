from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["Reduction", "reduce_pieces"]


class Reduction(NamedTuple):
    """How the results for pieces of an array make up the result for all of it."""

    axes: tuple[int, ...]
    """Pieces cut along these have their results merged. Along others, they are concatenated."""
    keepdims: bool = False
    """Whether a result keeps `axes`. Any axes that it adds come first."""
    merge: str = "add"
    """The name of a function of the standard."""
    whole: tuple[int, ...] = ()
    """Axes that must not be cut."""
    least_size: int = 0
    """A piece with fewer elements than this would not repay merging its result."""


def reduce_pieces(
    backend: Backend, reduce: Callable[..., Any], arrays: Sequence[Array | None], how: Reduction
) -> Any:
    """`reduce(*arrays)`, which is an array or a tuple of them, and which `how` describes.

    That promise lets a kernel work piece by piece, so that temporaries stay small. The other
    arrays broadcast to the shape of the first, or are None.
    """
    return reduce(*arrays)
