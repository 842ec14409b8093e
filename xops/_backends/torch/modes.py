"""Telling ordinary tensors from those that autograd, a transform or a compiler is watching.

This is the only module that uses private PyTorch APIs. Without them, no tensor counts as plain.
"""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor

SINGLE_PRECISION_DEVICES = {"mps"}

_C: Any = torch._C
_forward_ad: Any = torch.autograd.forward_ad
_functorch: Any = getattr(_C, "_functorch", None)

_CAN_INSPECT = all(
    hasattr(owner, name)
    for owner, name in [
        (_C, "_len_torch_dispatch_stack"),
        (_C, "_len_torch_function_stack"),
        (_C, "_is_tracing"),
        (_C, "_DisableFuncTorch"),
        (_C, "_get_dispatch_mode"),
        (_C, "_TorchDispatchModeKey"),
        (_forward_ad, "_current_level"),
        (_functorch, "get_unwrapped"),
        (_functorch, "is_functorch_wrapped_tensor"),
        (_functorch, "is_batchedtensor"),
        (_functorch, "is_gradtrackingtensor"),
        (_functorch, "maybe_current_level"),
    ]
)


def are_plain(*tensors: Tensor) -> bool:
    """Whether these are CPU tensors whose memory holds their values, with nothing recording."""
    if (
        torch.compiler.is_compiling()
        or not _CAN_INSPECT
        or _C._len_torch_dispatch_stack()
        or _C._len_torch_function_stack()
        or _C._is_tracing()
        or _functorch.maybe_current_level() is not None
        or _forward_ad._current_level >= 0
    ):
        return False
    for x in tensors:
        if (
            type(x) is not Tensor
            or not x.is_cpu
            or x.layout is not torch.strided
            or x.is_nested
            or x.requires_grad
            or x.is_conj()
            or x.is_neg()
            or _functorch.is_functorch_wrapped_tensor(x)
        ):
            return False
    return True


def are_unwatched(*tensors: Tensor) -> bool:
    """Whether neither autograd nor a transform is recording these, on whichever device."""
    return are_plain() and all(type(x) is Tensor and not x.requires_grad for x in tensors)


def is_transformed() -> bool:
    """Whether a compiler, a `torch.func` transform or a forward derivative is at work."""
    return bool(
        torch.compiler.is_compiling()
        or not _CAN_INSPECT
        or _functorch.maybe_current_level() is not None
        or _forward_ad._current_level >= 0
    )


def may_be_differentiated(*tensors: Tensor) -> bool:
    return is_transformed() or (torch.is_grad_enabled() and any(x.requires_grad for x in tensors))


def is_tracked(x: Tensor) -> bool:
    """Whether a derivative with respect to `x` is being recorded."""
    if not torch.compiler.is_compiling():
        while _CAN_INSPECT and not x.requires_grad and _functorch.is_batchedtensor(x):
            x = _functorch.get_unwrapped(x)
        in_dual_level = not _CAN_INSPECT or _forward_ad._current_level >= 0
        if in_dual_level and _forward_ad.unpack_dual(x).tangent is not None:
            return True
    return torch.is_grad_enabled() and x.requires_grad


def is_view_of_leaf(x: Tensor) -> bool:
    """Whether autograd would refuse a write into `x`."""
    owner = x if x._base is None else x._base
    return torch.is_grad_enabled() and x.requires_grad and (x.is_leaf or owner.is_leaf)


def is_readable(x: Tensor) -> bool:
    """Whether a look at the values is free: no device to wait for, no trace to mislead."""
    return x.is_cpu and not is_lazy(x)


def has_float64(device: torch.device | None) -> bool:
    return device is None or device.type not in SINGLE_PRECISION_DEVICES


def is_lazy(x: Tensor) -> bool:
    """Whether reading the values now would fail, or bake them into a trace."""
    if torch.compiler.is_compiling() or x.is_meta:
        return True
    if x.is_cuda and torch.cuda.is_current_stream_capturing():
        return True
    if not _CAN_INSPECT:
        return False
    if _C._is_tracing() or _is_tracing_by_mode():
        return True
    x = without_grad_wrappers(x)
    return bool(_functorch.is_functorch_wrapped_tensor(x)) or hasattr(x, "fake_mode")


def without_grad_wrappers(x: Tensor) -> Tensor:
    """The tensor that `torch.func.grad` and its kin have wrapped."""
    while _CAN_INSPECT and _functorch.is_gradtrackingtensor(x):
        x = _functorch.get_unwrapped(x)
    return x


def outside_transforms() -> AbstractContextManager[Any]:
    """A context in which `torch.func.grad` does not wrap new tensors."""
    return _C._DisableFuncTorch() if _CAN_INSPECT else nullcontext()


def _is_tracing_by_mode() -> bool:
    keys = _C._TorchDispatchModeKey
    return bool(_C._len_torch_dispatch_stack()) and any(
        _C._get_dispatch_mode(key) is not None for key in (keys.FAKE, keys.PROXY)
    )
