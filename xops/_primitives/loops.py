"""A loop whose length depends on values."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from .._types import Array
from .backend import Backend, primitive

Condition: TypeAlias = Callable[[Sequence[Array]], Array]
Step: TypeAlias = Callable[[Sequence[Array]], Sequence[Array]]

NEEDS_MAX_STEPS = (
    "while_loop: give max_steps, which it needs under vmap, on lazy arrays such as Dask's, and for "
    "a gradient while it is traced"
)


@primitive
def while_loop(
    backend: Backend, cond: Condition, body: Step, state: Sequence[Array], max_steps: int | None
) -> Sequence[Array]:
    """Apply `body`, which keeps shapes and dtypes, while the 0-d array `cond(state)` is true.

    Where that cannot be read, all `max_steps` are taken, and those past the end are discarded.
    """
    xp, start, steps = backend.xp, [backend.detach(x) for x in state], 0
    while max_steps is None or steps < max_steps:
        goes_on = cond(state)
        if (known := backend.known(goes_on)) is not None:
            if not known:
                break
            state = body(state)
        elif max_steps is None:
            raise TypeError(NEEDS_MAX_STEPS)
        else:
            # Past the end the body may give NaN, which would reach the gradient.
            moved = body([xp.where(goes_on, *pair) for pair in zip(state, start, strict=True)])
            state = [xp.where(goes_on, *pair) for pair in zip(moved, state, strict=True)]
        steps += 1
    return state
