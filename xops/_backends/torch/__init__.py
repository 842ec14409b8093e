"""The PyTorch backend, for every device."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

import torch
from numpy.typing import NDArray
from torch import Tensor, strided

from ..._compat import compat_module
from ..._primitives.backend import Backend
from ..._types import Array, Device, DType, Shape
from . import autograd, memory, modes, standard
from .crossing import exported
from .kernels import card as card  # registered last, so that the other kernels are tried first
from .standard._linalg import LinAlgError
from .transforms import TorchTransforms


class TorchBackend(Backend):
    is_mutable = True
    LinAlgError = LinAlgError
    transforms = TorchTransforms()

    watcher: Any = staticmethod(modes.watcher)
    is_lazy: Any = staticmethod(modes.is_lazy)
    is_readable: Any = staticmethod(modes.is_readable)
    is_tracked: Any = staticmethod(modes.is_tracked)
    can_overwrite: Any = staticmethod(memory.can_overwrite)
    may_share_memory: Any = staticmethod(memory.may_share_memory)
    overlap: Any = staticmethod(memory.overlap)
    why_read_only: Any = staticmethod(memory.why_read_only)

    def strides(self, x: Array) -> Shape | None:
        return None if x.is_contiguous() else tuple(map(int, x.stride()))

    def copy(self, x: Array) -> Array:
        return x.clone()

    def has_dtype(self, name: str, device: Device) -> bool:
        return name not in ("float64", "complex128") or modes.has_float64(device)

    def default_dtype(self, kind: str, device: Device) -> DType:
        if kind == "real floating":
            return torch.get_default_dtype()
        if kind == "complex floating":
            is_double = torch.get_default_dtype() is torch.float64
            return torch.complex128 if is_double else torch.complex64
        return torch.int64

    def cast(self, x: Array, dtype: DType) -> Array:
        return x if x.dtype is dtype else x.to(dtype=dtype)

    def quiet(self) -> AbstractContextManager[Any]:
        return nullcontext()

    def is_clean(self, x: Any) -> bool:
        return (
            type(x) in modes.ORDINARY
            and x.dtype in self.traits
            and x.layout is strided
            and not x.is_nested
        )

    def is_clean_beside(self, x: Any, clean: Array) -> bool:
        return self.is_clean(x) and x.device == clean.device

    def defect(self, x: Array) -> str | None:
        if x.is_nested:
            return "a nested tensor"
        if x.layout is not strided:
            return f"a tensor of layout {x.layout} (convert it with its to_dense method)"
        if isinstance(x, torch.masked.MaskedTensor):
            return "a masked tensor (resolve the mask with its to_tensor method)"
        return None

    def checks_indices(self, x: Array) -> bool:
        return bool(x.is_cpu)

    def adapt(self, primitive: Any, args: Sequence[Any], options: Mapping[str, Any]) -> Any:
        return autograd.adapt(self, primitive, args, options)

    def admits_kernels(self, x: Array) -> bool:
        return not (modes.is_lazy(x) or modes.is_wrapped(x))

    def is_on(self, kind: str | None, args: Sequence[Any]) -> bool:
        x = next(x for x in args if isinstance(x, Tensor))
        return x.is_cpu if kind == "cpu" else x.device.type == kind

    def device(self, x: Array) -> Device:
        return x.device

    def to_device(self, x: Array, device: Device) -> Array:
        return x.to(device)

    def from_python(self, values: Sequence[complex], dtype: DType, device: Device) -> Array:
        if dtype is torch.uint64:  # compiled code takes no constant beyond int64
            whole = [int(cast(float, value)) for value in values]
            signed = [value - 2**64 if value >= 2**63 else value for value in whole]
            return self.from_python(signed, torch.int64, device).to(dtype)
        return _sent(
            torch.tensor(values, dtype=dtype, device=None if device is None else "cpu"), device
        )

    def scalar(self, value: complex, dtype: DType, device: Device) -> Array:
        if dtype is torch.uint64 or dtype.is_complex:
            return self.from_python([value], dtype, device)[0]
        if type(value) is int and dtype.is_floating_point:
            value = float(value)
        return torch.full((), value, dtype=dtype, device=device)

    def from_numpy(self, array: NDArray[Any], device: Device) -> Array:
        awkward = any(stride < 0 or stride % array.itemsize for stride in array.strides)
        if awkward or not (array.flags.writeable and array.flags.aligned):
            array = array.copy()
        tensor = self.cast(torch.from_numpy(array), self.dtype(array.dtype.name, device))
        return tensor.to(torch.get_default_device() if device is None else device)

    def to_numpy(self, x: Array) -> NDArray[Any]:
        return exported(x)

    def call_on_host(
        self, f: Callable[..., Any], arguments: Sequence[Any], shape: Shape, dtype: DType
    ) -> Array:
        from .host_call import call_on_host  # defining the operator takes time

        return call_on_host(f, arguments, shape, dtype)

    def concrete(self, x: Array, error: Callable[[], Exception]) -> Any:
        if self.is_lazy(x):
            raise error()
        return modes.without_grad_wrappers(x).tolist()

    def detach(self, x: Array) -> Array:
        return x.detach()


def _sent(x: Tensor, device: Device) -> Tensor:
    """Copy to a device, without blocking if that is safe.

    A blocking copy waits for all the work queued on a GPU. But only CUDA is sure to have read the
    source, which may be a temporary, by the time that a non-blocking copy returns.
    """
    return x if device is None else x.to(device, non_blocking=torch.device(device).type == "cuda")


BACKEND = TorchBackend("torch", standard, compat_module("torch"))
