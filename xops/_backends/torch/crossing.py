"""The crossing: running a NumPy function on the memory of CPU tensors, with no copy of them.

It uses DLPack, since `Tensor.numpy` and `torch.from_numpy` leave a tensor unresizable for good
(seen in PyTorch 2.13).
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.dlpack import from_dlpack

from ..._dtypes import TRAITS
from ..._host import core
from ..._primitives.tuning import enabled, limits
from ..._trees import map_leaves
from . import modes

ANY_THREADS = 1 << 10

_AS_THEY_ARE = {bool, int, float, str, type(None)}
_TORCH_DTYPES = {np.dtype(name): getattr(torch, name) for name in TRAITS if name != "bfloat16"}
_NUMPY_DTYPES = {own: dtype for dtype, own in _TORCH_DTYPES.items()}
_NUMPY_DTYPES[torch.bfloat16] = np.dtype(np.float32)


def on_host(
    kernel: Callable[..., Any], speedup: int = 16, *, compares: bool = False, large: bool = False
) -> Callable[..., Any]:
    """Adapt a NumPy kernel to tensors. It declines where the crossing is unsafe or would not pay.

    `speedup` is about how many times faster the kernel is than PyTorch on one thread. NumPy uses
    only one, so the kernel declines when PyTorch has more threads than that. Set `compares` if it
    only compares values, and so has no gradient to lose. Set `large` to leave small tensors to the
    portable form.
    """

    @wraps(kernel)
    def on_tensors(_: object, /, *args: Any, **options: Any) -> Any:
        if not (enabled.crossing and modes.are_plain()) or torch.get_num_threads() > speedup:
            return None
        crossing = _Crossing(compares, limits.crossing if large else 0)
        crossed = [x if type(x) in _AS_THEY_ARE else crossing.on_numpy(x) for x in args]
        if not crossing.is_possible():
            return None
        token = core.caller.set(core.Caller(torch.get_num_threads, crossing.empty))
        try:
            result = kernel(*crossed, **options)
        finally:
            core.caller.reset(token)
        return map_leaves(crossing.on_torch, result, _is_numpy)

    return on_tensors


class _Crossing:
    """Converts one call's arguments to NumPy, and its results back.

    The core allocates results through `empty`, in PyTorch's memory, which saves a copy.
    """

    def __init__(self, compares: bool, least_size: int) -> None:
        self._compares, self._least_size = compares, least_size
        self._are_plain, self._is_large = True, not least_size
        self._dtypes: set[torch.dtype] = set()
        self._lent: dict[int, tuple[NDArray[Any], Tensor]] = {}

    def on_numpy(self, x: Any) -> Any:
        if isinstance(x, torch.dtype):
            return _NUMPY_DTYPES[x]
        if not isinstance(x, Tensor):
            is_flat = type(x) is tuple and _AS_THEY_ARE.issuperset(map(type, x))
            return x if is_flat else map_leaves(self.on_numpy, x, _is_torchs)
        x = x.detach() if self._compares and x.requires_grad else x
        if not modes.is_plain(x):
            self._are_plain = False
            return None
        self._dtypes.add(x.dtype)
        self._is_large = self._is_large or x.numel() >= self._least_size
        return _as_numpy(x.float() if x.dtype is torch.bfloat16 else x)

    def is_possible(self) -> bool:
        # NumPy has no bfloat16, so float32 stands in for it. If the call has both, a float32 result
        # could mean either.
        is_ambiguous = torch.bfloat16 in self._dtypes and torch.float32 in self._dtypes
        return self._are_plain and self._is_large and not is_ambiguous

    def empty(self, shape: tuple[int, ...], dtype: Any) -> NDArray[Any]:
        tensor = torch.empty(shape, dtype=_TORCH_DTYPES[np.dtype(dtype)])
        array = _as_numpy(tensor)
        self._lent[id(array)] = array, tensor
        return array

    def on_torch(self, array: NDArray[Any]) -> Tensor:
        tensor = self._lent[id(array)][1] if id(array) in self._lent else as_tensor(array)
        stands_in = tensor.dtype is torch.float32 and torch.bfloat16 in self._dtypes
        return tensor.bfloat16() if stands_in else tensor


def as_tensor(array: NDArray[Any]) -> Tensor:
    """A copy in memory that PyTorch owns."""
    result = torch.empty(array.shape, dtype=_TORCH_DTYPES[array.dtype])
    if array.size >= limits.threaded_copy and array.flags.carray and min(array.strides) >= 0:
        result.copy_(from_dlpack(array))
    else:
        _as_numpy(result)[...] = array
    return result


def exported(x: Tensor) -> NDArray[Any]:
    """The values of any tensor, as a NumPy array that is safe to keep."""
    with modes.outside_transforms():
        x = modes.without_grad_wrappers(x)
        # Unlike DLPack, this stops a later resize from freeing memory that the result uses.
        array: NDArray[Any] = (x.float() if x.dtype is torch.bfloat16 else x).numpy(force=True)
    return array


def _as_numpy(x: Tensor) -> NDArray[Any]:
    exported: Any = modes.Exported(x)
    return np.from_dlpack(exported)


def _is_torchs(x: object) -> bool:
    return isinstance(x, (Tensor, torch.dtype))


def _is_numpy(x: object) -> bool:
    return isinstance(x, (np.ndarray, np.generic))
