"""Loops and branches over a caller's functions."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from .._types import Array
from .backend import Backend
from .ceilings import GRAPH_STEPS
from .primitive import primitive

Condition: TypeAlias = Callable[[Sequence[Array]], Array]
Step: TypeAlias = Callable[[Sequence[Array]], Sequence[Array]]
Arrays: TypeAlias = Sequence[Array]
Advance: TypeAlias = Callable[[Arrays, Arrays], tuple[Arrays, Arrays]]
Branch: TypeAlias = Callable[..., Arrays]

NEEDS_MAX_STEPS = (
    "while_loop: give max_steps, which is needed under vmap, on lazy arrays such as Dask's, and to "
    "differentiate a traced loop"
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
        raise MemoryError(f"max_steps asks for {max_steps} steps, which is too many to trace")
    xp, start = backend.xp, [backend.detach(x) for x in state]
    for _ in range(max_steps):
        goes_on = cond(state)
        # Past the end the body may give NaN, which would reach the gradient.
        moved = body([xp.where(goes_on, *pair) for pair in zip(state, start, strict=True)])
        state = [xp.where(goes_on, *pair) for pair in zip(moved, state, strict=True)]
    return state


@primitive
def steps(
    backend: Backend, advance: Advance, carry: Arrays, xs: Arrays, count: int, reverse: bool
) -> tuple[Arrays, Arrays]:
    """Run `carry, y = advance(carry, x)` on each slice; give the last carry and the stacked `y`.

    There is at least one slice.
    """
    if count > GRAPH_STEPS and any(backend.is_lazy(x) for x in (*carry, *xs)):
        raise MemoryError(f"the loop has {count} steps, which is too many to trace")
    xp, rows = backend.xp, []
    slices = [xp.unstack(x) for x in xs]
    for k in reversed(range(count)) if reverse else range(count):
        carry, y = advance(carry, [x[k] for x in slices])
        rows.append(y)
    return carry, [xp.stack(list(y)) for y in zip(*(rows[::-1] if reverse else rows), strict=True)]


def either(backend: Backend, test: Array, if_true: Branch, if_false: Branch, xs: Arrays) -> Arrays:
    """Apply one of two functions to `xs`, as the 0-d `test` says. Their results must be alike."""
    known = backend.known(test)
    if known is None:
        return traced_branch(backend, test, if_true, if_false, xs)
    return (if_true if known else if_false)(*xs)


@primitive
def traced_branch(
    backend: Backend, test: Array, if_true: Branch, if_false: Branch, xs: Arrays
) -> Arrays:
    """`either`, where `test` cannot be read. Both branches run."""
    with backend.quiet():
        first = if_true(*[only_where(backend, test, x) for x in xs])
        second = if_false(*[only_where(backend, ~test, x) for x in xs])
    return [backend.xp.where(test, *pair) for pair in zip(first, second, strict=True)]


@primitive
def only_where(backend: Backend, test: Array, x: Array) -> Array:
    """The same values. Unless `test` holds, no gradient comes back through them, not even NaN."""
    fixed = backend.detach(x)
    is_inexact = backend.traits[x.dtype].is_inexact
    return backend.xp.where(test, x, fixed) if is_inexact and fixed is not x else x
