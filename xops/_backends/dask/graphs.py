"""Graphs of NumPy calls on chunks, with a few tasks for each chunk.

Dask's own builders need known chunk sizes in places and fail on empty chunks (seen in Dask
2026.11), so the backend builds on these instead. An array made with no dtype holds any Python
object in each chunk.
"""

import math
import uuid
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from operator import call, getitem
from typing import Any, TypeAlias

import dask
import dask.array as da
import numpy as np
from dask.blockwise import BlockwiseDepDict, blockwise
from dask.highlevelgraph import HighLevelGraph
from dask.utils import funcname, parse_bytes
from numpy.typing import NDArray

from ..._primitives.ceilings import GRAPH_STEPS, HELD_ELEMENTS
from ..._primitives.tuning import limits
from ..._shapes import along, element_count, extent
from ..._types import Array, DType

Sizes: TypeAlias = tuple[Any, ...]
"""The length of each chunk along one axis."""
Index: TypeAlias = tuple[int, ...]
Operand: TypeAlias = tuple[Array, Sequence[Hashable]]
"""An array and a label for each axis. Axes with the same label are paired, as in `einsum`."""

# Dask compares tuples of chunk sizes, in which a NaN matches only the identical object.
UNKNOWN = np.nan
MISALIGNED = (
    "the chunks of two arrays, whose sizes were unknown, do not line up; "
    "call compute_chunk_sizes() on both"
)


def chunk_limit() -> int:
    """The number of bytes that one chunk should not exceed."""
    return int(parse_bytes(dask.config.get("array.chunk-size")))


def largest_chunk(chunks: Sequence[Sizes]) -> tuple[int, ...]:
    """The shape of the largest chunk, with 1 for an unknown length."""
    return tuple(1 if math.isnan(sizes[0]) else max(sizes) for sizes in chunks)


def check_layout(chunks: Sequence[Sizes]) -> None:
    """Refuse chunks that no machine could hold, or so many that no scheduler would finish."""
    if math.prod(shape := largest_chunk(chunks)) > HELD_ELEMENTS:
        raise MemoryError(f"the result needs a chunk of shape {shape}, which is too large to hold")
    if (count := math.prod(map(len, chunks))) > GRAPH_STEPS:
        raise MemoryError(f"the result needs {count} chunks, over the limit of {GRAPH_STEPS}")


def check_divisible(*shape: int) -> None:
    """Refuse a shape that needs too many chunks, before Dask spends forever listing them."""
    if math.prod(max(length, 1) for length in shape) > GRAPH_STEPS * chunk_limit():
        raise MemoryError(f"an array of shape {shape} needs over {GRAPH_STEPS} chunks")


def new_name(label: str) -> str:
    return f"{label.strip('_<>')}-{uuid.uuid4().hex}"


def from_tasks(
    name: str,
    task_at: Callable[[Index], Any],
    chunks: Sequence[Sizes],
    dtype: DType,
    sources: Iterable[Array],
) -> Array:
    """The array in which `task_at` makes each chunk, from chunks of the sources."""
    check_layout(chunks)
    layer = {(name, *index): task_at(index) for index in _indices(map(len, chunks))}
    return _from_layer(name, layer, chunks, dtype, sources)


def from_recipes(
    recipes: Mapping[Index, Callable[[], Any]], chunks: Sequence[Sizes], dtype: DType
) -> Array:
    """The array in which a function of no arguments makes each chunk, in a layer that fuses."""
    name, labels = new_name("recipe"), tuple(range(len(chunks)))
    by_index = BlockwiseDepDict(recipes, numblocks=tuple(map(len, chunks)))
    layer = blockwise(call, name, labels, by_index, labels, numblocks={})
    return _from_layer(name, layer, chunks, dtype, [])


def _fusable(
    name: str,
    task: Callable[..., Any],
    labels: Sequence[Hashable],
    operands: Sequence[Operand],
    chunks: Sequence[Sizes],
    dtype: DType,
) -> Array:
    """One task for each chunk of the operands, which have only the result's labels.

    Dask fuses such layers, so that a chunk need not wait in memory or move between the steps.
    """
    check_layout(chunks)
    pairs = [part for x, own in operands for part in (x.name, tuple(map(labels.index, own)))]
    numblocks = {x.name: x.numblocks for x, _ in operands}
    layer = blockwise(task, name, tuple(range(len(labels))), *pairs, numblocks=numblocks)
    return _from_layer(name, layer, chunks, dtype, [x for x, _ in operands])


def _from_layer(
    name: str, layer: Any, chunks: Sequence[Sizes], dtype: DType, sources: Iterable[Array]
) -> Array:
    graph = HighLevelGraph.from_collections(name, layer, dependencies=list(sources))
    meta = np.empty((0,) * len(chunks), object if dtype is None else dtype)
    return da.Array(graph, name, tuple(chunks), meta=meta)


def constant(values: NDArray[Any]) -> Array:
    """An array of one chunk, which the graph itself holds."""
    chunks = [(length,) for length in values.shape]
    return from_tasks(new_name("constant"), lambda _: values, chunks, values.dtype, [])


