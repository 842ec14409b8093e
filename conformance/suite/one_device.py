"""A PyTorch mode that is as strict about devices as CUDA, which the meta device alone is not."""

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

_TRANSFERS = (torch.ops.aten.copy_.default, torch.ops.aten._to_copy.default)


class OneDevice(TorchDispatchMode):
    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        # A 0-d CPU tensor is how PyTorch passes a Python scalar to any device.
        devices = {x.device for x in tensors if x.ndim or not x.is_cpu}
        assert len(devices) <= 1 or function in _TRANSFERS, f"wrong device: {function} on {devices}"
        return function(*args, **(kwargs or {}))
