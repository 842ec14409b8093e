"""What ported code calls in place of the functions of SciPy and bottleneck.

A call runs on the backend if `scipy_forms`, `numpy_forms` or `roots` has a form that covers it. If
the form raises `Unsupported`, or no argument holds a backend's array, the original runs on the
host.
"""

import inspect
import sys
from contextlib import suppress
from functools import cache, partial, wraps
from operator import attrgetter
from typing import Any

import numpy as np

from .._numpy.sparing import spared
from .._storage.array import Value, Weak, fresh
from .._storage.hosting import Function, call_on_host, instead
from .._storage.scope import HOST, NotNumeric, Unsupported
from .._storage.values import (
    arrays_in,
    as_value,
    is_array,
    is_readable,
    mapped,
    natives,
    on_host,
    place_for,
)
from . import roots
from .reach import any_backend_array
from .sources import twin

_PARTS = "fft interpolate linalg ndimage optimize signal spatial.distance special"
_MODULES = ("bottleneck", *[f"scipy.{name}" for name in _PARTS.split()])
_SETTINGS = frozenset({"axes", "footprint", "origin", "radius", "sigma", "size"})
_REAL_ONLY = ("special", "median_filter")


def counterpart(function: Any) -> Function | None:
    """What stands for one of SciPy's functions or bottleneck's, if xops has a form of it."""
    return _known(tuple([name for name in _MODULES if name in sys.modules])).get(id(function))


@cache
def _known(modules: tuple[str, ...]) -> dict[int, Function]:
    """The forms for the modules that have been imported, by the id of what they stand for."""
    from . import numpy_forms, scipy_forms  # they load the special functions

    found = {}
    for module in modules:
        library, short = sys.modules[module], module.removeprefix("scipy.")
        for name, form in scipy_forms.FORMS.get(short, {}).items():
            if function := getattr(library, name, None):
                is_real_only = short in _REAL_ONLY or name in _REAL_ONLY
                run = partial(_on_backend, function, form, is_real_only)
                found[id(function)] = _standing_for(function, run)
        for name, form in numpy_forms.FORMS.get(module, {}).items():
            with suppress(AttributeError):
                function = attrgetter(name)(library)
                found[id(function)] = _standing_for(function, partial(_through_numpy, form))
        if module == "scipy.optimize":
            for function in attrgetter(*roots.NAMES)(library):
                solve = roots.solving(function)
                found[id(function)] = _standing_for(
                    function, lambda xs, options, f=solve: f(*xs, **options)
                )
    return found


def _standing_for(function: Any, run: Function) -> Function:
    """Make the replacement for `function`, which tries `run` and falls back to the host."""

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        if not any_backend_array(*args, *options.values()):
            return call_on_host(function, args, options)
        try:
            return run(args, options)
        except Unsupported as error:
            caught = error
        return instead(caught, function, args, options)

    return call


def _bound(form: Function, args: Any, options: dict[str, Any]) -> inspect.BoundArguments:
    try:
        return inspect.signature(form).bind(*args, **options)
    except TypeError as error:
        raise Unsupported(f"xops does not support these arguments ({error})") from error


def _through_numpy(form: Any, args: Any, options: dict[str, Any]) -> Any:
    """Run a form from `numpy_forms`, as ported code."""
    _bound(form, args, options)
    return (twin(form) or form)(*args, **options)


def _on_backend(
    function: Any, form: Function, is_real_only: bool, args: Any, options: dict[str, Any]
) -> Any:
    """Run a form from `scipy_forms` on the backend's own arrays, and wrap its result."""
    is_ufunc = isinstance(function, np.ufunc)
    if "out" in options or (is_ufunc and (options or len(args) != function.nin)):
        raise Unsupported("xops supports only its operands, and no options such as 'out'")
    bound = _bound(form, (None, *args), options)
    for name, x in bound.arguments.items():
        if name in _SETTINGS:
            bound.arguments[name] = mapped(_as_setting, x)
        elif name == "input":
            bound.arguments[name] = as_value(x)
    args, options = bound.args[1:], bound.kwargs
    image = bound.arguments.get("input")
    if (
        image is not None
        and image.dtype.kind in "iu"
        and all(is_readable(as_value(x)) for x in arrays_in((args, options)))
    ):
        raise NotNumeric("the result for an image of integers depends on SciPy's exact rounding")
    dtypes: list[Any] = []
    if is_ufunc:
        args, dtypes = _for_loop(function, args)

    values = [as_value(x) for x in arrays_in((args, options))]
    kinds = {x.dtype.char for x in values} | {"D" for x in args if isinstance(x, complex)}
    if "e" in kinds or (is_real_only and kinds & {*"FD"}):
        raise Unsupported("xops does not support it for the dtype of these arguments")
    place = place_for(values)
    arrays = iter(natives(values, place, dtypes or [None] * len(values)))
    args, options = mapped(lambda x: next(arrays) if arrays_in(x) else x, (args, options))

    def wrapped(y: Any) -> Any:
        if not (is_array(y) or isinstance(y, np.generic)):
            return y
        array: Any = fresh(place, y)
        return array if array.ndim else array[()]

    if is_ufunc:
        return wrapped(spared(place, function.__name__, partial(form, place.xp), args))
    return mapped(wrapped, form(place.xp, *args, **options))


def _for_loop(ufunc: np.ufunc, args: Any) -> tuple[list[Value], list[Any]]:
    """The operands, and the dtypes in which SciPy would take them."""
    values = [as_value(x) for x in args]
    given: Any = [
        float if type(x) is Weak else type(x) if type(x) in (int, float) else value.dtype
        for x, value in zip(args, values, strict=True)
    ]
    if any(value.dtype.kind == "c" for value in values):
        raise Unsupported("xops does not support it for complex arguments")
    return values, [ufunc.resolve_dtypes((*given, None))[-1]] * len(values)


def _as_setting(x: Any) -> Any:
    """Convert a size or similar option on the host to Python numbers, which tracing can read."""
    is_constant = arrays_in(x) and as_value(x)._place is HOST
    return on_host(as_value(x), "an option").tolist() if is_constant else x
