"""The crossing: running a NumPy function on the memory of CPU tensors, with no copy of them.

It goes by DLPack, since `Tensor.numpy` and `torch.from_numpy` leave a tensor unresizable for good.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.dlpack import from_dlpack

from ..._host import core
from ..._primitives.tuning import enabled, limits
from ..._trees import leaves, map_leaves
from . import modes

ANY_THREADS = 1 << 10


def on_host(
    kernel: Callable[..., Any], speedup: int = 16, *, compares: bool = False, large: bool = False
) -> Callable[..., Any]:
    """`kernel` as one of this backend, which declines where crossing is unsafe or would not pay.

    `speedup` is about how many times faster it is than PyTorch on one thread: NumPy uses only one,
    so with more threads than that PyTorch keeps the work. One that only `compares` values has no
    gradient to lose. One for `large` tensors has a portable form that is quick on small ones.
    """

    def crossed(_: object, /, *args: Any, **options: Any) -> Any:
        if not (enabled.crossing and modes.are_plain()) or torch.get_num_threads() > speedup:
            return None
        args = map_leaves(Tensor.detach, args, torch.is_tensor) if compares else args
        tensors = leaves(args, torch.is_tensor)
        if not modes.are_plain(*tensors):
            return None
        if large and max([x.numel() for x in tensors]) < limits.crossing:
            return None
        # NumPy has no bfloat16, so float32 stands in for it unless that is needed for itself.
        dtypes = {x.dtype for x in tensors}
        if {torch.bfloat16, torch.float32} <= dtypes:
            return None
        results = _Results(torch.bfloat16 if torch.bfloat16 in dtypes else torch.float32)
        token = core.caller.set(core.Caller(torch.get_num_threads, results.empty))
        try:
            result = kernel(*map_leaves(_as_numpy, args, torch.is_tensor), **options)
        finally:
            core.caller.reset(token)
        return map_leaves(results.tensor, result, _is_numpy)

    return crossed


class _Results:
    """Memory of PyTorch's for the core to write into, so that a result needs no copy."""

    def __init__(self, single: torch.dtype) -> None:
        self._single = single
        self._lent: list[tuple[NDArray[Any], Tensor]] = []

    def empty(self, shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
        tensor = torch.empty(shape, dtype=getattr(torch, np.dtype(dtype).name))
        self._lent.append((np.from_dlpack(tensor), tensor))
        return self._lent[-1][0]

    def tensor(self, array: NDArray[Any]) -> Tensor:
        for lent, tensor in self._lent:
            if lent is array:
                return tensor.to(self._single) if tensor.dtype is torch.float32 else tensor
        return as_tensor(array, self._single)


def as_tensor(array: NDArray[Any], single: torch.dtype = torch.float32) -> Tensor:
    """A copy in memory that PyTorch owns, with float32 as `single`."""
    result = torch.empty(array.shape, dtype=getattr(torch, array.dtype.name))
    if array.size >= limits.threaded_copy and array.flags.carray and min(array.strides) >= 0:
        result.copy_(from_dlpack(array))
    else:
        np.from_dlpack(result)[...] = array
    return result.to(single) if result.dtype is torch.float32 else result


def exported(x: Tensor) -> NDArray[Any]:
    """The values of any tensor, for a user to keep."""
    with modes.outside_transforms():
        x = modes.without_grad_wrappers(x)
        # Unlike DLPack, this stops a later resize from freeing memory that the result uses.
        array: NDArray[Any] = (x.float() if x.dtype is torch.bfloat16 else x).numpy(force=True)
    return array


def _as_numpy(x: Tensor) -> NDArray[Any]:
    return np.from_dlpack(x.float() if x.dtype is torch.bfloat16 else x)


def _is_numpy(x: object) -> bool:
    return isinstance(x, (np.ndarray, np.generic))
