"""Telling ordinary tensors from those that autograd, a transform or a compiler is watching.

This is the only module that uses private PyTorch APIs. Without them, no tensor counts as plain.

The workarounds below were made for PyTorch 2.13.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from types import FunctionType
from typing import Any

import torch
from torch import Tensor

from ..._primitives.backend import Watcher

SINGLE_PRECISION_DEVICES = {"mps"}
ORDINARY = (Tensor, torch.nn.Parameter)

_C: Any = torch._C
_forward_ad: Any = torch.autograd.forward_ad
_functorch: Any = getattr(_C, "_functorch", None)

_CAN_INSPECT = all(
    hasattr(owner, name)
    for owner, name in [
        (_C, "_len_torch_dispatch_stack"),
        (_C, "_len_torch_function_stack"),
        (_C, "_are_functorch_transforms_active"),
        (_C, "_has_storage"),
        (_C, "_is_tracing"),
        (_C, "_DisableFuncTorch"),
        (_C, "_get_dispatch_mode"),
        (_C, "_TorchDispatchModeKey"),
        (_C, "_to_dlpack_versioned"),
        (_forward_ad, "_current_level"),
        (_functorch, "get_interpreter_stack"),
        (_functorch, "is_legacy_batchedtensor"),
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
        is_transformed()
        or _C._len_torch_dispatch_stack()
        or _C._len_torch_function_stack()
        or _C._is_tracing()
    ):
        return False
    return not tensors or all(map(is_plain, tensors))


def is_plain(x: Tensor) -> bool:
    """`are_plain` for one tensor, for a caller that has already ruled out modes and traces."""
    return (
        type(x) in ORDINARY
        and x.is_cpu
        and not (x.requires_grad and torch.is_grad_enabled())
        and not (x.is_conj() or x.is_neg())
        and _C._has_storage(x)  # false if it is sparse, or wrapped by a transform
    )


def holds_its_values(x: Tensor) -> bool:
    """Whether its memory, on any device, can be read directly without bypassing a trace."""
    if is_transformed() or type(x) not in ORDINARY or is_lazy(x) or not _C._has_storage(x):
        return False
    return not (x.is_neg() or x._is_zerotensor())


def are_unwatched(*tensors: Tensor) -> bool:
    """Whether neither autograd nor a transform is recording these, on whichever device."""
    is_ordinary = are_plain() and all(type(x) in ORDINARY for x in tensors)
    return is_ordinary and not may_be_differentiated(*tensors)


def watcher(args: Sequence[Any]) -> Watcher:
    if torch.compiler.is_dynamo_compiling():
        return "compiler"
    if not _CAN_INSPECT or _functorch.maybe_current_level() or _forward_ad._current_level >= 0:
        return "autograd"
    if torch.is_grad_enabled():
        for x in args:
            if getattr(x, "requires_grad", False):
                return "autograd"
    return None


def has_transform() -> bool:
    """Whether a transform of `torch.func` is active."""
    return not _CAN_INSPECT or bool(_C._are_functorch_transforms_active())


def has_forward_mode() -> bool:
    return not _CAN_INSPECT or bool(_forward_ad._current_level >= 0)


def forward_mode_on() -> AbstractContextManager[Any]:
    context: AbstractContextManager[Any] = _forward_ad._set_fwd_grad_enabled(True)
    return context


def is_transformed() -> bool:
    """Whether a compiler, a `torch.func` transform or a forward derivative is at work."""
    return bool(
        torch.compiler.is_compiling()
        or not _CAN_INSPECT
        or _functorch.maybe_current_level() is not None
        or _forward_ad._current_level >= 0
    )


def is_compiled() -> bool:
    """Whether the operators that run now may be compiled by Inductor."""
    return torch.compiler.is_compiling() or is_tracing_by_mode()


def needs_plain_operators() -> bool:
    """Whether what is recording would fail on an `autograd.Function`, or could not store one."""
    if not _CAN_INSPECT or torch.compiler.is_exporting():
        return True
    if torch.compiler.is_dynamo_compiling():
        return False
    kinds = [level.key() for level in _functorch.get_interpreter_stack() or ()]
    return bool(_C._is_tracing()) or _functorch.TransformType.Functionalize in kinds


def is_wrapped(x: Tensor) -> bool:
    """Whether a transform of `torch.func` has wrapped `x`."""
    return bool(_functorch.is_functorch_wrapped_tensor(x))


def is_in_older_vmap(x: Tensor) -> bool:
    return bool(_functorch.is_legacy_batchedtensor(x))


def may_be_differentiated(*tensors: Tensor) -> bool:
    return is_transformed() or (torch.is_grad_enabled() and any(x.requires_grad for x in tensors))


class Exported:
    """A plain tensor for `numpy.from_dlpack`. Its own `__dlpack__` takes several microseconds."""

    def __init__(self, x: Tensor) -> None:
        self._tensor = x

    def __dlpack__(self, **_: Any) -> Any:
        return _C._to_dlpack_versioned(self._tensor)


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
    if _C._is_tracing() or (_C._len_torch_dispatch_stack() and is_tracing_by_mode()):
        return True
    if type(x) in ORDINARY and _C._has_storage(x) and not _functorch.maybe_current_level():
        return False
    x = without_grad_wrappers(x)
    return is_wrapped(x) or is_in_older_vmap(x) or hasattr(x, "fake_mode")


def without_grad_wrappers(x: Tensor) -> Tensor:
    """The tensor that `torch.func.grad` and its kin have wrapped."""
    while _CAN_INSPECT and _functorch.is_gradtrackingtensor(x):
        x = _functorch.get_unwrapped(x)
    return x


def outside_transforms() -> AbstractContextManager[Any]:
    """A context in which `torch.func.grad` does not wrap new tensors."""
    return _C._DisableFuncTorch() if _CAN_INSPECT else nullcontext()


def is_tracing_by_mode() -> bool:
    if not (_CAN_INSPECT and _C._len_torch_dispatch_stack()):
        return False
    keys = _C._TorchDispatchModeKey
    return any(_C._get_dispatch_mode(key) is not None for key in (keys.FAKE, keys.PROXY))


def has_function_mode() -> bool:
    return bool(_CAN_INSPECT and _C._len_torch_function_stack())


def compiled_apart(f: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    """`torch.compile`, with a recompilation limit for `f` alone.

    PyTorch counts recompilations by code object, so closures of one function would share the limit.
    """

    def call(*args: Any, **keywords: Any) -> Any:
        return f(*args, **keywords)

    code = call.__code__.replace(co_name=getattr(f, "__name__", "call"))
    return torch.compile(FunctionType(code, call.__globals__, closure=call.__closure__), **options)


def scan(*args: Any, **options: Any) -> Any:
    from torch._higher_order_ops.scan import scan  # importing the compiler takes time

    return scan(*args, **options)


def shape_environment() -> Any:
    """What the compiler knows so far of its symbolic numbers."""
    mode: Any = torch._guards.TracingContext.get().fake_mode
    return mode.shape_env


def capturing_scalars(compiled: Callable[..., Any]) -> Callable[..., Any]:
    """Keep calls such as `item()` in the graph.

    `fullgraph=True` does so too, but raises once the recompilation limit is reached.
    """
    config: Any = torch._dynamo.config
    return config.patch(capture_scalar_outputs=True)(compiled)  # type: ignore[no-any-return]
