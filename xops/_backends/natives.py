"""What the entries of each backend's `native.py` are made from.

An entry gets the user's arguments unchecked. It takes only the plainest calls, and leaves all
others, and so every error, to the op's body.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from .._primitives.backend import Backend
from .._types import DType

Function = Callable[..., Any]

_FITS_SINGLE_PRECISION = 1e38


def native(function: Function, dtypes: Collection[DType], when: Function) -> Function:
    """For a first array in one of these dtypes, if `when` accepts the arguments and holds."""

    def entry(backend: Backend, /, *args: Any, **options: Any) -> Any:
        if not (args and backend.is_clean(args[0]) and args[0].dtype in dtypes):
            return None
        try:
            suits = when(*args, **options)
        except TypeError:  # it has no such parameters
            return None
        return function(*args, **options) if suits else None

    return entry


def unless_refused(function: Function, *errors: type[Exception]) -> Function:
    """For a function that checks values as it goes. The body then says what is wrong."""

    def attempt(*args: Any, **options: Any) -> Any:
        with suppress(*errors):
            return function(*args, **options)

    return attempt


def elementwise(function: Function, dtypes: Collection[DType], count: int = 1) -> Function:
    """For arrays that share one of these dtypes and, 0-d ones aside, a shape; or Python floats."""

    def entry(backend: Backend, /, *args: Any, **options: Any) -> Any:
        arrays = [x for x in args if backend.is_clean(x)]
        if options or len(args) != count or not arrays or arrays[0].dtype not in dtypes:
            return None
        dtype, device = arrays[0].dtype, backend.device(arrays[0])
        traits = backend.traits[dtype]
        takes_floats = traits.kind == "f" and not traits.is_half
        operands = []
        for x in args:
            if takes_floats and type(x) is float and abs(x) < _FITS_SINGLE_PRECISION:
                x = backend.scalar(x, dtype, device)
            elif not (backend.is_clean(x) and x.dtype == dtype and backend.device(x) == device):
                return None
            operands.append(x)
        return function(*operands) if len({x.shape for x in arrays if x.ndim}) < 2 else None

    return entry


def is_axis(axis: Any, x: Any) -> bool:
    return axis is None or (type(axis) is int and -x.ndim <= axis < x.ndim)
