"""New arrays. One that fits a chunk is made by NumPy, and a larger one by Dask."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from ...._shapes import element_count
from ...._types import Array, Device, DType
from ...registry import NUMPY
from ..graphs import check_divisible, chunk_limit, constant, each_chunk, from_tasks, new_name
from ..host import gathered
from ._elementwise import astype, check_device, elementwise

__all__ = [
    "arange",
    "asarray",
    "empty",
    "empty_like",
    "eye",
    "from_dlpack",
    "full",
    "full_like",
    "linspace",
    "ones",
    "ones_like",
    "tril",
    "triu",
    "zeros",
    "zeros_like",
]


def check_known(*lengths: Any) -> None:
    if any(length is None or length != length for length in lengths):
        raise TypeError(
            "this needs a size that depends on the values of a Dask array; give it as an argument "
            "(such as num_segments, or a number of bins), or call compute_chunk_sizes() first"
        )


def asarray(
    obj: Any, /, *, dtype: DType = None, device: Device = None, copy: bool | None = None
) -> Array:
    check_device(device)
    if isinstance(obj, da.Array):
        if copy is False and dtype is not None and dtype != obj.dtype:
            raise ValueError(f"converting from {obj.dtype} needs a copy, but copy=False")
        return astype(obj, obj.dtype if dtype is None else dtype, copy=bool(copy))
    if copy is False:
        raise ValueError("a new Dask array needs a copy, but copy=False")
    with np.errstate(over="ignore"):
        values = np.array(obj, dtype)
    return constant(values) if values.nbytes <= chunk_limit() else da.from_array(values, name=False)


def from_dlpack(x: Any, /, *, device: Device = None, copy: bool | None = None) -> Array:
    return asarray(x if isinstance(x, da.Array) else np.from_dlpack(x), device=device, copy=copy)


def full(shape: Any, fill_value: Any, *, dtype: DType = None, device: Device = None) -> Array:
    check_device(device)
    shape = shape if isinstance(shape, (tuple, list)) else (shape,)
    check_known(*shape)
    if min(shape, default=0) < 0:
        raise ValueError(f"a shape must not be negative, got {shape}")
    check_divisible(*shape)
    value = np.full((), fill_value, dtype)
    chunks = da.core.normalize_chunks("auto" if all(shape) else -1, shape, dtype=value.dtype)
    return _filled(chunks, value)


def _filled(chunks: Any, value: Any) -> Array:
    def task_at(index: tuple[int, ...]) -> Any:
        shape = [sizes[i] for sizes, i in zip(chunks, index, strict=True)]
        return (partial(np.full, shape, value),)

    return from_tasks(new_name("full"), task_at, chunks, value.dtype, [])


def full_like(x: Array, /, fill_value: Any, *, dtype: DType = None, device: Device = None) -> Array:
    check_device(device)
    value = np.full((), fill_value, x.dtype if dtype is None else dtype)
    if element_count(x) is not None:
        return _filled(x.chunks, value)
    f = partial(np.full_like, fill_value=value, dtype=value.dtype)
    return each_chunk(f, x, x.chunks, value.dtype)


def _full_of(value: float) -> Callable[..., Array]:
    return lambda shape, **options: full(shape, value, **options)


zeros = empty = _full_of(0.0)
ones = _full_of(1.0)
zeros_like = empty_like = partial(full_like, fill_value=0)
ones_like = partial(full_like, fill_value=1)


def _fits_a_chunk(count: float) -> bool:
    return 16 * count <= chunk_limit()


def arange(
    start: Any, /, stop: Any = None, step: Any = 1, *, dtype: DType = None, device: Device = None
) -> Array:
    check_device(device)
    start, stop = (0, start) if stop is None else (start, stop)
    check_known(start, stop)
    if _fits_a_chunk((stop - start) / step):
        return asarray(np.arange(start, stop, step, dtype=dtype))
    return da.arange(start, stop, step, dtype=dtype)


def linspace(start: Any, stop: Any, /, num: int, *, device: Device = None, **options: Any) -> Array:
    check_device(device)
    if _fits_a_chunk(num):
        return asarray(NUMPY.xp.linspace(start, stop, num, **options))
    check_divisible(num)
    return da.linspace(start, stop, num, **options)


def _offsets(rows: int, columns: int) -> Array:
    """How far each position of a matrix lies above the main diagonal."""
    check_divisible(rows, columns)
    row, column = [
        arange(length).rechunk(math.isqrt(chunk_limit() // 8)) for length in (rows, columns)
    ]
    return elementwise("subtract")(column, row[:, None])


def eye(
    rows: int,
    columns: int | None = None,
    /,
    *,
    k: int = 0,
    dtype: DType = None,
    device: Device = None,
) -> Array:
    check_device(device)
    offsets = _offsets(rows, rows if columns is None else columns)
    return astype(elementwise("equal")(offsets, k), np.float64 if dtype is None else dtype)


def _triangle(name: str, keeps: Callable[..., Array], x: Array, /, *, k: int = 0) -> Array:
    if element_count(x) is None:
        return gathered(f"xp.{name}", x, k=k, stacked=x.ndim - 2)
    return elementwise("where")(keeps(_offsets(*x.shape[-2:]), k), x, zeros((), dtype=x.dtype))


tril = partial(_triangle, "tril", elementwise("less_equal"))
triu = partial(_triangle, "triu", elementwise("greater_equal"))
