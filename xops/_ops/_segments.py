"""Segment ids, which assign each slice along an axis to a group."""

from typing import Any

from .._args import as_count, check_allocatable
from .._backends import Backend
from .._call import Call
from .._shapes import extent
from .._types import Array
from ._indices import as_indices, update_indices


def as_segments(
    call: Call, backend: Backend, x: Array, ids: Array, num_segments: Any, axis: int
) -> tuple[Array, int | None]:
    """Check the ids, and return them in the index dtype with the number of segments, if known.

    `axis` must be non-negative. An id that is out of range raises. Under tracing it is replaced by
    the number of segments, so that it sorts last or lands in a spare segment.
    """
    lengths = (extent(ids, 0), extent(x, axis)) if ids.ndim == 1 else (0, 1)
    if lengths[0] is not None and lengths[1] is not None and lengths[0] != lengths[1]:
        raise call.value_error(
            f"ids must hold one id for each slice along axis {axis} of x, whose shape is "
            f"{tuple(x.shape)}; got shape {tuple(ids.shape)}"
        )
    ids = as_indices(call, "ids", backend, ids)
    count: int | None
    if num_segments is not None:
        name, count = "num_segments", as_count(call, "num_segments", num_segments)
    elif extent(ids, 0) == 0:
        return ids, 0
    else:
        problem = "num_segments must be given when ids is traced or lazy"
        greatest = backend.size_from(backend.xp.max(ids), lambda: call.type_error(problem))
        name, count = "ids", None if greatest is None else max(greatest + 1, 0)
    others = [extent(x, other) for other in range(x.ndim) if other != axis]
    check_allocatable(call, name, [*others[:axis], count, *others[axis:]])
    return update_indices(call, "ids", backend, ids, count, negative=False), count
