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
    """Get the shape and dtype of ``f(*args, **kwargs)`` without data, or the error that it raises.

    Dtypes are those that NumPy would give. A size that depends on missing values is None, and
    checks of such values are skipped.

    Parameters
    ----------
    f : callable
        An op, or a function made of ops that takes its namespace from `namespace`.
    *args, **kwargs
        With a `Spec` in place of each array, also inside tuples, lists and dicts.

    Returns
    -------
    The result, with a `Spec` in place of each array.

    Examples
    --------
    >>> xops.infer(xops.diff, xops.Spec((None, 5), "int8"), n=2)
    Spec((None, 3), 'int8')
    """
    if not callable(f):
        raise TypeError(f"infer: f must be a function, got {type(f).__name__}")
    args, kwargs = map_leaves(_stand_in, (args, kwargs), _carries_a_backend)
    # Bound, an op allocates nothing even if it is given no array.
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
