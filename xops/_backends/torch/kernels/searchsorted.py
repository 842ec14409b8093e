import math

import numpy as np
import torch

from ...._types import Array
from ...base import Backend
from ...numpy.kernels.searchsorted import search_by_table
from ...numpy.search_tables import FEWEST_LOOKUPS, Side, table_pays
from ..crossing import as_numpy
from ..modes import are_plain

__all__ = ["searchsorted"]

_SHORT = 64


def searchsorted(backend: Backend, ordered: Array, values: Array, side: Side = "left") -> Array:
    if torch.compiler.is_compiling():
        return None
    if values.numel() < 2 * FEWEST_LOOKUPS:
        return _search_short(ordered, values, side)
    views = as_numpy(ordered.detach(), values.detach(), speedup=8)
    if views is None or not table_pays(*views):
        return None
    found = torch.empty(values.shape, dtype=torch.int64)
    search_by_table(views[0], views[1].reshape(-1), side, np.from_dlpack(found).reshape(-1))
    return found


def _search_short(ordered: Array, values: Array, side: Side) -> Array:
    """Rule out a NaN at the end by listing the floats, which is quicker than indexing one."""
    if not (ordered.is_floating_point() and 0 < ordered.numel() <= _SHORT and are_plain(ordered)):
        return None
    if math.isnan(ordered.tolist()[-1]):
        return None
    return torch.searchsorted(ordered.contiguous(), values.contiguous(), right=side == "right")
