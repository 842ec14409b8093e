from ..._backends import Backend
from ..._primitives.formulas import fused
from ..._types import Array, DType


def spaced_edges(
    backend: Backend, ends: Array, positions: Array, count: Array, dtype: DType
) -> Array:
    """The edges at some positions, of `count` equal bins between two ends. Arrays broadcast.

    They are rounded step for step as NumPy's are, so that values on an edge fall the same way.
    """
    return backend.cast(fused(backend, _spaced, ends[0], ends[1], positions, count)[0], dtype)


def _spaced(
    backend: Backend, low: Array, high: Array, positions: Array, count: Array
) -> tuple[Array]:
    xp = backend.xp
    with backend.quiet():
        scale = 1 + backend.cast(xp.isinf(high - low), low.dtype)  # half the span is finite
        step = xp.divide(high / scale - low / scale, backend.cast(count, low.dtype))
        edges = (backend.cast(positions, low.dtype) * step + low / scale) * scale
    return (xp.where(positions < count, edges, high),)
