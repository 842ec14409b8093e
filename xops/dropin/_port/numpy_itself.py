"""What ported code calls in place of each of NumPy's functions.

A function in `_numpy.table` is replaced by that implementation. Most others are written in Python
on top of those, so they are followed like any other package's. The rest are compiled, and run on
the host.
"""

import inspect
from functools import wraps
from types import FunctionType
from typing import Any

import numpy as np

from .._numpy import randomness, table
from .._storage.hosting import Function, call_on_host, hosted
from .._storage.refusal import refusal
from .._storage.scope import callee
from .._storage.values import as_value, carries_gradient, is_array
from .sources import twin
from .touching import package_of

_ONLY_LOOK = frozenset(
    {"array2string", "array_repr", "array_str", "base_repr", "binary_repr", "min_scalar_type"}
    | {"format_float_positional", "format_float_scientific"}
)
"""Functions that only format or inspect values, and so may be given tracked arrays."""
_SAVING = ("save", "savetxt", "savez", "savez_compressed")
_ASK_OF_MASKS = ("filled", "getdata", "getmask", "getmaskarray", "isMaskedArray", "is_masked")
_TAKING_POLY1D = ("polyadd", "polyder", "polyint", "polymul", "polysub", "polyval")
_DISPATCHER = type(np.sum)


def counterpart(f: Any) -> Function | None:
    """What stands for one of NumPy's functions or classes; None if it needs nothing special."""
    if f is np.finfo or f is np.iinfo:
        return lambda dtype: f(as_value(dtype).dtype if is_array(dtype) else dtype)
    if (own := table.by_identity().get(id(f))) is not None:
        return _with_poly1d(f, own) if own.__name__ in _TAKING_POLY1D else own
    if f is np.poly1d.__init__ or (
        package_of(f) == "numpy" and getattr(f, "__name__", "") == "trimseq"
    ):
        return _trimming(f)
    if any(f is kind for kind in randomness.GENERATORS):
        return randomness.making(f)
    if type(f) is np.ufunc:
        is_numpys = getattr(np, f.__name__, None) is f
        return hosted(f) if is_numpys else None
    if not (inspect.isroutine(f) or type(f) is _DISPATCHER):
        return None
    if inspect.ismethoddescriptor(f) and getattr(f, "__objclass__", None) is np.ndarray:
        return lambda x, *args, **options: callee(getattr(x, f.__name__))(*args, **options)
    if package_of(f) != "numpy" or "<locals>" in f.__qualname__:
        return None
    module = f.__globals__["__name__"] if type(f) is FunctionType else f.__module__
    if ".tests." in module:
        return None
    if module.startswith("numpy.random"):
        return randomness.drawing(f)
    if f.__name__ in _ONLY_LOOK or (module.startswith("numpy.testing") and _compares(f)):
        return hosted(f, "always")
    if f.__name__ in _SAVING:
        return hosted(f, "if untracked")
    if module.startswith("numpy.ma") and f.__name__ not in _ASK_OF_MASKS:
        return lambda *args, **options: call_on_host(
            f, args, options, reason="it is for masked arrays"
        )
    if type(f) is _DISPATCHER:
        return _dispatching(f)
    return None if type(f) is FunctionType else hosted(f)


def _compares(f: Any) -> bool:
    """Whether a function of `numpy.testing` is an assertion that compares values."""
    return (
        f.__name__.startswith("assert_")
        and f.__name__ != "assert_"
        and not f.__name__.startswith(("assert_raises", "assert_warns", "assert_no"))
    )


def _dispatching(f: Any) -> Function:
    """Imitate NumPy's dispatcher: try each `__array_function__`, then port NumPy's source."""
    source = f._implementation

    @wraps(f)
    def call(*args: Any, **options: Any) -> Any:
        given = (*args, *options.values())
        for x in [y for z in given for y in (z if isinstance(z, (list, tuple)) else [z])]:
            if not is_array(x) and getattr(type(x), "__array_function__", None):
                result = callee(x.__array_function__)(f, {type(x)}, args, options)
                if result is not NotImplemented:
                    return result
        if type(source) is not FunctionType:
            return call_on_host(f, args, options)
        return callee(source)(*args, **options)

    return call


def _trimming(f: Any) -> Function:
    """Wrap a function that drops a polynomial's highest coefficients if they are 0.

    Dropping a tracked coefficient would lose its gradient, so that is refused.
    """
    is_method = f is np.poly1d.__init__

    def call(*args: Any, **options: Any) -> Any:
        result = (twin(f) or f)(*args, **options)
        given, kept = (args[1:], args[0].coeffs) if is_method else (args, result)
        is_cut = given and not isinstance(given[0], np.poly1d) and np.size(kept) < _count(given[0])
        if is_cut and carries_gradient(as_value(kept)):
            problem = "NumPy drops a highest coefficient of 0, which would cut its gradient"
            raise refusal(problem, "use polyval, or start from a coefficient that is not 0")
        return result

    return call


def _count(coefficients: Any) -> int:
    is_sequence: bool = np.iterable(coefficients)
    return len(coefficients) if is_sequence else 1


def _with_poly1d(f: Function, own: Function) -> Function:
    """Use `own` for arrays of coefficients, and NumPy's source if an argument is a `poly1d`."""
    source = inspect.unwrap(f)

    def call(*args: Any, **options: Any) -> Any:
        has_poly1d = any(isinstance(x, np.poly1d) for x in (*args, *options.values()))
        return ((twin(source) or source) if has_poly1d else own)(*args, **options)

    return wraps(f)(call)
