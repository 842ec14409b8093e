"""SciPy's root finders, with gradients.

The solver runs on the host, with no gradient. The root then gets its gradient from the implicit
function theorem, by Newton steps that leave its value unchanged.
"""

import inspect
from functools import wraps
from typing import Any

import numpy as np

from .._numpy import creation, views
from .._numpy.table import by_name
from .._storage.array import Value, Weak, fresh, over
from .._storage.hosting import Function, HostCall, call_on_host
from .._storage.scope import callee, current
from .._storage.values import as_value, carries_gradient, detached, native

NAMES = (
    "bisect",
    "brenth",
    "brentq",
    "fsolve",
    "newton",
    "ridder",
    "root",
    "root_scalar",
    "toms748",
)
_FUNCTIONS = ("f", "func", "fun", "fprime", "fprime2", "jac")
_ORDERS = 3
"""Each correction with a fixed Jacobian makes one more order of derivative exact."""


def solving(solver: Function) -> Function:
    """Make the form of one of SciPy's root finders."""

    @wraps(solver)
    def solve(*args: Any, **options: Any) -> Any:
        given = inspect.signature(solver).bind(*args, **options).arguments
        extras, scope = given.pop("args", ()), current()
        extras = extras if isinstance(extras, tuple) else (extras,)
        f = next(iter(given.values()))

        def on_host(function: Function) -> Function:
            def call(x: Any) -> Any:
                with scope.entered():
                    return HostCall(solver.__name__, "always").hosted(callee(function)(x, *extras))

            return call

        given |= {
            name: on_host(x) for name, x in given.items() if name in _FUNCTIONS and callable(x)
        }
        found = call_on_host(solver, (), given, "always")
        gives_slopes = given.get("fprime") is True or given.get("jac") is True

        def residual(x: Any) -> Value:
            y = callee(f)(x, *extras)
            return as_value(y[0] if gives_slopes else y)

        if isinstance(found, tuple):
            return with_gradient(found[0], residual), *found[1:]
        if name := next(
            (name for name in ("root", "x") if isinstance(found, dict) and name in found), None
        ):
            found[name] = with_gradient(found[name], residual)
            return found
        return with_gradient(found, residual)

    return solve


def on_values(function: Function, *args: Any) -> Any:
    """Call a function on the host, with the values of its arguments and no gradient."""
    return call_on_host(function, args, {}, "always")


def with_gradient(root: Any, residual: Function) -> Any:
    """Give `root` the gradient that the equation ``residual(root) == 0`` implies.

    Each Newton step uses the residual minus a detached copy of itself. That difference is exactly
    0, so the root keeps its value, but it has the residual's derivatives.
    """
    start: Any = as_value(root)
    first = residual(root if isinstance(root, float) else creation.array(root))
    if not carries_gradient(first):
        return root
    place, is_float = first._place, type(root) is float

    def flat(x: Any) -> Any:
        x = views.reshape(x, start.shape)[()]
        return views.ravel(residual(over(Weak, x._buffer) if is_float else creation.array(x)[()]))

    x: Any = fresh(place, native(views.ravel(start), place))
    ((slopes,),) = place.backend.transforms.jacobian(
        lambda xs: [native(flat(fresh(place, xs[0])), place)], [x.native]
    )
    inverse = by_name()["linalg.pinv"](detached(fresh(place, slopes)), rtol=0)
    for _ in range(_ORDERS):
        y = flat(x)
        x = x - inverse @ (y - detached(y))
    x = views.reshape(x, start.shape)[()]
    return (
        over(Weak, x._buffer)
        if is_float
        else x
        if np.ndim(root) or not isinstance(root, np.ndarray)
        else creation.array(x)
    )
