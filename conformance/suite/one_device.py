"""A PyTorch mode that is as strict as CUDA about devices and dtypes, as the meta device is not."""

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

_TRANSFERS = (torch.ops.aten.copy_.default, torch.ops.aten._to_copy.default)

_INTEGERS = {torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64}
_PRODUCTS = "addbmm addmm addmv baddbmm bmm convolution dot mm mv vdot"
# The dtypes that PyTorch's own table of operators lists for the CPU but not for CUDA.
_NOT_ON_CUDA = {
    **dict.fromkeys(_PRODUCTS.split(), _INTEGERS),
    "angle": {torch.float16, torch.bfloat16},
    "histogram": {torch.float32, torch.float64},
    "scatter_reduce": {torch.bool},
}


class OneDevice(TorchDispatchMode):
    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        # A 0-d CPU tensor is how PyTorch passes a Python scalar to any device.
        devices = {x.device for x in tensors if x.ndim or not x.is_cpu}
        assert len(devices) <= 1 or function in _TRANSFERS, f"wrong device: {function} on {devices}"
        missing = _NOT_ON_CUDA.get(function.overloadpacket.__name__.rstrip("_"), ())
        assert not any(x.dtype in missing for x in tensors[:1]), f"CUDA lacks this {function}"
        return function(*args, **(kwargs or {}))
