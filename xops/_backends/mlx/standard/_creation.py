"""New arrays. Host data goes through NumPy, since MLX narrows float64 and refuses large ints.

MLX's `arange` also drifts on floats and miscounts between large ends, its `linspace` takes no
complex ends, and its `eye`, `tril` and `triu` take only a 32-bit `k`. The faults below were seen in
MLX 0.32.
"""

from collections.abc import Callable
from typing import Any

import mlx.core as mx
import numpy as np

from ...._types import Array, Device, DType
from ._dtypes import DEFAULTS, DTYPES, astype, check_device, traits

# fmt: off
__all__ = [
    "arange", "asarray", "empty", "empty_like", "eye", "from_dlpack", "full", "full_like",
    "linspace", "meshgrid", "ones", "ones_like", "tril", "triu", "zeros", "zeros_like",
]
# fmt: on


def asarray(
    obj: Any, /, *, dtype: DType = None, device: Device = None, copy: bool | None = None
) -> Array:
    check_device(device)
    if isinstance(obj, mx.array):
        if copy is False and dtype is not None and dtype != obj.dtype:
            raise ValueError("asarray: another dtype needs a copy, but copy=False")
        return astype(obj, obj.dtype if dtype is None else dtype, copy=bool(copy))
    if copy is False:
        raise ValueError("asarray: MLX copies host data, but copy=False")
    with np.errstate(all="ignore"):
        host = np.array(obj, dtype and traits(dtype).name.replace("bfloat16", "float32"), order="C")
    if host.dtype.kind not in "biufc":
        raise TypeError(f"asarray: obj must be numeric array data, got dtype {host.dtype}")
    if dtype is None:
        is_pythons_float = host.dtype == float and not hasattr(obj, "dtype")
        dtype = DEFAULTS[float] if is_pythons_float else DTYPES.get(host.dtype.name, mx.complex64)
    return mx.array(host, dtype)


def from_dlpack(x: Any, /, *, device: Device = None, copy: bool | None = None) -> Array:
    return asarray(x if isinstance(x, mx.array) else np.from_dlpack(x), device=device, copy=copy)


def full(shape: Any, fill_value: Any, *, dtype: DType = None, device: Device = None) -> Array:
    return mx.full(shape, value := asarray(fill_value, dtype=dtype, device=device), value.dtype)


def full_like(x: Array, /, fill_value: Any, *, dtype: DType = None, device: Device = None) -> Array:
    return full(x.shape, fill_value, dtype=dtype or x.dtype, device=device)


def _filled(value: float) -> tuple[Callable[..., Array], Callable[..., Array]]:
    return (
        lambda shape, **options: full(shape, value, **options),
        lambda x, /, **options: full_like(x, value, **options),
    )


zeros, zeros_like = empty, empty_like = _filled(0.0)
ones, ones_like = _filled(1.0)


def arange(
    start: Any, /, stop: Any = None, step: Any = 1, *, dtype: DType = None, device: Device = None
) -> Array:
    start, stop = (0, start) if stop is None else (start, stop)
    if not all(isinstance(x, int) and abs(x) < 2**31 for x in (start, stop, step)):
        values = np.arange(start, stop, step)
        is_default = dtype is None and values.dtype == float
        return asarray(values, dtype=DEFAULTS[float] if is_default else dtype, device=device)
    check_device(device)
    return (start + step * mx.arange(len(range(start, stop, step)), dtype=mx.int64)).astype(
        dtype or DEFAULTS[int]
    )


def linspace(
    start: Any,
    stop: Any,
    /,
    num: int,
    *,
    dtype: DType = None,
    device: Device = None,
    **options: Any,
) -> Array:
    values = np.linspace(start, stop, num, **options)
    return asarray(
        values, dtype=dtype or DEFAULTS[type(values.dtype.type(0).item())], device=device
    )


def _offsets(rows: int, columns: int) -> Array:
    """How far each position of a matrix lies above the main diagonal."""
    return arange(columns) - arange(rows)[:, None]


def eye(
    n_rows: int,
    n_cols: int | None = None,
    /,
    *,
    k: int = 0,
    dtype: DType = None,
    device: Device = None,
) -> Array:
    is_one = _offsets(n_rows, n_rows if n_cols is None else n_cols) == k
    return astype(is_one, dtype or DEFAULTS[float], device=device)


def tril(x: Array, /, *, k: int = 0) -> Array:
    return mx.where(_offsets(*x.shape[-2:]) <= k, x, mx.zeros((), x.dtype))


def triu(x: Array, /, *, k: int = 0) -> Array:
    return mx.where(_offsets(*x.shape[-2:]) >= k, x, mx.zeros((), x.dtype))


def meshgrid(*arrays: Array, indexing: str = "xy") -> tuple[Array, ...]:
    return tuple(mx.meshgrid(*arrays, indexing=indexing))
