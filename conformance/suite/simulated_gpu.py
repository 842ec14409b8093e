"""CPU tensors that behave as those of a GPU do, by PyTorch's source. It proves nothing of a card.

They deny being on the CPU, so that xops takes its other branches. Their kernels sort by bits, add
in single precision and in another order, and divide by a Python number through its reciprocal.
"""

from contextlib import contextmanager
from unittest import mock

import numpy as np
import torch
from torch.utils._pytree import tree_leaves

from xops._backends.torch import modes

from .one_device import OneDevice
from .simulated_card import not_the_cpu, simulated_card

aten = torch.ops.aten
_BITS = {2: torch.int16, 4: torch.int32, 8: torch.int64}


@contextmanager
def simulated_gpu(*, has_float64=True):
    """Without float64, it is more like MPS than CUDA."""
    narrow = mock.patch.object(modes, "SINGLE_PRECISION_DEVICES", {"cpu"})
    with simulated_card() if has_float64 else narrow, not_the_cpu(), _Kernels(has_float64):
        yield


class _Kernels(OneDevice):
    def __init__(self, has_float64):
        super().__init__()
        self._has_float64 = has_float64

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        kernel = _KERNELS.get(function)
        if kernel is not None and args[0].is_floating_point() and args[0].ndim and args[0].numel():
            result = kernel(*args, **(kwargs or {}))
        else:
            result = super().__torch_dispatch__(function, types, args, kwargs)
        dtypes = {x.dtype for x in tree_leaves(result) if isinstance(x, torch.Tensor)}
        is_from_host = function is aten.lift_fresh.default
        assert self._has_float64 or is_from_host or torch.float64 not in dtypes, (
            f"{function} gave float64"
        )
        return result


def _radix_keys(x):
    bits = torch.where(x == 0, 0.0, x).contiguous().view(_BITS[x.itemsize])
    return torch.where(bits < 0, bits ^ torch.iinfo(bits.dtype).max, bits)


def _sort(x, dim=-1, descending=False, *, stable=None):
    order = _radix_keys(x).argsort(stable=True, dim=dim, descending=descending)
    return x.gather(dim, order), order


def _topk(x, k, dim=-1, largest=True, sorted=True):
    order = _radix_keys(x).topk(k, dim, largest).indices
    return x.gather(dim, order), order


def _cumsum(x, dim, *, dtype=None):
    """In order along an outer axis. Along the last, by doubling, which is not monotone."""
    x = x.to(dtype or x.dtype, copy=True)
    if dim % x.ndim < x.ndim - 1:
        return torch.from_numpy(x.numpy().cumsum(dim))
    step = 1
    while step < x.shape[-1]:
        x[..., step:] = x[..., step:] + x[..., :-step]
        step *= 2
    return x


def _sum(x, dim=None, keepdim=False, *, dtype=None):
    return x.flip(tuple(dim or range(x.ndim))).sum(dim, keepdim, dtype=dtype)


def _scatter_add(x, dim, index, values):
    return x.scatter_add(dim, index.flip(dim), values.flip(dim))


def _divide(x, divisor):
    if isinstance(divisor, torch.Tensor):
        return x / divisor
    return x * torch.tensor(float(divisor), dtype=x.dtype).reciprocal()


def _exactly(function):
    """The CPU's vector kernels give NaN where the quotient overflows, and a GPU's do not."""
    return lambda x1, x2: torch.as_tensor(function(x1.numpy(), x2.numpy()))


_KERNELS = {
    aten.fmod.Tensor: _exactly(np.fmod),
    aten.remainder.Tensor: _exactly(np.remainder),
    aten.sort.default: _sort,
    aten.sort.stable: _sort,
    aten.topk.default: _topk,
    aten.cumsum.default: _cumsum,
    aten.sum.default: _sum,
    aten.sum.dim_IntList: _sum,
    aten.scatter_add.default: _scatter_add,
    aten.div.Tensor: _divide,
}
