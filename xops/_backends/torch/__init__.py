"""The PyTorch backend, for every device."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import array_api_compat.torch
import torch
from numpy.typing import NDArray
from torch import Tensor, strided

from ..._types import Array, Device, DType, Shape
from ..base import Backend, kernel
from . import modes, standard
from .kernels import (
    argsort,
    compact,
    convolution,
    diagonal_view,
    distances,
    grouping,
    lexical_order,
    map_elements,
    membership,
    order_statistics,
    reduce_pieces,
    running_extreme,
    scatter,
    searchsorted,
    sort,
    squares,
    tally,
    top_indices,
    window_view,
)
from .shortcuts import SHORTCUTS


class TorchBackend(Backend):
    shortcuts = SHORTCUTS

    argsort = kernel(argsort.argsort)
    compact = kernel(compact.compact)
    convolution = kernel(convolution.convolution)
    diagonal_view = kernel(diagonal_view.diagonal_view)
    distances = kernel(distances.distances)
    grouping = kernel(grouping.grouping)
    lexical_order = kernel(lexical_order.lexical_order)
    map_elements = kernel(map_elements.map_elements)
    membership = kernel(membership.membership)
    order_statistics = kernel(order_statistics.order_statistics)
    reduce_pieces = kernel(reduce_pieces.reduce_pieces)
    running_extreme = kernel(running_extreme.running_extreme)
    scatter = kernel(scatter.scatter)
    searchsorted = kernel(searchsorted.searchsorted)
    sort = kernel(sort.sort)
    sum_of_squares = kernel(squares.sum_of_squares)
    sums_of_products = kernel(squares.sums_of_products)
    tally = kernel(tally.tally)
    top_indices = kernel(top_indices.top_indices)
    window_view = kernel(window_view.window_view)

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
            type(x) is Tensor and x.dtype in self.traits and x.layout is strided and not x.is_nested
        )

    def are_clean(self, x1: Any, x2: Any) -> bool:
        return (
            type(x1) is Tensor is type(x2)
            and x1.dtype in self.traits
            and x2.dtype in self.traits
            and x1.layout is strided is x2.layout
            and not (x1.is_nested or x2.is_nested)
            and x1.device == x2.device
        )

    def is_clean_float(self, x: Any) -> bool:
        return (
            type(x) is Tensor
            and x.dtype in self.full_floats
            and x.layout is strided
            and not x.is_nested
        )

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

    def is_lazy(self, x: Array) -> bool:
        return modes.is_lazy(x)

    def is_tracked(self, x: Array) -> bool:
        return modes.is_tracked(x)

    def device(self, x: Array) -> Device:
        return x.device

    def to_device(self, x: Array, device: Device) -> Array:
        return x.to(device)

    def from_python(self, values: Sequence[complex], dtype: DType, device: Device) -> Array:
        if dtype is torch.uint64:  # compiled code takes no constant beyond int64
            signed = [int(value.real) - (int(value.real) >> 63 << 64) for value in values]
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
        with modes.outside_transforms():
            x = modes.without_grad_wrappers(x)
            # Unlike DLPack, this stops a later resize from freeing memory that the result uses.
            array: NDArray[Any] = (x.float() if x.dtype is torch.bfloat16 else x).numpy(force=True)
        return array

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
    """A blocking copy waits for all the work queued on a GPU.

    Only CUDA is sure to have read a temporary by the time that any other copy returns.
    """
    return x if device is None else x.to(device, non_blocking=torch.device(device).type == "cuda")


BACKEND = TorchBackend("torch", standard, array_api_compat.torch)
