"""Windows, recurrences and filters: chunk by chunk, with overlaps or carried state."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from ... import _primitives as prims
from ..._primitives.images import places
from ..._primitives.rolling import Bracket
from ..._types import Array, DType, Shape
from ..registry import NUMPY
from . import standard
from .graphs import (
    Index,
    aligned,
    carried,
    each_chunk,
    from_tasks,
    key,
    merged,
    new_name,
    run,
    without_empty_chunks,
)
from .host import OnNumPy, itself
from .kernels import Values, extended, tail
from .standard._elementwise import elementwise


def _with_halos(x: Array, axis: int, depth: int) -> Array:
    """Prefix each chunk with up to `depth` earlier elements. Its declared size omits them."""
    if depth == 0 or x.numblocks[axis] == 1:
        return x
    step, carry = partial(extended, itself, axis), partial(tail, depth, axis)
    return carried(step, carry, x, axis, x.chunks, x.dtype)


def _each_with(
    f: Callable[..., Any],
    parts: Sequence[Array],
    wholes: Sequence[Array],
    chunks: Any,
    dtype: DType = None,
) -> Array:
    """Apply `f` to matching chunks of `parts`, followed by each of `wholes` in one piece."""
    dtype = parts[0].dtype if dtype is None else dtype
    wholes, task = [merged(x, range(x.ndim)) for x in wholes], partial(run, f, dtype)

    def task_at(index: Index) -> Any:
        return task, *[key(x, index) for x in parts], *[key(x, (0,) * x.ndim) for x in wholes]

    return from_tasks(new_name("filter"), task_at, chunks, dtype, [*parts, *wholes])


def _trailing(f: Callable[..., Values], x: Array, depth: int, *wholes: Array) -> Array:
    halos, dtype = (
        _with_halos(x, x.ndim - 1, depth),
        x.dtype if x.dtype.kind in "fc" else np.float64,
    )
    return _each_with(partial(_own_part, f), [halos, x], wholes, x.chunks, dtype)


def _own_part(f: Callable[..., Values], halo: Values, chunk: Values, *wholes: Values) -> Values:
    return f(halo, *wholes)[..., -chunk.shape[-1] :] if chunk.size else chunk


def rolling_reduce(x: Array, window: int, reduce: str, min_count: int, ddof: int) -> Array:
    return _trailing(OnNumPy("rolling_reduce", window, reduce, min_count, ddof), x, window - 1)


def rolling_quantile(x: Array, window: int, min_count: int, bracket: Bracket) -> Array:
    return _trailing(partial(_quantiles, window, min_count), x, window - 1, *bracket)


def _quantiles(window: int, min_count: int, x: Values, *tables: Values) -> Any:
    return prims.rolling_quantile(NUMPY, x, window, min_count, Bracket(*tables))


def fill_forward(x: Array, limit: int | None) -> Array:
    if limit is not None:
        return _trailing(OnNumPy("fill_forward", limit), x, limit)
    return carried(_filled, _latest, x, x.ndim - 1, x.chunks, x.dtype)


def _filled(before: Values | None, chunk: Values) -> Values:
    joined = extended(itself, -1, before, chunk)
    return _own_part(OnNumPy("fill_forward", None), joined, chunk)


def _latest(before: Values | None, chunk: Values) -> Values | None:
    return _filled(before, chunk)[..., -1:].copy() if chunk.shape[-1] else before


def _threaded(
    f: Callable[..., Any], wholes: Sequence[Array], series: Sequence[Array], state: Array
) -> tuple[Array, Array]:
    """Pass a state from chunk to chunk along the last axis; return the result and final state.

    `f(*wholes, *chunks, state)` gives a chunk of the result, and the state for the next.
    """
    last = series[0].ndim - 1
    labels = [*range(last), "time"]
    operands = [*[(x, labels) for x in series], (state, [*range(last), "state"])]
    *series, state = [x for x, _ in aligned(operands, ["state"])[1]]
    wholes, name, x = [merged(x, range(x.ndim)) for x in wholes], new_name("step"), series[0]

    def task_at(index: Index) -> Any:
        *batch, time = index
        before = (itemgetter(1), (name, *batch, time - 1)) if time else key(state, index, last)
        given = [key(each, (0,) * each.ndim) for each in wholes]
        return partial(run, f, None), *given, *[key(each, index) for each in series], before

    def final_at(index: Index) -> Any:
        return itemgetter(1), key(steps, index, last, x.numblocks[-1] - 1)

    steps = from_tasks(name, task_at, x.chunks, None, [*wholes, *series, state])
    final = from_tasks(new_name("state"), final_at, state.chunks, state.dtype, [steps])
    return each_chunk(itemgetter(0), steps, x.chunks, x.dtype), final


def linear_recurrence(a: Array, b: Array, initial: Array) -> Array:
    # A sum gives zeros whose chunks match those of `b` on the other axes, even where their sizes
    # are unknown.
    zeros = standard.zeros_like(standard.sum(b, axis=-1, keepdims=True))
    return _threaded(_recurred, [], [a, b], elementwise("add")(zeros, initial))[0]


def _recurred(a: Values, b: Values, initial: Values) -> tuple[Values, Values]:
    if not b.size:
        return b, initial
    y = prims.linear_recurrence(NUMPY, a, b, initial)
    return y, y[..., -1:].copy()


def lfilter(b: Array, a: Array, x: Array, state: Array) -> tuple[Array, Array]:
    return _threaded(_filtered, [b, a], [x], state)


def _filtered(b: Values, a: Values, x: Values, state: Values) -> Any:
    return prims.lfilter(NUMPY, b, a, x, state) if x.size else (x, state)


def _sliding(f: Callable[..., Values], x: Array, extents: Shape, *wholes: Array) -> Array:
    chunks = []
    for axis, (sizes, reach) in enumerate(zip(x.chunks, extents, strict=True)):
        edges = [max(edge - reach + 1, 0) for edge in accumulate(sizes, initial=0)]
        chunks.append(tuple(stop - start for start, stop in pairwise(edges)))
        x = _with_halos(x, axis, reach - 1)
    return without_empty_chunks(_each_with(partial(_if_fits, f, extents), [x], wholes, chunks))


def _if_fits(f: Callable[..., Values], extents: Shape, x: Values, *wholes: Values) -> Values:
    shape = [max(length, 0) for length in places(x.shape, extents)]
    return np.empty(shape, x.dtype) if 0 in shape else f(x, *wholes)


def correlation(x: Array, weights: Array) -> Array:
    return _sliding(OnNumPy("correlation"), x, weights.shape, weights)


def local_median(x: Array, extents: Shape, taps: tuple[int, ...]) -> Array:
    return _sliding(OnNumPy("local_median", extents, taps), x, extents)


KERNELS = (
    *(correlation, fill_forward, lfilter, linear_recurrence),
    *(local_median, rolling_quantile, rolling_reduce),
)
