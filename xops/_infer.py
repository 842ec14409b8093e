"""Shape inference: a call run on the shape-only backend."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from ._backends import NUMPY, backend_of, backend_of_namespace
from ._backends.registry import load
from ._call import bind
from ._interop.namespaces import namespace_of
from ._shapes import extent
from ._spec import Spec
from ._trees import map_leaves
from ._types import Array

__all__ = ["Spec", "infer"]


def infer(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Infer the shape and dtype of ``f(*args, **kwargs)``, without any data.

    Dtypes are those that NumPy would give. A size that depends on values is None, and checks of
    values are skipped. Bad shapes and dtypes raise the same errors as in a real call.

    Parameters
    ----------
    f : callable
        An op, or a function made of ops that gets its namespace from `xops.namespace`.
    *args, **kwargs
        The arguments of `f`, with a `Spec` in place of each array, also inside tuples, lists and
        dicts. Real arrays are accepted too.

    Returns
    -------
    Spec or object
        The result of `f`, with a `Spec` in place of each array.

    Raises
    ------
    TypeError
        If `f` is not callable, or an array is not dense. Any error that `f` raises is passed on.

    See Also
    --------
    xops.Spec : Describes an array by its shape and dtype.

    Examples
    --------
    >>> xops.infer(xops.diff, xops.Spec((None, 5), "int8"), n=2)
    Spec((None, 3), 'int8')
    """
    if not callable(f):
        raise TypeError(f"infer: f must be a function, got {type(f).__name__}")
    args, kwargs = map_leaves(_stand_in, (args, kwargs), _carries_a_backend)
    # Bind an op to the shape-only backend, so that it allocates nothing even if no argument is an
    # array.
    function: Any = bind(f, load("shapes"), "")
    try:
        result = function(*args, **kwargs)
    except (TypeError, ValueError, IndexError) as error:
        if "None" in str(error):
            error.add_note("infer: this step may need a size that is unknown (None)")
        raise
    return map_leaves(_spec_of, result, lambda x: isinstance(x, np.generic) or bool(backend_of(x)))


def _carries_a_backend(x: object) -> bool:
    if isinstance(x, ModuleType):
        return backend_of_namespace(x) is NUMPY
    return backend_of(x) is not None


def _stand_in(x: Any) -> Any:
    shapes, owner = load("shapes"), backend_of(x)
    if owner is None:
        return namespace_of(shapes)
    if defect := owner.defect(x):
        raise TypeError(f"infer: arrays must be dense, got {defect}")
    return shapes.clean(x if owner is NUMPY else _spec_of(x))


def _spec_of(x: Array) -> Spec:
    return Spec([extent(x, axis) for axis in range(x.ndim)], x.dtype)
