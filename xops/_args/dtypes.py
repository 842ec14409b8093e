"""Dtype arguments, and checks on the dtypes of arrays."""

from typing import Any

import numpy as np

from .._backends import Backend
from .._call import Call
from .._dtypes import PYTHON_TYPES, TRAITS, Traits
from .._types import Array, Device, DType
from .scalars import describe

_KIND_WORDS = {
    "b": "bool",
    "i": "signed integer",
    "u": "unsigned integer",
    "f": "real floating",
    "c": "complex",
}


def as_dtype(
    call: Call, backend: Backend, device: Device, dtype: Any, name: str = "dtype"
) -> DType:
    """The backend's dtype, from its own, a NumPy dtype, a name or a Python scalar type."""
    dtype_name = _name_of(backend, dtype)
    if dtype_name not in TRAITS:
        raise call.type_error(
            f"{name} must be a numeric dtype of {backend.name} or its name, got {describe(dtype)}"
        )
    if backend.has_dtype(dtype_name, device):
        return backend.dtypes[dtype_name]
    if type(dtype) is type and dtype in PYTHON_TYPES:
        return backend.dtype(dtype_name, device)
    raise call.type_error(f"{name} is {dtype_name}, which {backend.name} lacks on this device")


def _name_of(backend: Backend, dtype: Any) -> str:
    if isinstance(dtype, str) and dtype in TRAITS:
        return dtype
    if type(dtype) is type and dtype in PYTHON_TYPES:
        return PYTHON_TYPES[dtype]
    if type(dtype) is type(backend.dtypes["bool"]) and dtype in backend.traits:
        return backend.traits[dtype].name
    if not isinstance(dtype, (str, type, np.dtype)):  # ndonnx has a class for each dtype
        return next((name for name, x in backend.dtypes.items() if type(x) is type(dtype)), "")
    try:
        return str(np.dtype(dtype).name)
    except (TypeError, ValueError, SyntaxError):
        return ""


def check_kind(call: Call, name: str, backend: Backend, x: Array, kinds: str) -> Traits:
    """The traits of an array's dtype, which must be of one of these kinds, such as "iuf"."""
    traits = backend.traits[x.dtype]
    if traits.kind not in kinds:
        wanted = " or ".join(_KIND_WORDS[kind] for kind in kinds)
        wanted = wanted.replace("signed integer or unsigned ", "")
        raise call.type_error(f"the dtype of {name} must be {wanted}, got {traits.name}")
    return traits
