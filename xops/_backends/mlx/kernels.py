"""MLX's kernels.

The faults below were seen in MLX 0.32.
"""

import mlx.core as mx

from ... import _primitives as prims
from ..._primitives.primitive import register, without_backend
from ..._primitives.transforms import Transform
from ..._types import Array
from ..registry import NUMPY
from .standard._host import by_numpy

_UPDATES = {"sum": "add", "prod": "multiply", "min": "minimum", "max": "maximum"}


def scatter(x: Array, indices: Array, values: Array, reduce: str) -> Array:
    """Only for integers, whose totals cannot drift, and which have no NaN to keep."""
    if reduce == "set" or not mx.issubdtype(x.dtype, mx.integer) or not values.size:
        return None
    if x.itemsize == 8 and mx.default_device() == mx.gpu:
        return None  # MLX 0.32 scatters no 64-bit type on a GPU
    return getattr(x.at[indices], _UPDATES[reduce])(values)


def real_transform(x: Array, how: Transform) -> Array:
    """The portable form would need complex128."""
    if x.dtype != mx.float64:
        return None
    return by_numpy(how.name, lambda x: prims.real_transform(NUMPY, x, how), x)


def only_where(test: Array, x: Array) -> Array:
    """The gradient of MLX's `where` multiplies by the condition, and so lets NaN through."""
    return mx.stack([mx.stop_gradient(x), x])[mx.stop_gradient(test.astype(mx.int32))]


register("mlx", *without_backend(only_where, real_transform, scatter))
