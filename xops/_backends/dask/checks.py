"""Checks of values, which run when the array that they guard is computed."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from types import CellType, FunctionType
from typing import Any

from ..._types import Array
from . import standard
from .graphs import chunkwise, from_tasks, new_name

Error = Callable[[], Exception]

is_explaining = ContextVar("is_explaining", default=False)
"""True while a failed check builds its message, for which it may compute values."""


def require(x: Array, condition: Array, error: Error) -> Array:
    """A condition on each element is checked chunk by chunk, so that none waits for the rest."""
    if condition.chunks != x.chunks:
        condition = standard.all(condition)
    # `error` gets a task of its own, so that its closure is sent to each worker only once.
    held = partial(_hold, _as_of_now(error))
    explanation = from_tasks(new_name("error"), lambda _: (held,), (), None, [])
    operands = [(each, range(each.ndim)) for each in (x, condition, explanation)]
    return chunkwise(_checked, range(x.ndim), *operands, dtype=x.dtype)


def _as_of_now(error: Any) -> Error:
    """Copy a closure with its variables' current values.

    The caller may later rebind one of them to the checked array, which would then refer to itself.
    """
    if getattr(error, "__closure__", None) is None:
        return error  # type: ignore[no-any-return]
    cells = tuple(CellType(cell.cell_contents) for cell in error.__closure__)
    return FunctionType(error.__code__, error.__globals__, None, error.__defaults__, cells)


def _hold(error: Error) -> Error:
    return error


def _checked(chunk: Any, condition: Any, error: Error) -> Any:
    if condition.all():
        return chunk
    token = is_explaining.set(True)
    try:
        raise error()
    finally:
        is_explaining.reset(token)
