"""Ways to use a function that is right for the usual input only."""

import cmath
from collections.abc import Callable, Collection

import torch
from torch import Tensor

from ...._types import Array
from ..modes import are_plain, may_be_differentiated

SINGLE_AND_DOUBLE = (torch.float32, torch.float64)


def is_finite(x: Tensor) -> bool:
    """Rule out NaN and infinities in one pass. False means only that there may be some."""
    return cmath.isfinite(x.sum().item())


def trusted_if_finite(native: Callable[..., Tensor]) -> Callable[..., Array]:
    """A shortcut through a function whose every fault shows as NaN or an infinity."""

    def shortcut(*xs: Tensor) -> Array:
        if xs[0].dtype not in SINGLE_AND_DOUBLE or not are_plain(*xs):
            return None
        result = native(*xs)
        return result if is_finite(result) else None

    return shortcut


def trusted_untracked(
    native: Callable[..., Tensor], dtypes: Collection[torch.dtype]
) -> Callable[..., Array]:
    """A shortcut through a function whose values are right, but not always its gradient."""

    def shortcut(*xs: Tensor) -> Array:
        return None if may_be_differentiated(*xs) or xs[0].dtype not in dtypes else native(*xs)

    return shortcut
