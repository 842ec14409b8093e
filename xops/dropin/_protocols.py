"""How NumPy, the backends and the standard reach an array of this module."""

import sys
from typing import Any

import numpy as np

from ._numpy import conversions as conversions
from ._numpy.methods import give
from ._port.arguments import is_native
from ._port.numpy_itself import NUMPY
from ._port.scipy_itself import counterpart
from ._storage.array import Value, fresh
from ._storage.hosting import Function, call_on_host
from ._storage.values import arrays_in, as_value, mapped, natives, place_for, unshared

_VERSIONS = (None, "2021.12", "2022.12", "2023.12", "2024.12", "2025.12")


class _Protocols(Value):
    __slots__ = ()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *args: Any, **options: Any) -> Any:
        own = NUMPY.translate(ufunc)
        if own is not ufunc:
            return getattr(own, method)(*args, **options)
        if method == "__call__" and (covered := counterpart(ufunc)) is not None:
            return covered(*args, **options)
        return call_on_host(
            ufunc if method == "__call__" else getattr(ufunc, method), args, options
        )

    def __array_function__(self, function: Function, types: Any, args: Any, options: Any) -> Any:
        own = NUMPY.translate(function)
        return call_on_host(function, args, options) if own is function else own(*args, **options)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> Any:
        if api_version not in _VERSIONS:
            raise ValueError(f"version {api_version!r} of the Array API standard is not supported")
        return sys.modules[__name__.rpartition(".")[0]]

    @classmethod
    def __torch_function__(
        cls, function: Function, types: Any, args: Any = (), options: Any = None
    ) -> Any:
        values = [x for x in arrays_in((args, options)) if isinstance(x, Value)]
        place = place_for([as_value(x) for x in arrays_in((args, options))])
        arrays = natives(values, place, [None] * len(values))
        left = iter([x._buffer.for_backward(a) for x, a in zip(values, arrays, strict=True)])
        args, options = mapped(lambda x: next(left) if isinstance(x, Value) else x, (args, options))
        result = function(*args, **(options or {}))
        return mapped(
            lambda y: fresh(place, unshared(place, y, arrays)) if is_native(y) else y, result
        )

    def __jax_array__(self) -> Any:
        return self.native  # type: ignore[attr-defined]


give(Value, _Protocols)
