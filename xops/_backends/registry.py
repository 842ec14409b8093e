"""Finding the backend of an array or a namespace. Each backend is loaded on first use."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from .._compat import library as array_api_compat
from .._primitives.backend import Backend
from .._spec import Spec
from .._types import Namespace
from . import numpy
from .generic import generic_backend

LIBRARIES = {
    "numpy": "numpy",
    "torch": "torch",
    "jax": "jax.numpy",
    "dask": "dask.array",
    "cupy": "cupy",
    "mlx": "mlx.core",
}
"""For each folder here, named after its library, the module that holds that library's functions."""

NUMPY = numpy.BACKEND

_PACKAGE = __name__.rpartition(".")[0]

_by_type: dict[type, Backend | None] = {}
_by_namespace: dict[Namespace, Backend] = {}


def backend_of(x: Any) -> Backend | None:
    """The backend of an array; None for anything else, NumPy scalars included."""
    torch = sys.modules.get("torch")
    if torch is not None and torch.compiler.is_dynamo_compiling():
        # Compiled code that read the cache would recompile as it grows. It also cannot tell a
        # NumPy scalar from a 0-d array.
        return None if isinstance(x, np.ndarray) and x.ndim == 0 else _identify(x)
    try:
        return _by_type[type(x)]
    except KeyError:
        if is_wrapper(x):
            return backend_of(x.native)
        backend = _by_type[type(x)] = _identify(x)
        return backend


def is_wrapper(x: object) -> bool:
    """Whether this is an array of `xops.dropin`, which wraps its attribute `native`."""
    return hasattr(type(x), "__xops_wrapper__")


def backend_of_namespace(xp: Any) -> Backend | None:
    """The backend of a library, or of its namespace in any copy of xops or array-api-compat."""
    if not isinstance(xp, ModuleType):
        return None
    xp = getattr(xp, "__xops_library__", xp)
    if xp.__name__ == f"{_PACKAGE}.shapes.standard":
        return load("shapes")
    library = xp.__name__.split("array_api_compat.")[-1].split(".")[0]
    if library in LIBRARIES:
        return load(library)
    if not hasattr(xp, "__array_api_version__"):
        return None
    if xp not in _by_namespace:
        _by_namespace[xp] = generic_backend(library, xp)
    return _by_namespace[xp]


def load(name: str) -> Backend:
    """The backend in a folder: one of `LIBRARIES`, or "shapes"."""
    # torch.compile can trace an import statement, but not `import_module`.
    if name == "numpy":
        return NUMPY
    if name == "torch":
        from .torch import BACKEND

        return BACKEND
    backend: Backend = import_module(f"{_PACKAGE}.{name}").BACKEND
    return backend


def _identify(x: Any) -> Backend | None:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(x, torch.Tensor):
        return load("torch")
    if x is None or isinstance(x, (int, float, complex, list, tuple, type, np.generic)):
        return None
    if isinstance(x, np.ndarray):
        return NUMPY
    if isinstance(x, Spec):
        return load("shapes")
    # The class is asked first, since asking any other object would run its `__getattr__`.
    library = str(type(x).__module__).partition(".")[0].removesuffix("lib")
    may_be_array = library in LIBRARIES or hasattr(type(x), "__array_namespace__")
    if may_be_array and hasattr(x, "dtype") and array_api_compat.is_array_api_obj(x):
        return backend_of_namespace(array_api_compat.array_namespace(x))
    return None
