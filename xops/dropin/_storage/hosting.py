"""Calls that can run only on the host: compiled code, and what xops lacks of NumPy.

`HostCall` replaces the wrappers among the arguments with NumPy arrays, makes the call, and copies
any writes back. `instead` and `or_on_host` use it as the fallback for a call that raises
`Unsupported`.
"""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import numpy as np

from .array import Scalar, Value, layout
from .layout import inverse, memory_order
from .refusal import USE_HOST, refusal
from .scope import HOST, NUMERIC, OUTSIDE, NotNumeric, Unsupported, callee, current, place_of_native
from .values import (
    PYTHONS,
    arrays_in,
    as_numpys,
    as_value,
    borrowed,
    carries_gradient,
    from_host,
    is_readable,
    mapped,
)
from .writing import assign

Function = Callable[..., Any]
Access = Literal["if allowed", "if untracked", "always"]
"""When a backend's array may be copied to the host: if it has no gradient and `host=True` was
given; if it has no gradient; or even if it has one, which the copy then lacks.
"""

_NO_FORM = "xops does not implement it for other backends"


class StandIn:
    """An object that imitates one of NumPy's. A call on the host gets `original` instead."""

    original: Any


class HostCall:
    """One call with NumPy arrays in place of wrappers. Its writes are copied back to them.

    `access` says when a backend's array may be copied to the host. `name` and `reason` go into the
    error if it may not.
    """

    def __init__(self, name: str, access: Access = "if allowed", reason: str = _NO_FORM) -> None:
        self._name, self._access, self._reason = name, access, reason
        self._arrays: dict[int, tuple[Value, Any, Any]] = {}
        """Each wrapper, the array that the call gets, and its values beforehand."""
        self._containers: list[tuple[Any, Any, list[Any]]] = []
        """Each list or dict with a wrapper, the copy that the call gets, and its old contents."""

    def __call__(self, function: Function, args: Any, options: dict[str, Any]) -> Any:
        """Make the call. If it returns one of its arguments, return the caller's original."""
        args = list(map(self.hosted, args))
        options = {name: self.hosted(x) for name, x in options.items()}
        with OUTSIDE.entered():
            result = function(*args, **options)
        for x, array, before in self._arrays.values():
            is_a_copy = x._place is not HOST and type(array) is np.ndarray
            if is_a_copy and not np.array_equal(array, before, equal_nan=True):
                assign(x, array)
        for original, own, before in self._containers:
            after = _contents(own)
            if len(after) != len(before) or any(map(operator.is_not, after, before)):
                original.clear()
                if isinstance(own, dict):
                    original.update({key: self.given(item) for key, item in own.items()})
                else:
                    original.extend(map(self.given, own))
        return self.given(result)

    def hosted(self, x: Any) -> Any:
        """Convert an argument to what the function gets, and remember the pair."""
        if type(x) in PYTHONS:
            return x
        if isinstance(x, (list, dict, tuple)):
            own = mapped(self.hosted, x)
            if own is not x and not isinstance(x, tuple):
                self._containers.append((x, own, _contents(own)))
            return own
        if not isinstance(x, Value) and place_of_native(x) not in (None, HOST):
            x = as_value(x)
        if not isinstance(x, Value):
            return x.original if isinstance(x, StandIn) else x
        if id(x) not in self._arrays:
            self._arrays[id(x)] = x, *self._on_host(x)
        return self._arrays[id(x)][1]

    def given(self, y: Any) -> Any:
        """Undo `hosted`: the wrapper or container that `y` replaced, or else `y`."""
        pairs = [*self._arrays.values(), *self._containers]
        return next((x for x, own, _ in pairs if own is y), y)

    def _on_host(self, x: Value) -> tuple[Any, Any]:
        """The array that the call gets and, if that is a copy, the values to compare it with."""
        if x._place is not HOST and self._access == "if allowed" and not current().allows_host:
            is_tracked = carries_gradient(x) and is_readable(x)
            way_out = (
                "no gradient can pass through the host, so avoid this call, or detach its "
                "arguments and pass host=True to xops.port"
                if is_tracked
                else USE_HOST
            )
            raise refusal(f"{self._name} can run only on the host, because {self._reason}", way_out)
        values = as_numpys(x, self._name, detach=self._access == "always")
        if isinstance(x, Scalar):
            return values, None
        if x._place is HOST:
            return lent_view(x), None
        order = memory_order(layout(x).strides)
        return values.transpose(order).copy().transpose(inverse(order)), values


