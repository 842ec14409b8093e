from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ...numpy.packed_sort import SHORTEST_ROW
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing, sorting_speedup

__all__ = ["argsort"]


def argsort(
    backend: Backend, x: Array, axis: int, *, descending: bool = False, stable: bool = True
) -> Array:
    if not is_worth_crossing(x) or x.shape[axis] < SHORTEST_ROW:
        return None
    view = comparable_view(x, sorting_speedup(x, axis, descending, with_indices=True))
    return None if view is None else as_tensor(NUMPY.argsort(view, axis, descending=descending))
