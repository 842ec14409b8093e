"""Counts the work of a call on tensors that deny being on the CPU, and prices it."""

import math
from contextlib import ExitStack
from dataclasses import dataclass, field
from unittest import mock

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from xops._backends.torch.cuda import TorchCard

from ...suite.simulated_card import not_the_cpu, simulated_card

LAUNCH, WAIT, BYTES_PER_SECOND = 5e-6, 10e-6, 3e12
COUNTS = ("launches", "waits", "copies", "doubles")

_FREE = {
    *("empty", "empty_like", "empty_strided", "new_empty", "new_empty_strided", "_unsafe_view"),
    *("promote_types", "result_type", "squeeze_", "unsqueeze_", "detach_", "transpose_", "t_"),
}
_READS = {"_local_scalar_dense", "_linalg_check_errors"}
# The size of the result depends on values, or the result is a Python bool.
_WAITING = {"bincount", "equal", "masked_select", "nonzero", "repeat_interleave"}
_WAITING |= {"_unique2", "unique_consecutive", "unique_dim"}


@dataclass
class Tally:
    steps: list[str] = field(default_factory=list)
    sources: set[str] = field(default_factory=set)
    """Of xops's own kernels."""
    launches: int = 0
    bytes: int = 0
    waits: int = 0
    copies: int = 0
    """From the host."""
    doubles: int = 0
    """Launches of PyTorch's that touch double precision."""
    kernel_seconds: float = 0.0

    @property
    def seconds(self):
        return self.kernel_seconds + WAIT * (self.waits + self.copies)

    def counts(self):
        return [getattr(self, name) for name in COUNTS]

    def launch(self, name, tensors):
        moved = sum(map(_bytes, tensors))
        self.steps.append(name)
        self.launches += 1
        self.bytes += moved
        self.kernel_seconds += max(LAUNCH, moved / BYTES_PER_SECOND)

    def wait(self):
        self.steps.append("WAIT")
        self.waits += 1


def _bytes(x):
    """An axis that is only broadcast is read once."""
    return x.itemsize * math.prod(n for n, step in zip(x.shape, x.stride(), strict=True) if step)


class _Counting(TorchDispatchMode):
    def __init__(self, tally):
        super().__init__()
        self._tally = tally

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result, tally = function(*args, **(kwargs or {})), self._tally
        name = function.overloadpacket.__name__
        tensors = [x for x in tree_leaves((args, kwargs, result)) if torch.is_tensor(x)]
        has_mask = name == "index" and any(x.dtype is torch.bool for x in tensors[1:-1])
        if name in _READS or name in _WAITING or has_mask:
            tally.wait()
        if name == "lift_fresh":
            tally.steps.append("COPY")
            tally.copies += 1
        elif not (function.is_view or name in _FREE or name in _READS):
            is_double = any(x.dtype in (torch.float64, torch.complex128) for x in tensors)
            tally.doubles += is_double
            tally.launch(name + "*" * is_double, tensors)
        return result


def counted(call):
    """The tally of a second call, since the first checks each of xops's own kernels."""
    tally, launch = Tally(), TorchCard.launch

    def own(card, source, blocks, words, touched):
        tally.launch("XOPS", touched)
        tally.sources.add(source)
        launch(card, source, blocks, words, touched)

    def waiting(read):
        return lambda *args, **options: (tally.wait(), read(*args, **options))[1]

    with not_the_cpu(), simulated_card(), ExitStack() as stack:
        with _Counting(Tally()):
            call()
        stack.enter_context(mock.patch.object(TorchCard, "launch", own))
        for name in ("numpy", "tolist"):
            read = waiting(getattr(torch.Tensor, name))
            stack.enter_context(mock.patch.object(torch.Tensor, name, read))
        with _Counting(tally):
            call()
    return tally
