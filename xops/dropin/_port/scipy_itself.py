"""SciPy as ported code sees it: on the backend where xops covers a call, and else on the host."""

import inspect
import sys
from functools import cache, wraps
from typing import Any

import numpy as np

from .._storage.array import Value, Weak, fresh
from .._storage.hosting import Function, call_on_host, can_host, instead
from .._storage.scope import HOST, Unsupported
from .._storage.values import arrays_in, as_value, mapped, natives, on_host, place_for
from .arguments import is_native

_SETTINGS = frozenset({"axes", "footprint", "origin", "radius", "sigma", "size"})
_REAL_ONLY = ("special", "median_filter")


def counterpart(function: Any) -> Function | None:
    """What stands for one of SciPy's functions, if xops has a form of it."""
    if "scipy" not in sys.modules or not isinstance(name := getattr(function, "__name__", 0), str):
        return None
    from .scipy_forms import FORMS  # it loads the special functions

    for module, forms in FORMS.items():
        if name in forms and getattr(sys.modules.get(f"scipy.{module}"), name, None) is function:
            return _standing_for(function, forms[name], module in _REAL_ONLY or name in _REAL_ONLY)
    return None


@cache
def _standing_for(function: Any, form: Function, is_real_only: bool) -> Function:
    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        if can_host((args, options), with_leave=False):
            return call_on_host(function, args, options)
        try:
            return _on_backend(function, form, is_real_only, args, options)
        except Unsupported as error:
            caught = error
        return instead(caught, function, args, options)

    return call


def _on_backend(
    function: Any, form: Function, is_real_only: bool, args: Any, options: dict[str, Any]
) -> Any:
    is_ufunc = isinstance(function, np.ufunc)
    if "out" in options or (is_ufunc and (options or len(args) != function.nin)):
        raise Unsupported("xops covers only its operands")
    try:
        bound = inspect.signature(form).bind(None, *args, **options)
    except TypeError as error:
        raise Unsupported(f"xops does not cover these arguments: {error}") from error
    for name, x in bound.arguments.items():
        if name in _SETTINGS:
            bound.arguments[name] = mapped(_as_setting, x)
        elif name == "input":
            bound.arguments[name] = as_value(x)
    args, options = bound.args[1:], bound.kwargs
    dtypes: list[Any] = []
    if is_ufunc:
        args, dtypes = _for_loop(function, args)

    values = [as_value(x) for x in arrays_in((args, options))]
    kinds = {x.dtype.char for x in values} | {"D" for x in args if isinstance(x, complex)}
    if "e" in kinds or (is_real_only and kinds & {*"FD"}):
        raise Unsupported("xops does not cover this dtype")
    place = place_for(values)
    arrays = iter(natives(values, place, dtypes or [None] * len(values)))
    args, options = mapped(lambda x: next(arrays) if arrays_in(x) else x, (args, options))

    def wrapped(y: Any) -> Any:
        if not (is_native(y) or isinstance(y, np.generic)):
            return y
        array: Any = fresh(place, y)
        return array if array.ndim else array[()]

    return mapped(wrapped, form(place.xp, *args, **options))


def _for_loop(ufunc: np.ufunc, args: Any) -> tuple[list[Value], list[Any]]:
    """The operands, and the dtypes in which SciPy would take them."""
    values = [as_value(x) for x in args]
    given: Any = [
        float if type(x) is Weak else type(x) if type(x) in (int, float) else value.dtype
        for x, value in zip(args, values, strict=True)
    ]
    if any(value.dtype.kind == "c" for value in values):
        raise Unsupported("xops does not cover complex arguments")
    return values, [ufunc.resolve_dtypes((*given, None))[-1]] * len(values)


def _as_setting(x: Any) -> Any:
    """Sizes and the like stay numbers, which a trace can read."""
    is_constant = arrays_in(x) and as_value(x)._buffer.place is HOST
    return on_host(as_value(x), "an option").tolist() if is_constant else x
