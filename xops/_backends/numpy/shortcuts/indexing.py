from collections.abc import Sequence

import numpy as np

from ...._types import Array

__all__ = ["repeat_each"]


def repeat_each(arrays: Sequence[Array], counts: Array, total: int) -> list[Array]:
    return [np.repeat(x, counts) for x in arrays]
