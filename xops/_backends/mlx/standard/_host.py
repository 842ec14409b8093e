"""NumPy, for the little that MLX cannot compute itself."""

from collections.abc import Callable
from typing import Any

import mlx.core as mx
import numpy as np

from ...._types import Array
from ._creation import asarray


def by_numpy(name: str, function: Callable[..., Any], *arrays: Array) -> Any:
    @mx.custom_function
    def hosted(*arrays: Array) -> Any:
        results = function(*map(np.array, arrays))
        return tuple(map(asarray, results)) if isinstance(results, tuple) else asarray(results)

    def refuse(*_: Any) -> None:
        raise TypeError(f"{name}: on MLX, it has no gradient for dtype {arrays[0].dtype}")

    hosted.vjp(refuse)
    hosted.jvp(refuse)
    return hosted(*arrays)
