"""The edges of equally wide bins."""

from ..._backends import Backend
from ..._primitives.formulas import fused
from ..._types import Array, DType


def spaced_edges(
    backend: Backend, ends: Array, positions: Array, count: Array, dtype: DType
) -> Array:
    """The edges numbered `positions`, of `count` equal bins between two ends. Arrays broadcast.

    Each step rounds as in NumPy, so that a value on an edge falls in the same bin as there.
    """
    return backend.cast(fused(backend, _spaced, ends[0], ends[1], positions, count)[0], dtype)


def _spaced(
    backend: Backend, low: Array, high: Array, positions: Array, count: Array
) -> tuple[Array]:
    xp = backend.xp
    with backend.quiet():
        # If the span overflows, work with half of it, which cannot.
        scale = 1 + backend.cast(xp.isinf(high - low), low.dtype)
        step = xp.divide(high / scale - low / scale, backend.cast(count, low.dtype))
        edges = (backend.cast(positions, low.dtype) * step + low / scale) * scale
    return (xp.where(positions < count, edges, high),)
