"""Views that PyTorch makes in one call."""

import torch

from ...._types import Array, Shape

__all__ = ["split", "swapaxes", "unflatten"]


def split(x: Array, cuts: int | list[int], axis: int) -> list[Array]:
    return list(x.tensor_split(cuts, axis))


def swapaxes(x: Array, first: int, second: int) -> Array:
    return x.transpose(first, second)


def unflatten(x: Array, axis: int, lengths: Shape) -> Array:
    return torch.unflatten(x, axis, lengths)