def _contents(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def lent_view(x: Value) -> Any:
    """Lend the memory of a wrapper on the host, as a NumPy array that shares its writes."""
    x._buffer.lend()
    values = as_numpys(x, "a view")
    if values.flags.writeable and not x._is_writeable:
        values = values.view()
        values.flags.writeable = False
    return values


def call_on_host(
    function: Function,
    args: Any,
    options: dict[str, Any],
    access: Access = "if allowed",
    reason: str = _NO_FORM,
) -> Any:
    """Make a `HostCall`, wrap the arrays that it returns, and move new ones to the backend."""
    call = HostCall(getattr(function, "__name__", "the function"), access, reason)
    result = call(function, args, options)

    def taken_back(y: Any) -> Any:
        y = call.given(y)
        if type(y) is not np.ndarray or y.dtype not in NUMERIC:
            return y
        given = [call.hosted(x) for x in arrays_in((args, options))]
        is_shared = any(np.may_share_memory(y, x) for x in given if isinstance(x, np.ndarray))
        return borrowed(y) if is_shared or not _owns_memory(y) else from_host(y)

    return mapped(taken_back, result)


def _owns_memory(x: Any) -> bool:
    """False for a view of a file or of a bytearray, which must see writes."""
    return x is None or (type(x) is np.ndarray and _owns_memory(x.base))


def hosted(function: Function, access: Access = "if allowed") -> Function:
    """Return a version of `function` that always runs through `call_on_host`."""

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        return call_on_host(function, args, options, access)

    return call


def instead(error: Unsupported, function: Function, args: Any, options: dict[str, Any]) -> Any:
    """Retry a call that raised `error`: by an argument's override if any, else on the host."""
    if not can_host((args, options), if_allowed=False) or current().is_ported:
        result = _by_override(function, args, options)
        if result is not NotImplemented:
            return result
    access: Access = "if untracked" if isinstance(error, NotNumeric) else "if allowed"
    return call_on_host(function, args, options, access, str(error))


def _by_override(function: Function, args: Any, options: dict[str, Any]) -> Any:
    """Offer the call to each argument's `__array_ufunc__` or `__array_function__`.

    NumPy does the same, for an argument such as a quantity with units. The result is NotImplemented
    if no argument takes the call.
    """
    ufunc = getattr(function, "__self__", function)
    is_ufunc = isinstance(ufunc, np.ufunc)
    protocol = "__array_ufunc__" if is_ufunc else "__array_function__"
    if not is_ufunc and not hasattr(function, "_implementation"):
        return NotImplemented
    others: list[Any] = []
    mapped(lambda x: others.append(x) or x, (args, options))  # type: ignore[func-returns-value]
    others = [x for x in others if not arrays_in(x) and getattr(type(x), protocol, None)]
    for x in others:
        override = callee(getattr(x, protocol))
        if is_ufunc:
            method = "__call__" if ufunc is function else function.__name__
            result = override(ufunc, method, *args, **options)
        else:
            result = override(function, {y.__class__ for y in others}, tuple(args), options)
        if result is not NotImplemented:
            return result
    return NotImplemented


def or_on_host(original: Function, portable: Function) -> Function:
    """Return a function that tries `portable`, and on `Unsupported` falls back to `original`."""

    @wraps(original)
    def call(*args: Any, **options: Any) -> Any:
        try:
            return portable(*args, **options)
        except Unsupported as error:
            caught = error.with_traceback(None)
        return instead(caught, original, args, options)

    return call


def can_host(tree: Any, *, if_allowed: bool = True) -> bool:
    """Whether the arrays are all on the host or, `if_allowed`, may be copied there."""
    if if_allowed and current().allows_host:
        return True
    places = [x._place if isinstance(x, Value) else place_of_native(x) for x in arrays_in(tree)]
    return all(place is HOST for place in places)
