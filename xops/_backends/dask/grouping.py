"""Distinct values: each chunk is grouped by itself, and the groups are merged."""

from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._shapes import extent
from ..._types import Array
from ..numpy import BACKEND as NUMPY
from ..portable.grouping import Groups, Request
from . import primitives, standard
from .graphs import chunkwise, each_chunk, folded
from .host import in_one_task, itself, unpacked
from .passes import Rereader


class Run(NamedTuple):
    """The groups within some neighbouring chunks."""

    groups: Groups
    length: int


def grouping(x: Array, request: Request) -> Groups:
    can_search = x.ndim == 1 and x.dtype.kind != "c"
    at_once = request.inverse and not (can_search and x.npartitions > 1)
    each = request._replace(inverse=at_once, size=None, fill=None)
    if at_once:
        runs = in_one_task(partial(_group, each), [x])
    else:
        runs = chunkwise(partial(_group, each), [0], (x, range(x.ndim)), dtype=None, sizes={0: 1})
        runs = folded(partial(_merge, each), runs, [0])
        runs = each_chunk(itself, runs, [], None)

    def part(name: str, *shape: int | None) -> Array:
        dtype = x.dtype if name == "values" else np.intp
        return unpacked(runs, attrgetter(f"groups.{name}"), shape, dtype)

    values = part("values", None, *[extent(x, axis) for axis in range(1, x.ndim)])
    first = part("first", None) if request.first else None
    counts = part("counts", None) if request.counts else None
    inverse = None
    if request.inverse:
        inverse = part("inverse", extent(x, 0)) if at_once else _inverse(x, values, request)
    if request.size is not None:
        values = primitives.resized(values, request.size, request.fill, repeat_first=True)
        if first is not None:
            first = primitives.resized(first, request.size, None, repeat_first=True)
        if counts is not None:
            counts = primitives.resized(counts, request.size, None)
    return Groups(values, first, inverse, counts)


def _inverse(x: Array, values: Array, request: Request) -> Array:
    x = Rereader(x).after(values)
    found = primitives.searchsorted(values, x)
    if x.dtype.kind != "f" or request.equal_nan:
        return found
    missing = standard.isnan(x)
    return standard.where(missing, found + standard.cumulative_sum(missing, axis=0) - 1, found)


def _group(request: Request, chunk: NDArray[Any]) -> Run:
    return Run(NUMPY.grouping(chunk, request), len(chunk))


def _merge(request: Request, runs: list[Run]) -> Run:
    values = np.concatenate([run.groups.values for run in runs])
    groups = NUMPY.grouping(values, request._replace(inverse=request.counts, counts=False))
    first = counts = None
    if request.first:
        starts = np.cumsum([0, *(run.length for run in runs[:-1])])
        firsts = [run.groups.first + start for run, start in zip(runs, starts, strict=True)]
        first = np.concatenate(firsts)[groups.first]
    if request.counts:
        counts = np.zeros(len(groups.values), np.intp)
        np.add.at(counts, groups.inverse, np.concatenate([run.groups.counts for run in runs]))
    return Run(Groups(groups.values, first, None, counts), sum(run.length for run in runs))
