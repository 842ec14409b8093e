"""Lending objects to code that works with wrappers but is not rewritten.

That is code which imports `xops.dropin`, and functions that have no source. It has no hooks, so it
is given proxies for modules, functions and objects, which port each call and return wrappers.
"""

import operator
import types
from dataclasses import replace
from functools import wraps
from types import ModuleType
from typing import Any

import numpy as np

from .._numpy import table
from .._storage.hosting import Function, StandIn
from .._storage.refusal import ROOT
from .._storage.scope import Run, callee, current
from . import handles, members
from .callees import follow
from .kinds import CONTAINERS, KEEP_THEIR_CLASS, has_methods, is_model, is_third_party
from .origins import Origin
from .reach import swept
from .touching import SIMPLE, Handle, package_of, touch

_NUMPYS_CLASSES = ("numpy.polynomial", "numpy.lib._index_tricks_impl")


class Lender:
    """The equivalent of `Port` for callers that work with wrappers, and so get wrappers back."""

    origin, package = Origin.HANDLED, "numpy"

    def lent(self, x: Any) -> Any:
        """Return the wrapper, form or proxy for `x`, or `x` itself if it needs none."""
        x = touch(x)
        kind = type(x)
        if kind in SIMPLE or kind in CONTAINERS or issubclass(kind, (tuple, StandIn)):
            return x
        if (own := table.by_identity().get(id(x))) is not None and own.__name__[:4] != "poly":
            return own
        if issubclass(kind, ModuleType):
            is_open = x.__name__ in ("math", ROOT) or is_third_party(package_of(x))
            return _LentModule(x) if is_open else x
        if x is type or x is id:
            return handles.handle(x, self) if x is type else self.entrance(x)
        if callable(x) and not issubclass(kind, type) and not has_methods(kind):
            is_plain = is_model(kind) or issubclass(kind, np.ufunc)
            return x if is_plain else self.entrance(x)
        return handles.handle(x, self) if kind is super or self._needs_handle(x) else x

    def _needs_handle(self, x: Any) -> bool:
        kind = x if issubclass(type(x), type) else type(x)
        module = str(kind.__module__)
        if kind in (np.random.Generator, np.random.RandomState):
            return True
        if package_of(kind) == "numpy":
            return has_methods(kind) and (kind is np.poly1d or module.startswith(_NUMPYS_CLASSES))
        is_holder = kind is not x and (
            kind is types.SimpleNamespace or is_third_party(package_of(kind))
        )
        return has_methods(kind) or (is_holder and not issubclass(kind, KEEP_THEIR_CLASS))

    def handed_back(self, result: Any) -> Any:
        """Lend a result, or each item of a tuple of results."""
        return swept(result, self.lent, lambda _: False)

    def call(self, f: Any, args: Any, options: dict[str, Any], owner: Any = None) -> Any:
        scope = current()
        with (scope if scope.run else replace(scope, run=Run(self, frozenset(), follow))).entered():
            options = {name: touch(x) for name, x in options.items()}
            return self.handed_back(callee(f)(*map(touch, args), **options))

    def read(self, owner: Handle, name: str) -> Any:
        return self.call(members.attribute, (owner, name), {})

    def entrance(self, f: Function) -> Function:
        return wraps(f, updated=())(lambda *args, **options: self.call(f, args, options))

    def recipe(self, x: Any) -> tuple[Any, ...]:
        return operator.getitem, ((x,), 0)


LENDER = Lender()


class _LentModule(ModuleType):
    """A proxy for a module, which lends each member when it is read."""

    def __init__(self, module: ModuleType) -> None:
        super().__init__(module.__name__, module.__doc__)
        vars(self)["_module"] = module

    def __getattr__(self, name: str) -> Any:
        return LENDER.lent(members.attribute(self._module, name))

    def __setattr__(self, name: str, value: Any) -> None:
        members.set_attribute(self._module, name, value)

    def __dir__(self) -> list[str]:
        return dir(self._module)
