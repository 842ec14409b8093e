"""Results written into one new tensor, where the ops' bodies would copy several times."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor

from ...._types import Array, Device, DType, Shape
from ...numpy.shortcuts import assembly as on_numpy
from ..crossing import as_numpy, as_tensor
from ..modes import is_lazy, without_grad_wrappers
from ..unsigned import WIDE_UNSIGNED, as_signed, from_signed

__all__ = ["apply_where", "assemble", "identity", "insert", "one_hot", "pad", "powers", "tri"]


def _are_unwatched(*tensors: Tensor) -> bool:
    """Whether nothing is tracing or recording that would object to writes in place."""
    return not any(
        is_lazy(x) or x.requires_grad or without_grad_wrappers(x) is not x for x in tensors
    )


def pad(x: Array, widths: on_numpy.Widths, borders: on_numpy.Borders, *values: Array) -> Array:
    if not _are_unwatched(x, *values):
        return None
    return on_numpy.fill_padded(x.new_empty(on_numpy.padded_shape(x, widths)), x, widths, borders)


def assemble(shape: Shape, corners: Sequence[Shape], parts: Sequence[Array]) -> Array:
    if not _are_unwatched(*parts):
        return None
    allocate = parts[0].new_empty if on_numpy.covers(shape, parts) else parts[0].new_zeros
    return on_numpy.fill_parts(allocate(shape), corners, parts)


def insert(x: Array, indices: Array, values: Array, axis: int) -> Array:
    views = as_numpy(x, indices, values, speedup=4) if x.ndim == 1 else None
    return None if views is None else as_tensor(on_numpy.insert(views[0], views[1], views[2], axis))


def identity(n: int, dtype: DType, device: Device) -> Array:
    return None if dtype in WIDE_UNSIGNED else torch.eye(n, dtype=dtype, device=device)


def tri(rows: int, columns: int, k: int, dtype: DType, device: Device) -> Array:
    if dtype in WIDE_UNSIGNED:
        return None
    return torch.ones((rows, columns), dtype=dtype, device=device).tril_(k)


def one_hot(indices: Array, count: int, axis: int, dtype: DType) -> Array:
    if dtype in WIDE_UNSIGNED or is_lazy(indices):  # traced indices may be out of range
        return None
    shape = (*indices.shape[:axis], count, *indices.shape[axis + 1 :])
    return indices.new_zeros(shape, dtype=dtype).scatter_(axis, indices, 1)


def powers(x: Array, count: int, increasing: bool) -> Array:
    views = as_numpy(x, speedup=4)
    if views is None:
        return None
    out = x.new_empty((len(x), count))
    with np.errstate(all="ignore"):
        on_numpy.fill_powers(np.from_dlpack(out), views[0], increasing)
    return out


def apply_where(cond: Array, evaluate: Callable[..., list[Array]]) -> Array:
    if is_lazy(cond) or not cond.is_cpu:  # finding the indices would wait for a GPU
        return None
    flat = cond.reshape(-1)
    chosen = flat.nonzero()[:, 0]
    others = cache(lambda: (~flat).nonzero()[:, 0])

    def select(x: Tensor, indices: Tensor) -> Tensor:
        return from_signed(as_signed(x).reshape(-1)[indices], x.dtype)

    first, second = evaluate(lambda x: select(x, chosen), lambda x: select(x, others()))
    dtype, first, second = first.dtype, as_signed(first), as_signed(second)
    if second.ndim:
        second = second.new_empty(flat.shape).index_put_((others(),), second)
    out = second.expand(flat.shape).index_put((chosen,), first)
    return from_signed(out, dtype).reshape(cond.shape)
