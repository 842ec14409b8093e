"""Names for what passes through xops. No static type covers every backend, so most are `Any`."""

from typing import Any, TypeAlias

Array: TypeAlias = Any
"""An array of any backend."""

ArrayLike: TypeAlias = Any
"""An array, a scalar, or nested lists of either."""

DType: TypeAlias = Any
"""A backend's own dtype object."""

DTypeLike: TypeAlias = Any
"""A backend's dtype, a NumPy dtype, a name such as "float32", or bool, int, float or complex."""

Device: TypeAlias = Any
Namespace: TypeAlias = Any
Axes: TypeAlias = int | tuple[int, ...] | list[int]
Shape: TypeAlias = tuple[int, ...]