def constant_values(x: Array) -> NDArray[Any] | None:
    """The values of an array that `constant` made, which need no computing."""
    held = x.dask.get(key(x, (0,) * x.ndim)) if x.name.startswith("constant-") else None
    return held if isinstance(held, np.ndarray) and held.shape == x.shape else None


def key(x: Array, index: Index, axis: int | None = None, position: int = 0) -> tuple[Any, ...]:
    """The key of the chunk at `index`, or of the one in line with it at `position` on `axis`."""
    return (x.name, *(position if each == axis else i for each, i in enumerate(index)))


def with_sizes(x: Array, axis: int, sizes: Iterable[Any]) -> list[Sizes]:
    return [*x.chunks[:axis], tuple(sizes), *x.chunks[axis + 1 :]]


def run(f: Callable[..., Any], dtype: DType, *chunks: Any) -> Any:
    """Run a task with NumPy's floating-point warnings off.

    Ops overflow on purpose inside `backend.quiet()`, but that context has ended by the time a task
    runs.
    """
    with np.errstate(all="ignore"):
        result = f(*[np.asarray(x) if isinstance(x, np.generic) else x for x in chunks])
        return result if dtype is None else np.asarray(result, dtype)


def each_chunk(f: Callable[..., Any], x: Array, chunks: Sequence[Sizes], dtype: DType) -> Array:
    """`f` of each chunk in turn, laid out as `chunks`, which may add or drop axes of one chunk."""
    name, task, axes = new_name(funcname(f)), partial(run, f, dtype), range(x.ndim)
    if tuple(map(len, chunks)) == x.numblocks and x.npartitions > 1:
        return _fusable(name, task, axes, [(x, axes)], chunks, dtype)
    sources = dict(zip(_indices(map(len, chunks)), _indices(x.numblocks), strict=True))
    return from_tasks(name, lambda index: (task, key(x, sources[index])), chunks, dtype, [x])


def chunkwise(
    f: Callable[..., Any],
    labels: Sequence[Hashable],
    *operands: Operand,
    dtype: DType,
    sizes: Mapping[Any, Any] | None = None,
) -> Array:
    """`f` of the chunks that belong together, giving an array whose axes have these labels.

    `f` gets all of an axis whose label the result lacks. `sizes` has the length of the result's
    chunks for each label that is new, or along which `f` changes it.
    """
    sizes = sizes or {}
    whole = {label for _, own in operands for label in own if label not in labels}
    layout, arrays = aligned(operands, whole)
    chunks = [
        (sizes[label],) * len(layout.get(label, (1,))) if label in sizes else layout[label]
        for label in labels
    ]
    unverified = [
        [(n, own.index(label)) for n, (x, own) in enumerate(arrays) if _is_cut(x, own, label)]
        for label, lengths in layout.items()
        if math.isnan(sum(lengths))
    ]
    task = partial(run, partial(_if_lined_up, f, unverified) if unverified else f, dtype)
    name = new_name(funcname(f))
    is_plain = set(labels) == layout.keys() and all(len({*own}) == len(own) for _, own in arrays)
    # A single chunk is not fused, or it would be recomputed wherever it is broadcast.
    if is_plain and any(len(lengths) > 1 for lengths in chunks):
        return _fusable(name, task, labels, arrays, chunks, dtype)

    def task_at(index: Index) -> Any:
        at = dict(zip(labels, index, strict=True))
        return task, *[
            (
                x.name,
                *[at[label] if n > 1 else 0 for label, n in zip(own, x.numblocks, strict=True)],
            )
            for x, own in arrays
        ]

    return from_tasks(name, task_at, chunks, dtype, [x for x, _ in arrays])


def _is_cut(x: Array, labels: Sequence[Hashable], label: Hashable) -> bool:
    return x.dtype != object and label in labels and x.numblocks[labels.index(label)] > 1


def _if_lined_up(f: Callable[..., Any], groups: list[list[tuple[int, int]]], *chunks: Any) -> Any:
    for group in groups:
        if len(group) > 1 and len({chunks[n].shape[axis] for n, axis in group}) > 1:
            raise ValueError(MISALIGNED)
    return f(*chunks)


def aligned(
    operands: Sequence[Operand], whole: Iterable[Hashable] = ()
) -> tuple[dict[Hashable, Sizes], list[Operand]]:
    """The chunk sizes for each label, and the operands cut to them. A length of 1 broadcasts."""
    whole = set(whole)
    for label, cuts in _cuts_by_label(operands).items():
        unknown = [math.isnan(sum(sizes)) for sizes in cuts]
        if not sum(cuts[0]) or (any(unknown) and (not all(unknown) or len({*map(len, cuts)}) > 1)):
            whole.add(label)
    operands = [
        (merged(x, [a for a, label in enumerate(own) if label in whole or x.shape[a] == 1]), own)
        for x, own in operands
    ]
    layout: dict[Hashable, Sizes] = {label: (1,) for _, own in operands for label in own}
    layout |= {label: _common(cuts) for label, cuts in _cuts_by_label(operands).items()}
    result = []
    for x, own in operands:
        for axis, label in enumerate(own):
            if extent(x, axis) not in (None, 1):
                x = split(x, axis, layout[label])
        result.append((x, own))
    return layout, result


