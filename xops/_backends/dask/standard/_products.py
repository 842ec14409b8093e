"""Sums of products. Each pair of chunks gives a term."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ...._shapes import extent
from ...._types import Array
from ..graphs import Operand, chunkwise, each_chunk, folded, merged
from ..host import OnNumPy, itself
from ._elementwise import astype, result_type
from ._manipulation import moveaxis

__all__ = ["matmul", "tensordot", "vecdot"]


def _contracted(f: Callable[..., Any], labels: Sequence[Hashable], *operands: Operand) -> Array:
    """Apply `f` to each pair of chunks, and add up over the axes whose labels the result lacks."""
    lengths: dict[Hashable, set[int | None]] = {}
    for x, own in operands:
        for axis, label in enumerate(own):
            if label not in labels:
                lengths.setdefault(label, set()).add(extent(x, axis))
    if any(len(found - {None}) > 1 for found in lengths.values()):
        shapes = " and ".join(str(x.shape) for x, _ in operands)
        raise ValueError(f"the axes to sum over differ in length: the shapes are {shapes}")
    dtype = result_type(*[x for x, _ in operands])
    if dtype == np.float16:
        operands = tuple((astype(x, np.float32), own) for x, own in operands)
    if any(found == {None, 1} for found in lengths.values()):  # a length of 1 must not broadcast
        operands = tuple(
            (merged(x, [own.index(label) for label in lengths]), own) for x, own in operands
        )
    sizes = dict.fromkeys(lengths, 1)
    terms = chunkwise(f, [*labels, *lengths], *operands, dtype=None, sizes=sizes)
    total = folded(partial(reduce, np.add), terms, range(len(labels), terms.ndim))
    return each_chunk(itself, total, terms.chunks[: len(labels)], dtype)


def matmul(x1: Array, x2: Array, /) -> Array:
    if not (x1.ndim and x2.ndim):
        raise ValueError(f"matmul takes no scalars, got shapes {x1.shape} and {x2.shape}")
    rows, columns = ["row"] * (x1.ndim > 1), ["column"] * (x2.ndim > 1)
    return _contracted(
        OnNumPy("matrix_product"),
        [*range(2 - max(x1.ndim, x2.ndim), 0), *rows, *columns],
        (x1, [*range(2 - x1.ndim, 0), *rows, "inner"]),
        (x2, [*range(2 - x2.ndim, 0), "inner", *columns]),
    )


def tensordot(x1: Array, x2: Array, /, *, axes: Any = 2) -> Array:
    if isinstance(axes, int):
        axes = range(-axes, 0), range(axes)
    paired = [normalize_axis_tuple(own, x.ndim) for own, x in zip(axes, (x1, x2), strict=True)]
    first, second = [
        [own.index(axis) if axis in own else (n, axis) for axis in range(x.ndim)]
        for n, (own, x) in enumerate(zip(paired, (x1, x2), strict=True))
    ]
    labels = [label for label in first + second if isinstance(label, tuple)]
    return _contracted(OnNumPy("tensor_product", *paired), labels, (x1, first), (x2, second))


def vecdot(x1: Array, x2: Array, /, *, axis: int = -1) -> Array:
    operands = [(moveaxis(x, axis, -1), range(-x.ndim, 0)) for x in (x1, x2)]
    return _contracted(OnNumPy("xp.vecdot"), range(-max(x1.ndim, x2.ndim), -1), *operands)
