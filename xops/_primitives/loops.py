"""A loop whose length depends on values."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from .._types import Array
from .backend import Backend
from .ceilings import GRAPH_STEPS
from .primitive import primitive

Condition: TypeAlias = Callable[[Sequence[Array]], Array]
Step: TypeAlias = Callable[[Sequence[Array]], Sequence[Array]]

NEEDS_MAX_STEPS = (
    "while_loop: give max_steps, which it needs under vmap, on lazy arrays such as Dask's, and for "
    "a gradient while it is traced"
)


def while_loop(
    backend: Backend, cond: Condition, body: Step, state: Sequence[Array], max_steps: int | None
) -> Sequence[Array]:
    """Apply `body`, which keeps shapes and dtypes, while the 0-d array `cond(state)` is true."""
    while max_steps != 0:
        goes_on = backend.known(cond(state))
        if goes_on is None:
            return traced_loop(backend, cond, body, state, max_steps)
        if not goes_on:
            break
        state, max_steps = body(state), None if max_steps is None else max_steps - 1
    return state


@primitive
def traced_loop(
    backend: Backend, cond: Condition, body: Step, state: Sequence[Array], max_steps: int | None
) -> Sequence[Array]:
    """`while_loop`, where `cond` cannot be read. Steps past the end are taken and discarded."""
    if max_steps is None:
        raise TypeError(NEEDS_MAX_STEPS)
    if max_steps > GRAPH_STEPS:
        raise MemoryError(f"max_steps asks for {max_steps} steps, each of which must be traced")
    xp, start = backend.xp, [backend.detach(x) for x in state]
    for _ in range(max_steps):
        goes_on = cond(state)
        # Past the end the body may give NaN, which would reach the gradient.
        moved = body([xp.where(goes_on, *pair) for pair in zip(state, start, strict=True)])
        state = [xp.where(goes_on, *pair) for pair in zip(moved, state, strict=True)]
    return state
