"""Arguments that decide the shape of a result, and so must be read even if they are arrays."""

from typing import Any

import numpy as np

from .._args.literals import SEQUENCES
from .._backends import backend_of
from .._call import Call


def as_nested_lists(call: Call, name: str, value: Any) -> Any:
    """Convert the arrays and sequences in `value` to lists, and its scalars to Python numbers."""
    if isinstance(value, SEQUENCES):
        return [item if type(item) is int else as_nested_lists(call, name, item) for item in value]
    backend = backend_of(value)
    if backend is None:
        return value.item() if isinstance(value, np.generic) else value
    problem = f"{name} must be known now, but it is a traced or lazy array; pass Python ints"
    return backend.concrete(backend.clean(value), lambda: call.type_error(problem))
