import torch

from ...._types import Array
from ...base import Backend
from ..unsigned import from_keys, to_keys

__all__ = ["running_extreme"]


def running_extreme(backend: Backend, x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    keys, indices = (torch.cummax if largest else torch.cummin)(to_keys(x), axis)
    return from_keys(keys, x.dtype), indices
