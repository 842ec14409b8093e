"""The standard on MLX: its own functions, with the faulty and the missing ones supplied.

The special handling of empty arrays, and of complex numbers in `astype` and `finfo`, is a
precaution: no fault in those was found in MLX 0.32.5 on the CPU.
"""

# ruff: noqa: F401, F403
from mlx.core import (
    bfloat16,
    broadcast_arrays,
    broadcast_shapes,
    broadcast_to,
    complex64,
    expand_dims,
    flip,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    matrix_transpose,
    permute_dims,
    squeeze,
    stack,
    tile,
    uint8,
    uint16,
    uint32,
    uint64,
    unstack,
)
from mlx.core import bool_ as bool

from . import fft, linalg
from ._creation import *
from ._dtypes import __array_namespace_info__, astype, can_cast, finfo, result_type
from ._elementwise import FUNCTIONS as _ELEMENTWISE
from ._movement import *
from ._products import matmul, tensordot, vecdot
from ._reductions import *

globals().update(_ELEMENTWISE)
