"""Raising the errors that NumPy would raise.

Backends do not report floating-point errors, so a call is repeated on the host when `errstate` asks
for them. A backend's own exceptions are translated, since code catches NumPy's by class.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np

from ..._infer import infer
from .._storage.array import Value
from .._storage.hosting import call_on_host
from .._storage.refusal import refusal
from .._storage.scope import Unsupported
from .._storage.values import arrays_in, as_value, detached, is_readable, mapped

_CHECKED = frozenset(["raise", "call", "log"])
_ERRSTATE: Any = import_module("numpy._core.umath")._extobj_contextvar


def is_checking() -> bool:
    """Whether the current `errstate` does more than warn about a floating-point error."""
    return _is_checking(_ERRSTATE.get())


@lru_cache(1)
def _is_checking(_: object) -> bool:
    """`geterr` takes as long as a small operation, so it is asked once for each state."""
    return not _CHECKED.isdisjoint(np.geterr().values())


def check_floating_point(function: Callable[..., Any], args: Sequence[Any], options: Any) -> None:
    """Under an `errstate` that does more than warn, repeat the call on the host."""
    if not is_checking():
        return
    if not all(is_readable(as_value(x)) for x in arrays_in((args, options))):
        problem = "errstate asks for floating-point errors, but the arrays are traced or lazy"
        raise refusal(problem, 'set errstate to "ignore", and test the result with isfinite')
    args, options = mapped(lambda x: detached(x) if isinstance(x, Value) else x, (args, options))
    call_on_host(function, args, options, "always")


def as_numpy_would(
    error: Exception, function: Callable[..., Any], *args: Any, **options: Any
) -> Exception:
    """The exception to raise in place of a backend's `error`.

    If shape inference finds the arguments at fault, this is its ValueError or IndexError. Otherwise
    it is `Unsupported`.
    """
    try:
        infer(function, *args, **options)
    except (ValueError, IndexError) as mismatch:
        return mismatch
    except Exception:
        pass
    return Unsupported("the backend raised this error: " + str(error).partition("\n")[0])
