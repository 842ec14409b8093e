from collections.abc import Sequence

from ...._types import Array
from ...base import Backend
from ...numpy import BACKEND as NUMPY
from ...numpy.kernels import lexical_order as numpy_kernel
from ..crossing import as_tensor
from ..ordering import comparable_view, is_worth_crossing, sorting_speedup

__all__ = ["lexical_order"]


def lexical_order(
    backend: Backend, keys: Sequence[Array], axis: int, *, descending: bool = False
) -> Array:
    if not all(is_worth_crossing(key) for key in keys):
        return None
    # PyTorch would sort once for each key, and NumPy usually sorts once in all.
    speedup = sum(sorting_speedup(key, axis, descending) for key in keys)
    views = [comparable_view(key, speedup) for key in keys]
    if any(view is None for view in views):
        return None
    order = numpy_kernel.lexical_order(NUMPY, views, axis, descending=descending)
    return None if order is None else as_tensor(order)
