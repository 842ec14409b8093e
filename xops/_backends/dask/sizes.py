"""Checks of sizes that are unknown until they are computed.

The faults below were seen in Dask 2026.11.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..._shapes import element_count
from ..._types import Array
from .graphs import (
    MISALIGNED,
    Operand,
    aligned,
    chunkwise,
    each_chunk,
    folded,
    from_tasks,
    key,
    new_name,
)
from .host import itself

Error = Callable[[], Exception]


def lined_up(operands: Sequence[tuple[Array, Sequence[int]]], error: Error | None) -> list[Array]:
    """Dask's operators pair chunks of unknown size blindly, and let a length of 1 broadcast."""
    if all(element_count(x) is not None for x, _ in operands):
        return [x for x, _ in operands]
    layout, arrays = aligned([_labelled(n, x, axes) for n, (x, axes) in enumerate(operands)])
    # The message is made now, since the arrays that it describes must stay out of the graph.
    problem = None if error is None else error()
    checked = [x for x, _ in arrays]
    for label in [label for label in layout if isinstance(label, int)]:
        sharing = [(n, x, own.index(label)) for n, (x, own) in enumerate(arrays) if label in own]
        if problem is None:
            sharing = [(n, x, axis) for n, x, axis in sharing if x.shape[axis] != 1]
        if len({x.name for _, x, _ in sharing}) < 2 or not any(
            math.isnan(x.shape[axis]) for _, x, axis in sharing
        ):
            continue
        lengths = [(_chunk_lengths(x, axis), [label]) for _, x, axis in sharing]
        for n, _, axis in sharing:
            if len(layout[label]) > 1:
                check = partial(_if_equal, ValueError(MISALIGNED))
            else:
                check = (
                    partial(_stretched, axis) if problem is None else partial(_if_equal, problem)
                )
            x, own = checked[n], arrays[n][1]
            checked[n] = chunkwise(check, own, (x, own), *lengths, dtype=x.dtype)
    return checked


def count_along(x: Array, axis: int) -> Array:
    return each_chunk(itself, folded(sum, _chunk_lengths(x, axis), [0]), [], np.intp)


def _labelled(n: int, x: Array, axes: Sequence[int]) -> Operand:
    shared = {axis % x.ndim: place - len(axes) for place, axis in enumerate(axes)}
    return x, [shared.get(axis, (n, axis)) for axis in range(x.ndim)]


def _chunk_lengths(x: Array, axis: int) -> Array:
    """A number for each chunk along an axis."""

    def task_at(index: tuple[int, ...]) -> Any:
        return partial(np.size, axis=axis), key(x, (0,) * x.ndim, axis, index[0])

    return from_tasks(new_name("length"), task_at, [x.chunks[axis]], None, [x])


def _if_equal(problem: Exception, chunk: Any, *lengths: int) -> Any:
    if len(set(lengths)) > 1:
        raise problem
    return chunk


def _stretched(axis: int, chunk: Any, *lengths: int) -> Any:
    (length,) = np.broadcast_shapes(*lengths)
    return np.broadcast_to(chunk, (*chunk.shape[:axis], length, *chunk.shape[axis + 1 :]))