def _cuts_by_label(operands: Sequence[Operand]) -> dict[Hashable, list[Sizes]]:
    cuts: dict[Hashable, list[Sizes]] = {}
    for x, labels in operands:
        for label, sizes in zip(labels, x.chunks, strict=True):
            if sum(sizes) != 1:
                cuts.setdefault(label, []).append(sizes)
    return cuts


def _common(cuts: list[Sizes]) -> Sizes:
    known = {sizes for sizes in cuts if not math.isnan(sum(sizes))}
    if len(known) < 2:
        return known.pop() if known else (UNKNOWN,) * len(cuts[0])
    if len(lengths := {sum(sizes) for sizes in known}) > 1:
        raise ValueError(f"axes of lengths {sorted(lengths)} do not broadcast together")
    edges = sorted({0, *(edge for sizes in known for edge in accumulate(sizes))})
    return tuple(stop - start for start, stop in pairwise(edges))


def split(x: Array, axis: int, sizes: Sizes) -> Array:
    """`x` with chunks of these sizes along an axis, each of which lies within an existing one."""
    if x.chunks[axis] == sizes:
        return x
    edges = [0, *accumulate(x.chunks[axis])]
    starts = [0, *accumulate(sizes)]
    owners = (np.searchsorted(edges[:-1], starts, "right") - 1).tolist()

    def task_at(index: Index) -> Any:
        position = index[axis]
        start = starts[position] - edges[owners[position]]
        piece = along(axis, slice(start, start + sizes[position]))
        return getitem, key(x, index, axis, owners[position]), piece

    return from_tasks(new_name("split"), task_at, with_sizes(x, axis, sizes), x.dtype, [x])


def without_empty_chunks(x: Array) -> Array:
    for axis, sizes in enumerate(x.chunks):
        if 0 in sizes and extent(x, axis) is not None:
            x = split(x, axis, tuple(size for size in sizes if size) or (0,))
    return x


def merged(x: Array, axes: Iterable[int]) -> Array:
    """`x` with one chunk along each of these axes, and more along the others if that is too big."""
    axes = list(axes)
    if all(x.numblocks[axis] == 1 for axis in axes):
        return x
    if element_count(x):
        lengths = [x.shape[axis] if axis in axes else x.chunksize[axis] for axis in range(x.ndim)]
        if math.prod(lengths) * x.itemsize > chunk_limit():
            return x.rechunk({axis: -1 if axis in axes else "auto" for axis in range(x.ndim)})
    for axis in axes:
        count, length = x.numblocks[axis], extent(x, axis)
        if count > 1:
            join = partial(np.concatenate, axis=axis)
            x = _in_groups(join, x, axis, count, UNKNOWN if length is None else length, x.dtype)
    return x


def folded(merge: Callable[[list[Any]], Any], parts: Array, axes: Iterable[int]) -> Array:
    """Merge the objects in neighbouring chunks, in order, until one is left along these axes."""
    for axis in axes:
        while parts.numblocks[axis] > 1:
            parts = _in_groups(merge, parts, axis, limits.fan_in, 1, None)
    return parts


def _in_groups(
    f: Callable[[list[Any]], Any], x: Array, axis: int, count: int, size: Any, dtype: DType
) -> Array:
    task, positions = partial(run, f, dtype), range(x.numblocks[axis])
    groups = [positions[start : start + count] for start in positions[::count]]
    return from_tasks(
        new_name(funcname(f)),
        lambda index: (task, [key(x, index, axis, position) for position in groups[index[axis]]]),
        with_sizes(x, axis, [size] * len(groups)),
        dtype,
        [x],
    )


def carried(
    f: Callable[[Any, Any], Any],
    carry: Callable[[Any, Any], Any],
    x: Array,
    axis: int,
    chunks: Sequence[Sizes],
    dtype: DType,
) -> Array:
    """Apply `f(before, chunk)` to each chunk in turn along an axis.

    `before` is None for the first chunk, and then `carry(before, chunk)` of the previous one.
    """

    def tasks(step: Callable[[Any, Any], Any], dtype: DType) -> Callable[[Index], Any]:
        def task_at(index: Index) -> Any:
            here = key(x, index[: x.ndim])
            before = (name, *key(x, index[: x.ndim], axis, index[axis] - 1)[1:])
            return partial(run, step, dtype), before if index[axis] else None, here

        return task_at

    name = new_name(funcname(carry))
    carries = from_tasks(name, tasks(carry, None), x.chunks, None, [x])
    return from_tasks(new_name(funcname(f)), tasks(f, dtype), chunks, dtype, [x, carries])


def _indices(counts: Iterable[int]) -> Iterable[Index]:
    return product(*map(range, counts))
