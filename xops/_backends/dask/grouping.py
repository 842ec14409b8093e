"""Distinct values: each chunk is grouped by itself, and the groups are merged."""

from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import _primitives as prims
from ..._primitives.groups import Groups, Request
from ..._types import Array, DType
from ..registry import NUMPY
from . import kernels, standard
from .graphs import chunkwise, each_chunk, folded
from .host import OnNumPy, in_one_task, known_shape, unpacked
from .passes import Rereader


class Part(NamedTuple):
    """The groups within some neighbouring chunks."""

    groups: Groups
    length: int


def grouping(x: Array, request: Request) -> Groups:
    each = request._replace(size=None, fill=None)
    if request.inverse and (x.ndim > 1 or x.dtype.kind == "c" or x.npartitions == 1):
        return _as_arrays(in_one_task(OnNumPy("grouping", each), [x]), x, request)
    each = each._replace(inverse=False)
    parts = chunkwise(partial(_group, each), [0], (x, range(x.ndim)), dtype=None, sizes={0: 1})
    found = each_chunk(attrgetter("groups"), folded(partial(_merge, each), parts, [0]), [], None)
    groups = _as_arrays(found, x, request._replace(inverse=False))
    if not request.inverse:
        return groups
    values = unpacked(found, attrgetter("values"), (None,), x.dtype)
    return groups._replace(inverse=_inverse(x, values, request))


def runs(x: Array, request: Request) -> Groups:
    each = request._replace(size=None, fill=None)
    return _as_arrays(in_one_task(OnNumPy("runs", each), [x]), x, request)


def _as_arrays(found: Array, x: Array, request: Request) -> Groups:
    """The parts of the `Groups` object that a task has found, with the size that was asked for."""

    def per_group(name: str, dtype: DType, *others: int | None, fill: Array = None) -> Array:
        part = unpacked(found, attrgetter(name), (None, *others), dtype)
        if request.size is None:
            return part
        return kernels.resized(part, request.size, fill, repeat_first=name != "counts")

    length, *others = known_shape(x)
    return Groups(
        per_group("values", x.dtype, *others, fill=request.fill),
        per_group("first", np.intp) if request.first else None,
        unpacked(found, attrgetter("inverse"), (length,), np.intp) if request.inverse else None,
        per_group("counts", np.intp) if request.counts else None,
    )


def _inverse(x: Array, values: Array, request: Request) -> Array:
    x = Rereader(x).after(values)
    found = kernels.searchsorted(values, x)
    if x.dtype.kind != "f" or request.equal_nan:
        return found
    missing = x != x  # each NaN is a group of its own, and the search finds the first
    return found + missing * (standard.cumulative_sum(missing, axis=0) - 1)


def _group(request: Request, chunk: NDArray[Any]) -> Part:
    return Part(prims.grouping(NUMPY, chunk, request), len(chunk))


def _merge(request: Request, parts: list[Part]) -> Part:
    values = np.concatenate([part.groups.values for part in parts])
    groups = prims.grouping(NUMPY, values, request._replace(inverse=request.counts, counts=False))
    first = counts = None
    if request.first:
        starts = np.cumsum([0, *(part.length for part in parts[:-1])])
        firsts = [part.groups.first + start for part, start in zip(parts, starts, strict=True)]
        first = np.concatenate(firsts)[groups.first]
    if request.counts:
        counts = np.zeros(len(groups.values), np.intp)
        np.add.at(counts, groups.inverse, np.concatenate([part.groups.counts for part in parts]))
    return Part(Groups(groups.values, first, None, counts), sum(part.length for part in parts))
