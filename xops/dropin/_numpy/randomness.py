"""`numpy.random`, with NumPy's own streams, which are drawn on the host."""

from functools import wraps
from typing import Any

import numpy as np

from .._storage.array import Value
from .._storage.hosting import Function, StandIn, call_on_host
from .._storage.refusal import refusal
from .._storage.scope import current
from .._storage.writing import assign

GENERATORS = (np.random.Generator, np.random.RandomState)
_REORDERING = ("choice", "permutation", "shuffle")
_STATEFUL = ("seed", "set_state")


def drawing(function: Function) -> Function:
    """A function of `numpy.random`, or a generator's method."""
    name = function.__name__

    @wraps(function)
    def draw(*args: Any, **options: Any) -> Any:
        scope, owner = current(), getattr(function, "__self__", None)
        if not isinstance(owner, GENERATORS):
            owner = np.random.random.__self__  # type: ignore[attr-defined]
        if name in _STATEFUL or name == "default_rng":
            result = call_on_host(function, args, options, "if untracked")
            is_seeded = any(x is not None for x in (*args, *options.values()))
            if is_seeded and scope.is_traced:
                scope.seeded.add(id(owner if result is None else result))
            return Generator(result) if result is not None else None
        if scope.is_traced and id(owner) not in scope.seeded and name != "get_state":
            problem = "a trace would repeat these random numbers in every call"
            raise refusal(problem, "draw them outside, and pass them in")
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


class Generator(StandIn):
    """A `Generator` or a `RandomState`, whose draws are arrays of this module."""

    def __init__(self, original: Any) -> None:
        self.original = original

    def __getattr__(self, name: str) -> Any:
        member = getattr(object.__getattribute__(self, "original"), name)
        return drawing(member) if callable(member) else member

    def __reduce__(self) -> tuple[Any, ...]:
        return Generator, (self.original,)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.original)


class GeneratorType(type):
    """The class `Generator` or `RandomState`."""

    original: type

    def __call__(cls, *args: Any, **options: Any) -> Generator:
        made = call_on_host(cls.original, args, options, "if untracked")
        if current().is_traced and (args or options):
            current().seeded.add(id(made))
        return Generator(made)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.original)
