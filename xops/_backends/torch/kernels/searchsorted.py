import numpy as np
import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.searchsorted import FEWEST_LOOKUPS, Side, search_by_table, table_pays
from ..crossing import as_numpy

__all__ = ["searchsorted"]


def searchsorted(backend: Backend, ordered: Array, values: Array, side: Side = "left") -> Array:
    if torch.compiler.is_compiling() or values.numel() < 2 * FEWEST_LOOKUPS:
        return None
    views = as_numpy(ordered.detach(), values.detach(), speedup=8)
    if views is None or not table_pays(*views):
        return None
    found = torch.empty(values.shape, dtype=torch.int64)
    search_by_table(views[0], views[1].reshape(-1), side, np.from_dlpack(found).reshape(-1))
    return found
