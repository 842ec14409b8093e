from ...._types import Array
from ...base import Backend
from ..modes import are_plain
from ..unsigned import as_signed, from_signed

__all__ = ["compact"]


def compact(
    backend: Backend, x: Array, mask: Array, size: int | None = None, fill: Array | None = None
) -> Array:
    if size is not None and not are_plain(mask):
        return None  # counting what the mask selects would wait for a GPU, or fail under tracing
    selected = from_signed(as_signed(x).index_select(0, mask.nonzero()[:size, 0]), x.dtype)
    if size is None:
        return selected
    padding = x.new_zeros(()) if fill is None else fill
    return backend.xp.concat([selected, padding.expand(size - len(selected), *x.shape[1:])])
