"""The protocols through which NumPy, PyTorch, JAX and the standard accept a wrapper.

NumPy's functions dispatch back into the drop-in. PyTorch and JAX get the backend's own array.
"""

import sys
from typing import Any

import numpy as np

from .._port.lending import LENDER
from .._storage.array import Value, fresh, members_of
from .._storage.hosting import Function
from .._storage.refusal import ROOT
from .._storage.values import arrays_in, as_value, is_array, mapped, natives, place_for, unshared
from .._storage.writing import assign

_VERSIONS = (None, "2021.12", "2022.12", "2023.12", "2024.12", "2025.12")


@members_of(Value)
class _Protocols(Value):
    __slots__ = ()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *args: Any, **options: Any) -> Any:
        return LENDER.call(ufunc if method == "__call__" else getattr(ufunc, method), args, options)

    def __array_function__(self, function: Function, types: Any, args: Any, options: Any) -> Any:
        return LENDER.call(function, args, options)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> Any:
        if api_version not in _VERSIONS:
            raise ValueError(f"version {api_version!r} of the Array API standard is not supported")
        return sys.modules[f"{ROOT}.dropin"]

    @classmethod
    def __torch_function__(
        cls, function: Function, types: Any, args: Any = (), options: Any = None
    ) -> Any:
        values = [x for x in arrays_in((args, options)) if isinstance(x, Value)]
        place = place_for([as_value(x) for x in arrays_in((args, options))])
        arrays = natives(values, place, [None] * len(values))
        writes = function.__name__.endswith("_") and not function.__name__.endswith("__")
        if not (writes or "out" in (options or ())):
            arrays = [x._buffer.for_backward(a) for x, a in zip(values, arrays, strict=True)]
        left = iter(arrays)
        args, options = mapped(lambda x: next(left) if isinstance(x, Value) else x, (args, options))
        before = [array._version for array in arrays]
        result = function(*args, **(options or {}))
        for x, array, version in zip(values, arrays, before, strict=True):
            # PyTorch gets some views, such as reversed ones, as copies. Pass its writes back.
            if array._version != version and not place.backend.may_share_memory(
                array, x._buffer.data
            ):
                assign(x, fresh(place, array))
        return mapped(
            lambda y: fresh(place, unshared(place, y, arrays)) if is_array(y) else y, result
        )

    def __jax_array__(self) -> Any:
        return self.native  # type: ignore[attr-defined]
