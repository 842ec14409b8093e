"""Find the backend of an array or of a namespace, loading it on first use.

Backends are loaded by `import` statements, which `torch.compile` can trace.
"""

import sys
from types import ModuleType
from typing import Any

import array_api_compat
import numpy as np

from .._spec import Spec
from .._types import Namespace
from .base import Backend
from .generic import GenericStandard

_PACKAGE = __name__.rpartition(".")[0]

_by_type: dict[type, Backend | None] = {}
_by_namespace: dict[Namespace, Backend] = {}


def backend_of(x: object) -> Backend | None:
    """The backend of an array; None for anything else, NumPy scalars included."""
    torch = sys.modules.get("torch")
    if torch is not None and torch.compiler.is_dynamo_compiling():
        # Compiled code that read the cache would recompile as it grows. It also cannot tell a
        # NumPy scalar from a 0-d array.
        return None if isinstance(x, np.ndarray) and x.ndim == 0 else _identify(x)
    try:
        return _by_type[type(x)]
    except KeyError:
        backend = _by_type[type(x)] = _identify(x)
        return backend


def backend_of_namespace(xp: Any) -> Backend | None:
    """The backend of a library, or of its namespace in any copy of xops or array-api-compat."""
    if not isinstance(xp, ModuleType):
        return None
    xp = getattr(xp, "__xops_library__", xp)
    if xp.__name__ == f"{_PACKAGE}.shapes.standard":
        return shapes_backend()
    library = xp.__name__.split("array_api_compat.")[-1].split(".")[0]
    if library == "numpy":
        return numpy_backend()
    if library == "torch":
        return _torch_backend()
    if library == "jax":
        from .jax import BACKEND

        return BACKEND
    if library == "dask":
        from .dask import BACKEND as DASK

        return DASK
    if library == "cupy":
        from .cupy import BACKEND as CUPY

        return CUPY
    if not hasattr(xp, "__array_api_version__"):
        return None
    if xp not in _by_namespace:
        _by_namespace[xp] = Backend(library, GenericStandard(xp), xp)
    return _by_namespace[xp]


def numpy_backend() -> Backend:
    from .numpy import BACKEND

    return BACKEND


def shapes_backend() -> Backend:
    from .shapes import BACKEND

    return BACKEND


def _torch_backend() -> Backend:
    from .torch import BACKEND

    return BACKEND


def _identify(x: Any) -> Backend | None:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(x, torch.Tensor):
        return _torch_backend()
    if x is None or isinstance(x, (int, float, complex, list, tuple, type, np.generic)):
        return None
    if isinstance(x, np.ndarray):
        return numpy_backend()
    if isinstance(x, Spec):
        return shapes_backend()
    if hasattr(x, "dtype") and array_api_compat.is_array_api_obj(x):
        return backend_of_namespace(array_api_compat.array_namespace(x))
    return None
