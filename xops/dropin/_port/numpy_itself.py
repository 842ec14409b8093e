"""NumPy as ported code sees it.

What the table lacks, NumPy mostly writes in Python over what the table has, so it is ported like
any other package. What is left is compiled, and runs on the host.
"""

import inspect
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from .._numpy import randomness, table
from .._storage.hosting import Function, call_on_host, can_host, hosted
from .._storage.values import mapped
from .translator import Translator, module_of

_ONLY_LOOK = frozenset(
    {"array2string", "array_repr", "array_str", "base_repr", "binary_repr", "min_scalar_type"}
    | {"format_float_positional", "format_float_scientific"}
    | {"save", "savetxt", "savez", "savez_compressed"}
)
_ASK_OF_MASKS = ("filled", "getdata", "getmask", "getmaskarray", "isMaskedArray", "is_masked")
_TAKING_POLY1D = ("polyadd", "polyder", "polyint", "polymul", "polysub", "polyval")
_PORTED_CLASSES = ("numpy.polynomial", "numpy.lib._index_tricks_impl")


class NumPyTranslator(Translator):
    def __init__(self) -> None:
        super().__init__("numpy", allows_host=False, numpy=None)
        self._ways = self._ways._replace(
            as_method=self.translate, reveal=lambda x, _: self._adopt(x)
        )

    def owns(self, x: Any) -> bool:
        name = (
            getattr(x, "__module__", None)
            if _is_function(x) and type(x) is not FunctionType
            else module_of(x)
        )
        return id(x) in table.by_identity() or f"{name}.".startswith("numpy.")

    def _object(self, x: Any, is_constant: bool) -> Any:
        if (member := table.by_identity().get(id(x))) is not None:
            is_for_poly1d = member.__name__ in _TAKING_POLY1D
            return self._keep(x, self._with_poly1d(x, member) if is_for_poly1d else member)
        if x is np.random.Generator or x is np.random.RandomState:
            return self._keep(x, randomness.GeneratorType(x.__name__, (), {"original": x}))
        if x is np.ndindex:
            return x
        if isinstance(x, ModuleType) or not self.owns(x):
            return super()._object(x, is_constant)
        if isinstance(x, type) or not _is_function(x):
            cls = x if isinstance(x, type) else type(x)
            is_ported = cls is np.poly1d or cls.__module__.startswith(_PORTED_CLASSES)
            is_special = isinstance(x, (np.vectorize, *randomness.GENERATORS))
            return super()._object(x, is_constant) if is_ported or is_special else x
        module = str(getattr(x, "__module__", None) or module_of(getattr(x, "__self__", x)))
        if module.startswith("numpy.random"):
            return self._keep(x, randomness.drawing(x))
        if module.startswith("numpy.testing") or x.__name__ in _ONLY_LOOK:
            return self._keep(x, hosted(x, "always"))
        source = getattr(x, "_implementation", x)
        if type(source) is not FunctionType or (
            module.startswith("numpy.ma") and x.__name__ not in _ASK_OF_MASKS
        ):
            return self._keep(x, hosted(x))
        if "<locals>" in source.__qualname__ and not hasattr(source, "__wrapped__"):
            return super()._object(x, is_constant)
        return self._keep(x, self._from_source(x, source))

    def _with_poly1d(self, function: Function, member: Function) -> Function:
        """The ops know only coefficients, so NumPy's source handles its own class."""
        from_source = self._from_source(function, inspect.unwrap(function))

        def call(*args: Any, **options: Any) -> Any:
            return (from_source if _holds_an_object((args, options)) else member)(*args, **options)

        return wraps(function)(call)

    def _from_source(self, function: Function, source: FunctionType) -> Function:
        def call(*args: Any, **options: Any) -> Any:
            if not _holds_an_object((args, options)) and can_host(
                (args, options), with_leave=False
            ):
                return call_on_host(function, args, options)
            return self._function(source)(*args, **options)

        return wraps(function)(call)


def _is_function(x: Any) -> bool:
    return inspect.isroutine(x) or type(x) is type(np.sum)


def _holds_an_object(tree: Any) -> bool:
    """A function or a polynomial may hold arrays that cannot be seen from here."""
    found: list[Any] = []
    mapped(lambda x: found.append(x) if callable(x) and not isinstance(x, type) else x, tree)
    return bool(found)


NUMPY = NumPyTranslator()
