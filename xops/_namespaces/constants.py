"""The members of a namespace that are not functions."""

import math
from typing import TYPE_CHECKING

from .._types import DType

__array_api_version__ = "2025.12"
e = math.e
inf = math.inf
nan = math.nan
newaxis = None
pi = math.pi

__all__ = ["__array_api_version__", "e", "inf", "nan", "newaxis", "pi"]

# Each namespace holds its own backend's dtypes.
if TYPE_CHECKING:
    bool: DType
    int8: DType
    int16: DType
    int32: DType
    int64: DType
    uint8: DType
    uint16: DType
    uint32: DType
    uint64: DType
    bfloat16: DType
    float16: DType
    float32: DType
    float64: DType
    complex64: DType
    complex128: DType

    __all__ += ["bfloat16", "bool", "complex64", "complex128", "float16", "float32", "float64"]
    __all__ += ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
