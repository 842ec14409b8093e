"""MLX's kernels."""

import mlx.core as mx

from ..._primitives.transforms import Transform
from ..._types import Array

_UPDATES = {"sum": "add", "prod": "multiply", "min": "minimum", "max": "maximum"}


def scatter(x: Array, indices: Array, values: Array, reduce: str) -> Array:
    """Only for integers, whose totals cannot drift, and which have no NaN to keep."""
    if reduce == "set" or not mx.issubdtype(x.dtype, mx.integer) or not values.size:
        return None
    return getattr(x.at[indices], _UPDATES[reduce])(values)


def real_transform(x: Array, how: Transform) -> None:
    if x.dtype == mx.float64:
        raise TypeError(f"{how.name}: MLX has no complex128 to work in; cast x to float32")


KERNELS = (real_transform, scatter)
