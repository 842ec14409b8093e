"""Arguments that are single Python values: integers, flags and choices."""

import operator
import reprlib
from collections.abc import Collection
from typing import Any

import numpy as np

from .._backends import Backend, backend_of
from .._call import Call
from .._shapes import element_count


def describe(value: Any) -> str:
    """A short account of a received value, for error messages."""
    if backend_of(value) is not None:
        return f"an array of dtype {value.dtype} and shape {tuple(value.shape)}"
    return f"{type(value).__name__} {reprlib.repr(value)}"


def as_integer(call: Call, name: str, value: Any) -> int:
    """An int, from any integer scalar or an integer array or list of one element."""
    if type(value) is int:
        return value
    if type(value) is list and len(value) == 1:
        value = value[0]
    backend = backend_of(value)
    if backend is None:
        # torch.compile sees a NumPy scalar as an array, which PyTorch 2.11 refuses as an index.
        if isinstance(value, np.ndarray):
            return as_integer(call, name, value.item())
        if hasattr(value, "__index__") and not isinstance(value, (bool, np.bool)):
            # Converting a symbolic size would fix it at its present value.
            return value if type(value).__name__ == "SymInt" else operator.index(value)
    elif element_count(value) == 1:
        value = backend.clean(value)
        traits = backend.traits.get(value.dtype)
        if traits is not None and traits.is_integer:
            return int(np.asarray(_values_of(call, name, backend, value), object).item())
    raise call.type_error(f"{name} must be an integer, got {describe(value)}")


def _values_of(call: Call, name: str, backend: Backend, x: Any) -> Any:
    """Read an array's values without reshaping it, which `jax.jit` traces even for a constant."""
    problem = f"{name} must be known now, but it is a traced or lazy array; pass an int"
    return backend.concrete(x, lambda: call.type_error(problem))


def as_count(call: Call, name: str, value: Any) -> int:
    count = as_integer(call, name, value)
    if count < 0:
        raise call.value_error(f"{name} must not be negative, got {count}")
    return count


def as_flag(call: Call, name: str, value: Any) -> bool:
    """A bool, from a bool or from 0 or 1."""
    if type(value) is bool:
        return value
    if isinstance(value, (int, np.integer, np.bool)) and value in (0, 1):
        return bool(value)
    raise call.type_error(f"{name} must be True or False, got {describe(value)}")


def as_choice(call: Call, name: str, value: Any, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    problem = f"{name} must be one of {', '.join(map(repr, choices))}, got {describe(value)}"
    raise call.value_error(problem) if isinstance(value, str) else call.type_error(problem)


def as_integers(call: Call, name: str, values: Any) -> tuple[int, ...]:
    """A tuple of ints, from one integer or a sequence or 1-d array of them."""
    if not isinstance(values, (tuple, list, range)):
        if (backend := backend_of(values)) is None or values.ndim != 1:
            return (as_integer(call, name, values),)
        values = _values_of(call, name, backend, backend.clean(values))
    return tuple([as_integer(call, name, value) for value in values])
