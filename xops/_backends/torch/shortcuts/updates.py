"""Updates by assignment.

On the CPU, PyTorch checks indices as it goes; on a bad one, the body finds it again. On a GPU a
bad index is fatal, so there the body checks first.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..kernels.scatter import are_unwatched, scatter_into, suits_host
from ..modes import are_plain
from ..standard._movement import take
from ..unsigned import as_signed, from_signed

__all__ = [
    "can_overwrite",
    "diag_embed",
    "gather",
    "scatter_along",
    "scatter_unchecked",
    "update_diagonals",
    "update_masked",
    "update_slices",
]

_IN_PLACE: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "set": Tensor.copy_,
    "sum": Tensor.add_,
    "difference": Tensor.sub_,
    "prod": Tensor.mul_,
}
_OUT_OF_PLACE: dict[str, Callable[..., Tensor]] = {
    "sum": torch.add,
    "difference": torch.sub,
    "prod": torch.mul,
}
_LONG = 1 << 18


def can_overwrite(x: Tensor, *operands: Tensor) -> bool:
    if not are_unwatched(x, *operands):
        return False
    if x.is_inference() and not torch.is_inference_mode_enabled():
        return False
    memory = x.untyped_storage().data_ptr()
    if any(operand.untyped_storage().data_ptr() == memory for operand in operands):
        return False
    reach = 0  # each axis must step past all that the finer ones cover, or elements share memory
    for stride, length in sorted(zip(x.stride(), x.shape, strict=True)):
        if length > 1 and stride <= reach:
            return False
        reach += stride * (length - 1)
    return True


def gather(x: Tensor, indices: Sequence[Tensor]) -> Tensor | None:
    if not (x.is_cpu and x.numel() and are_plain(*indices)):
        return None
    # Indexing the axis where it lies in memory gives the result the layout of the input.
    is_simple = len(indices) == 1 and indices[0].ndim == 1
    axis = sum(stride > x.stride(0) for stride in x.stride()) if is_simple else 0
    key: list[slice | Tensor] = [*[slice(None)] * axis, *indices]
    source = as_signed(x).movedim(0, axis)
    try:
        is_within_rows = 0 < axis == x.ndim - 1 and source.stride(-1) == 1
        picks = take(source, indices[0], axis=axis) if is_within_rows else source[tuple(key)]
    except (IndexError, RuntimeError):
        return None
    return from_signed(picks.movedim(axis, 0), x.dtype)


def update_slices(
    x: Tensor, slices: tuple[slice, ...], values: Tensor, how: str, reuse: bool
) -> Tensor | None:
    # Autograd can follow these writes, but vmap cannot put a batch into an unbatched tensor.
    if how not in _IN_PLACE or not are_plain() or (how != "set" and x.is_complex()):
        return None
    is_long = not reuse and how != "set" and x.numel() >= _LONG
    if is_long and are_plain(x, values) and all(part.step in (None, 1) for part in slices):
        return _in_one_pass(x, slices, values, _OUT_OF_PLACE[how])
    result = _writable(x, reuse)
    region = as_signed(result)[slices]
    if not (reuse and region.data_ptr() == values.data_ptr()):  # else it was written in place
        write = Tensor.fill_ if how == "set" and values.ndim == 0 else _IN_PLACE[how]
        write(region, as_signed(values))
    return result


def _in_one_pass(
    x: Tensor, slices: tuple[slice, ...], values: Tensor, combine: Callable[..., Tensor]
) -> Tensor:
    """Copy only what lies around a solid region, and compute the region into its place."""
    result = torch.empty_like(x)
    source, target = as_signed(x), as_signed(result)
    for axis, part in enumerate(slices):
        start, stop, _ = part.indices(x.shape[axis])
        for border in (slice(0, start), slice(stop, x.shape[axis])):
            if border.start < border.stop:
                target[(*slices[:axis], border)] = source[(*slices[:axis], border)]
    combine(source[slices], as_signed(values), out=target[slices])
    return result


def update_diagonals(
    x: Tensor, values: Tensor, offset: int, axis1: int, axis2: int, reuse: bool
) -> Tensor | None:
    if not are_plain():
        return None
    result = _writable(x, reuse)
    as_signed(result).diagonal(offset, axis1, axis2).copy_(as_signed(values))
    return result


def update_masked(x: Tensor, mask: Tensor, value: Tensor, how: str, reuse: bool) -> Tensor | None:
    """For a copy, the body's `where` takes one pass fewer, but it is slow on bools."""
    if how != "set" or not (reuse or x.dtype is torch.bool) or not suits_host(x, mask, value):
        return None
    mask = mask.reshape((*mask.shape, *(1,) * (x.ndim - mask.ndim)))
    if reuse:
        return x.masked_fill_(mask, value)
    return x | mask if value else x & ~mask


def scatter_unchecked(
    x: Tensor, indices: Tensor, values: Tensor, reduce: str, negative: bool, reuse: bool
) -> Tensor | None:
    """A negative index is declined here, whether or not the op allows it."""
    if not suits_host(x, indices, values):
        return None
    try:
        return scatter_into(_writable(x, reuse), indices, values, reduce)
    except (IndexError, RuntimeError):
        if reuse:  # the indices were checked, and starting afresh would repeat some updates
            raise
        return None


def scatter_along(x: Tensor, indices: Tensor, values: Tensor, reduce: str) -> Tensor | None:
    if indices.shape[1:] != x.shape[1:]:
        return None
    return scatter_unchecked(x, indices, values, reduce, negative=True, reuse=False)


def _writable(x: Tensor, reuse: bool) -> Tensor:
    return x if reuse else x.clone()


def diag_embed(x: Tensor, offset: int, axis1: int, axis2: int) -> Tensor:
    return from_signed(torch.diag_embed(as_signed(x), offset, axis1, axis2), x.dtype)
