"""Dtypes. Integers default to int64, as on every other backend, where MLX's own are int32.

The faults below were seen in MLX 0.32.
"""

from typing import Any

import mlx.core as mx

from ...._dtypes import KIND_RANK, PYTHON_TYPES, TRAITS, Traits
from ...._types import Array, Device, DType

DTYPES = {name: getattr(mx, name.replace("bool", "bool_"), None) for name in TRAITS}
DTYPES = {name: dtype for name, dtype in DTYPES.items() if dtype is not None}
DEFAULTS = {bool: mx.bool_, int: mx.int64, float: mx.float32, complex: mx.complex64}

_TRAITS = {dtype: TRAITS[name] for name, dtype in DTYPES.items()}


def traits(x: Array | DType) -> Traits:
    return _TRAITS[getattr(x, "dtype", x)]


def _has_float64() -> bool:
    return bool(mx.default_device() == mx.cpu)


def widest(x: Array) -> Array:
    """Real floats in the widest dtype, and any other array as it is."""
    return x.astype(mx.float64 if _has_float64() else mx.float32) if traits(x).kind == "f" else x


def check_device(device: Device) -> None:
    if device is not None and device not in ("cpu", mx.default_device()):
        raise ValueError(f"MLX computes on its default device, not on {device!r}; use mx.stream")


class __array_namespace_info__:
    def capabilities(self) -> dict[str, Any]:
        return {"boolean indexing": False, "data-dependent shapes": True, "max dimensions": None}

    def default_device(self) -> Device:
        return mx.default_device()

    def devices(self) -> tuple[Device, ...]:
        return (mx.default_device(),)

    def default_dtypes(self, *, device: Device = None) -> dict[str, DType]:
        kinds = {"real floating": float, "complex floating": complex}
        kinds |= {"integral": int, "indexing": int}
        return {kind: DEFAULTS[scalar] for kind, scalar in kinds.items()}

    def dtypes(self, *, device: Device = None, kind: Any = None) -> dict[str, DType]:
        lacking = {"bfloat16", "float16", *(() if _has_float64() else ["float64"])}
        return {
            name: dtype
            for name, dtype in DTYPES.items()
            if name not in lacking and (kind is None or mx.isdtype(dtype, kind))
        }


def astype(x: Array, dtype: DType, /, *, copy: bool = True, device: Device = None) -> Array:
    check_device(device)
    if x.dtype == dtype:
        return mx.array(x) if copy else x
    return x != 0 if dtype == mx.bool_ else x.astype(dtype)


def result_type(*operands: Any) -> DType:
    """MLX's own takes no Python scalars."""
    dtype = mx.result_type(*[x for x in operands if type(x) not in PYTHON_TYPES])
    for weak in [DEFAULTS[type(x)] for x in operands if type(x) in PYTHON_TYPES]:
        if KIND_RANK[traits(weak).kind] > KIND_RANK[traits(dtype).kind]:
            dtype = weak
    return dtype


def can_cast(from_: DType, to: DType, /) -> bool:
    return bool(mx.can_cast(from_, to))


def finfo(dtype: DType, /) -> Any:
    return mx.finfo(mx.float32 if dtype == mx.complex64 else dtype)
