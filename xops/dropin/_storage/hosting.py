"""Calls that only the host can make: NumPy's on other dtypes, and compiled code."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import numpy as np

from .array import Scalar, Value, Weak, layout
from .layout import inverse, memory_order
from .refusal import USE_HOST, refusal
from .scope import HOST, NUMERIC, NotNumeric, Unsupported, current, place_of_native
from .values import arrays_in, borrowed, from_host, mapped, on_host
from .writing import assign

Function = Callable[..., Any]
Access = Literal["if allowed", "if untracked", "always"]


class StandIn:
    """An object in place of one of NumPy's, which the host gets instead."""

    original: Any


def call_on_host(
    function: Function,
    args: Any,
    options: dict[str, Any],
    access: Access = "if allowed",
    reason: str = "it has no portable form",
) -> Any:
    """Call with NumPy's arrays, and take back the results and any writes.

    `access` says when a backend's array may be copied to the host.
    """
    name = getattr(function, "__name__", "the function")
    given: dict[int, tuple[Value, Any, Any]] = {}

    def hosted(x: Any) -> Any:
        if not isinstance(x, Value) and place_of_native(x) not in (None, HOST):
            x = borrowed(x)
        if not isinstance(x, Value):
            return x.original if isinstance(x, StandIn) else x
        if id(x) not in given:
            if x._buffer.place is not HOST and access == "if allowed" and not current().allows_host:
                raise refusal(f"{name} runs only on the host, since {reason}", USE_HOST)
            values = on_host(x, name, detach=access == "always")
            given[id(x)] = x, _for_numpy(x, values), values
        return given[id(x)][1]

    args, options = mapped(hosted, (args, options))
    result = function(*args, **options)
    for x, array, before in given.values():
        is_a_copy = x._buffer.place is not HOST and type(array) is np.ndarray
        if is_a_copy and not np.array_equal(array, before, equal_nan=True):
            assign(x, array)

    others = [x for x in arrays_in((args, options)) if isinstance(x, np.ndarray)]

    def taken_back(y: Any) -> Any:
        if type(y) is not np.ndarray or y.dtype not in NUMERIC:
            return y
        for x, array, _ in given.values():
            if y is array:
                return x
            if x._buffer.place is HOST and np.may_share_memory(y, array):
                x._buffer.is_borrowed = True
        is_shared = any(np.may_share_memory(y, x) for x in others)
        return borrowed(y) if is_shared or not _owns_memory(y) else from_host(y)

    return mapped(taken_back, result)


def _owns_memory(x: Any) -> bool:
    """False for a view of a file or of a bytearray, which must see writes."""
    return x is None or (type(x) is np.ndarray and _owns_memory(x.base))


def _for_numpy(x: Value, values: Any) -> Any:
    if isinstance(x, Scalar):
        return values.item() if type(x) is Weak else values[()]
    if x._buffer.place is HOST:
        values = values.view()
        values.flags.writeable &= x._is_writeable and not x._buffer.is_constant
        return values
    order = memory_order(layout(x).strides)
    return values.transpose(order).copy().transpose(inverse(order))


def hosted(function: Function, access: Access = "if allowed") -> Function:
    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        return call_on_host(function, args, options, access)

    return call


def instead(error: Unsupported, function: Function, args: Any, options: dict[str, Any]) -> Any:
    """Make on the host the call that raised this."""
    access: Access = "if untracked" if isinstance(error, NotNumeric) else "if allowed"
    return call_on_host(function, args, options, access, str(error))


def or_on_host(original: Function, portable: Function) -> Function:
    """`portable`, in place of NumPy's function, which gets the calls that it cannot make."""

    @wraps(original)
    def call(*args: Any, **options: Any) -> Any:
        try:
            return portable(*args, **options)
        except Unsupported as error:
            caught = error
        return instead(caught, original, args, options)

    return call


def can_host(tree: Any, *, with_leave: bool = True) -> bool:
    """Whether the arrays are all on the host or, `with_leave`, may be copied there."""
    if with_leave and current().allows_host:
        return True
    places = [
        x._buffer.place if isinstance(x, Value) else place_of_native(x) for x in arrays_in(tree)
    ]
    return all(place is HOST for place in places)
