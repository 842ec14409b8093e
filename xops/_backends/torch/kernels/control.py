"""Loops and branches that PyTorch can compile as such, or must guard under `vmap`.

The faults below were seen in PyTorch 2.13.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

from ...._primitives import loops
from ...._primitives.backend import Backend
from ...._primitives.loops import NEEDS_MAX_STEPS, Advance, Arrays, Branch, Condition, Step
from ...._trees import leaves, map_leaves
from .. import modes


def _fresh(arrays: Arrays) -> tuple[Tensor, ...]:
    """Contiguous copies. PyTorch's loops and branches refuse aliasing and changes of layout."""
    return tuple([x.clone(memory_format=torch.contiguous_format) for x in arrays])


@loops.traced_loop.kernel("torch", differentiable=True)
def _(backend: Backend, cond: Condition, body: Step, state: Arrays, max_steps: int | None) -> Any:
    if max_steps is not None or not torch.compiler.is_dynamo_compiling():
        return None
    loop: Any = torch.while_loop
    final = loop(lambda *s: cond(s).clone(), lambda *s: _fresh(body(s)), _fresh(state))
    if any(x.requires_grad for x in final):
        raise TypeError(NEEDS_MAX_STEPS)
    return final


@loops.steps.kernel("torch", differentiable=True)
def _(
    backend: Backend, advance: Advance, carry: Arrays, xs: Arrays, count: int, reverse: bool
) -> Any:
    """PyTorch's scan is a prototype, whose gradient Inductor fails on (seen in 2.13)."""
    if not (torch.compiler.is_dynamo_compiling() and carry and xs) or modes.has_transform():
        return None
    # A trial step shows whether `advance` closes over anything that needs a gradient.
    moved, ys = advance(carry, [x[0] for x in xs])
    if any(x.requires_grad for x in (*moved, *ys)) or not _can_nest_graphs():
        return None

    def step(carry: Arrays, x: Arrays) -> tuple[tuple[Tensor, ...], ...]:
        return tuple(map(_fresh, advance(carry, x)))

    found: Any = modes.scan(step, _fresh(carry), _fresh(xs), reverse=reverse)
    return found


@loops.traced_branch.kernel("torch", differentiable=True)
def _(backend: Backend, test: Tensor, if_true: Branch, if_false: Branch, xs: Arrays) -> Any:
    if torch.compiler.is_dynamo_compiling() and not modes.has_transform():
        # The op records the structure of a branch's results as a side effect. `torch.cond` forbids
        # side effects, so each branch is called once outside it.
        if_true(*xs), if_false(*xs)
        if _can_nest_graphs():
            return torch.cond(
                test,
                lambda *xs: _fresh(if_true(*xs)),
                lambda *xs: _fresh(if_false(*xs)),
                _fresh(xs),
            )
    first = partial(_guarded, backend, test, if_true)
    second = partial(_guarded, backend, ~test, if_false)
    return loops.traced_branch.portable(backend, test, first, second, xs)


def _can_nest_graphs() -> bool:
    from ..graph import can_nest_graphs  # importing the compiler takes time

    return can_nest_graphs()  # type: ignore[no-any-return]


def _guarded(backend: Backend, test: Tensor, branch: Branch, *xs: Tensor) -> Arrays:
    with _GuardingOutsiders(backend, test, xs):
        return branch(*xs)


class _GuardingOutsiders(TorchFunctionMode):
    """Keeps NaN from the branch not taken out of the gradients of tensors that it closes over.

    Each such tensor is passed through `only_where`, as the operands are.
    """

    def __init__(self, backend: Backend, test: Tensor, operands: Sequence[Tensor]) -> None:
        super().__init__()
        self._guard = partial(loops.only_where, backend, test)
        self._stand_ins = {id(x): (x, x) for x in operands}

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        args, kwargs = map_leaves(self._stand_in, (args, kwargs or {}), torch.is_tensor)
        result = function(*args, **kwargs)
        self._stand_ins |= {id(x): (x, x) for x in leaves(result, torch.is_tensor)}
        return result

    def _stand_in(self, x: Tensor) -> Tensor:
        # The compiler does not show what `torch.func.grad` tracks.
        if id(x) not in self._stand_ins and (torch.compiler.is_compiling() or modes.is_tracked(x)):
            self._stand_ins[id(x)] = x, self._guard(x)  # holding `x` stops reuse of its id
        return self._stand_ins.get(id(x), (x, x))[1]
