"""Random numbers. Each chunk is a contiguous part of one stream, and needs only its offset."""

import math
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from ..._primitives.philox import Draw
from ..._types import Array, DType, Shape
from . import graphs
from .host import OnNumPy


def draws(key: Array, draw: Draw, shape: Shape, dtype: DType) -> Array:
    key, most = graphs.merged(key, [0]), graphs.chunk_limit() // np.dtype(dtype).itemsize
    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    chunks = []
    for length, stride in zip(shape, strides, strict=True):
        step = max(most // stride, 1) if 0 not in shape else max(length, 1)
        chunks.append(tuple(min(step, length - at) for at in range(0, length, step)) or (0,))
    edges = [list(accumulate(sizes, initial=0)) for sizes in chunks]

    def task_at(index: graphs.Index) -> Any:
        skipped = sum(own[n] * step for own, n, step in zip(edges, index, strides, strict=True))
        part = tuple(sizes[n] for sizes, n in zip(chunks, index, strict=True))
        f = OnNumPy("draws", draw._replace(start=draw.start + skipped), part, dtype)
        return partial(graphs.run, f, dtype), graphs.key(key, (0,))

    return graphs.from_tasks(graphs.new_name("draws"), task_at, chunks, dtype, [key])
