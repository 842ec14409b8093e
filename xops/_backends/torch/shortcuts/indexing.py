from collections.abc import Sequence

import torch
from torch import Tensor

from ..modes import are_plain

__all__ = ["repeat_each"]


def repeat_each(arrays: Sequence[Tensor], counts: Tensor, total: int) -> list[Tensor] | None:
    if not are_plain():
        return None
    sources = torch.repeat_interleave(counts, output_size=total)
    return [x.index_select(0, sources) for x in arrays]
