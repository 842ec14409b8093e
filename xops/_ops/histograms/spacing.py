from ..._backends import Backend
from ..._types import Array, DType


def spaced_edges(
    backend: Backend, ends: Array, positions: Array, count: Array, dtype: DType
) -> Array:
    """The edges at some positions, of `count` equal bins between two ends. Arrays broadcast.

    They are rounded step for step as NumPy's are, so that values on an edge fall the same way.
    """
    xp = backend.xp
    low, high = ends[0], ends[1]
    with backend.quiet():
        scale = 1 + backend.cast(xp.isinf(high - low), ends.dtype)  # half the span is finite
        step = xp.divide(high / scale - low / scale, backend.cast(count, ends.dtype))
        edges = (backend.cast(positions, ends.dtype) * step + low / scale) * scale
    return backend.cast(xp.where(positions < count, edges, high), dtype)
