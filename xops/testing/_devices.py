"""Finding arrays made on the wrong device, without a GPU. This module needs PyTorch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from .._trees import leaves
from ._subject import Subject

_aten = torch.ops.aten
_TRANSFERS = (_aten.copy_, _aten._to_copy)
_INDEXING = (_aten.index, _aten.index_put, _aten.index_put_)
_STRAY = "an array is made on the default device, not on the inputs' (pass device=)"


class WrongDeviceError(AssertionError):
    pass


class _OneDevice(TorchDispatchMode):
    """Refuses to mix devices wherever CUDA would, since the meta device is more lenient."""

    def __init__(self, host: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.host = host

    def __torch_dispatch__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        tensors = _tensors((args, kwargs))
        operation = function.overloadpacket
        if len({x.device for x in tensors}) > 1:
            # A GPU takes scalars and indices from the host.
            if operation in _INDEXING and args[0].device.type != self.host:
                tensors = _tensors((args[0], args[2:]))
            devices = {x.device for x in tensors if x.ndim or x.device.type != self.host}
            if len(devices) > 1 and operation not in _TRANSFERS:
                raise WrongDeviceError(f"{_STRAY}; it reaches {operation.__name__}")
            if self.host == "meta":
                raise NotImplementedError("the values that come from the host are missing")
        return function(*args, **(kwargs or {}))


def wrong_device(subject: Subject) -> str | None:
    """Describe what would go wrong on a GPU, for a call that works on the CPU.

    First the meta device plays the GPU. It has no values, so for a function that needs them the
    roles are swapped: the inputs stay on the CPU, and meta becomes the default device.
    """
    for gpu, host in (("meta", "cpu"), ("cpu", "meta")):
        arrays = subject.copies(torch, gpu)
        try:
            return _stray_result(subject, arrays, host)
        except WrongDeviceError as error:
            return str(error)
        except Exception as error:
            message = str(error)
            if "xops.move" in message and "is on device" in message:
                return f"{_STRAY}; it reaches {message.partition(':')[0]}"
            if gpu == "meta" and "tensor to numpy" in message:
                return "a tensor is handed to NumPy, which can only read it on the CPU"
    return None


def _stray_result(subject: Subject, arrays: Sequence[torch.Tensor], host: str) -> str | None:
    with torch.device(host), _OneDevice(host):
        results = _tensors(subject(arrays))
    return f"{_STRAY}; it is returned" if any(x.device.type == host for x in results) else None


def _tensors(tree: Any) -> list[torch.Tensor]:
    return leaves(tree, lambda x: isinstance(x, torch.Tensor))
