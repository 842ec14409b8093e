"""Random numbers from `numpy.random` and Python's `random`.

They are drawn on the host by the original generators, so a seed gives the same stream on every
backend. A trace would bake the numbers in as constants, so drawing is refused under tracing unless
the call has seeded the generator itself.
"""

import random
from functools import wraps
from typing import Any

import numpy as np

from .._storage.array import Value
from .._storage.hosting import Function, call_on_host
from .._storage.refusal import refusal
from .._storage.scope import current
from .._storage.writing import assign

GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_REORDERING = ("choice", "permutation", "shuffle")
_SEEDING = ("seed", "set_state", "setstate", "default_rng")


def making(kind: Any) -> Function:
    """Wrap a generator's class, so that a generator created with a seed is recorded as seeded."""
    return lambda *args, **options: _seeded(kind, None, args, options)


def _seeded(function: Function, owner: Any, args: Any, options: dict[str, Any]) -> Any:
    """Call a function that creates or seeds a generator, and record whether it got a seed."""
    result = call_on_host(function, args, options, "if untracked")
    if (run := current().run) and any(x is not None for x in (*args, *options.values())):
        run.seeded.add(id(owner if result is None else result))
    return result


def drawing(function: Function) -> Function:
    """Wrap a function of `numpy.random`, or a generator's method, to draw on the host."""
    name, owner = function.__name__, getattr(function, "__self__", None)
    if not isinstance(owner, GENERATORS):
        owner = np.random.random.__self__  # type: ignore[attr-defined]

    @wraps(function)
    def draw(*args: Any, **options: Any) -> Any:
        scope = current()
        if name in _SEEDING:
            return _seeded(function, owner, args, options)
        is_seeded = scope.run is not None and id(owner) in scope.run.seeded
        if scope.is_traced and not is_seeded and name not in ("get_state", "getstate"):
            problem = "a traced function would repeat the same random numbers in every call"
            raise refusal(problem, "draw them outside the function, and pass them as an argument")
        if isinstance(owner, random.Random) or (name == "shuffle" and type(args[0]) is list):
            return function(*args, **options)
        if args and isinstance(args[0], Value) and args[0].ndim and name in _REORDERING:
            return _reordered(function, *args, **options)
        return call_on_host(function, args, options, "if untracked")

    return draw


def _reordered(function: Function, x: Any, *args: Any, **options: Any) -> Any:
    """Draw positions instead of elements, so that the gradient is kept."""
    axis = options.pop("axis", args[0] if args and function.__name__ != "choice" else 0)
    args = args if function.__name__ == "choice" else ()
    positions = np.arange(x.shape[axis])
    drawn = call_on_host(function, (positions, *args), options, "if untracked")
    if drawn is None:
        return assign(x, x.take(positions, axis))
    return x[(*[slice(None)] * (axis % x.ndim), drawn)]
