"""NumPy's interface on the arrays of any backend: ``import xops.dropin as np``.

Each of NumPy's names is looked up on first use, and gives an equivalent that accepts any backend's
arrays. `using` chooses where new arrays are made, and an array's `native` attribute is the
backend's own array.
"""

import sys as _sys
import typing as _typing
from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

import numpy as _np

from . import _array as _array
from ._port.front import unpickled as _unpickled
from ._port.lending import LENDER as _LENDER
from ._storage.array import ndarray as ndarray
from ._storage.refusal import PortError as PortError
from ._storage.scope import using as using

__array_api_version__ = "2025.12"
__all__ = [*(name for name in _np.__all__ if name not in ("core", "f2py")), "using"]

_SUBMODULES = "fft lib lib.stride_tricks linalg polynomial polynomial.polynomial random testing"


def __getattr__(name: str) -> _typing.Any:
    if ":" in name:
        return _unpickled(name)  # pickle finds ported functions here, by names that hold a colon
    if name.startswith("_") and name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    member = globals()[name] = _LENDER.lent(getattr(_np, name))
    return member


def __dir__() -> list[str]:
    return sorted(__all__)


class _Submodule(_ModuleType):
    """A submodule such as `xops.dropin.linalg`, which imports NumPy's on first use."""

    def __getattr__(self, name: str) -> _typing.Any:
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        original = _import_module(self.__name__.replace(__name__, "numpy", 1))
        return _LENDER.lent(getattr(original, name))


_sys.modules.update(
    {f"{__name__}.{name}": _Submodule(f"{__name__}.{name}") for name in _SUBMODULES.split()}
)
