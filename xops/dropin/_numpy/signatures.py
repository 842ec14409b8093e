"""Matching the arguments of one of NumPy's functions to the op of the same name.

Arguments are first bound to NumPy's parameter names, and can then be arranged for either function.
An argument that the op lacks raises `Unsupported`, unless it can safely be ignored.
"""

import inspect
import operator
from collections.abc import Collection
from typing import Any

import numpy as np

from .._storage.hosting import Function
from .._storage.scope import HOST, Unsupported

NO_VALUE: Any = vars(np)["_NoValue"]
_IMMATERIAL = ("casting", "hermitian", "kind", "overwrite_input", "subok")
"""Parameters of NumPy's that are ignored if the op lacks them."""

# NumPy 2.3 cannot give the signatures of its compiled functions. Keywords follow a star.
_COMPILED = {
    "bincount": "x weights minlength",
    "concatenate": "arrays axis out * dtype casting",
    "dot": "a b out",
    "inner": "a b",
    "lexsort": "keys axis",
    "packbits": "a axis bitorder",
    "ravel_multi_index": "multi_index dims mode order",
    "unpackbits": "a axis count bitorder",
    "unravel_index": "indices shape order",
    "vdot": "a b",
    "where": "condition x y",
}

Arguments = tuple[list[Any], dict[str, Any]]


class _Parameters:
    """The parameter names of a function, from its signature or from an entry of `_COMPILED`."""

    def __init__(self, function: Function, listed: str | None = None) -> None:
        if listed is not None:
            self.positional, self.names = listed.partition("*")[0].split(), set(listed.split())
            self.takes_any = False
            return
        parameters = inspect.signature(function).parameters.values()
        self.positional = [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
        self.names = {p.name for p in parameters}
        self.takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters)

    def __contains__(self, name: str) -> bool:
        return self.takes_any or name in self.names


class Signatures:
    """The signatures of NumPy's function and of the op at one path, such as "linalg.norm"."""

    def __init__(self, path: str) -> None:
        self.find = find = operator.attrgetter(path)
        self.path, self.original = path, find(np)
        self._numpys, self._ops = (
            _Parameters(find(np), _COMPILED.get(path)),
            _Parameters(find(HOST.xp)),
        )
        self.first = next(iter(self._numpys.positional), None)
        self._leading = []
        """NumPy's first parameters, which the op takes at the same positions under any name."""
        for theirs, ours in zip(self._numpys.positional, self._ops.positional, strict=False):
            is_renamed = ours not in self._numpys.names and theirs not in self._ops.names
            if theirs != ours and (not is_renamed or theirs == "out"):
                break
            self._leading.append(theirs)

    def bind(self, args: Any, options: dict[str, Any]) -> tuple[dict[str, Any], tuple[Any, ...]]:
        """Return the arguments by NumPy's parameter names, and any further positional ones."""
        names = self._numpys.positional
        given = dict(zip(names, args, strict=False))
        if not given.keys().isdisjoint(options):
            raise TypeError(f"{self.path}() got multiple values for an argument")
        given.update(options)
        if given.get("where") is True:
            del given["where"]
        return {name: x for name, x in given.items() if x is not NO_VALUE}, args[len(names) :]

    def suits_numpy(self, names: Collection[str]) -> bool:
        """Whether NumPy takes all these names. Some, such as `size`, belong only to the op."""
        return all(name in self._numpys for name in names)

    def for_numpy(self, given: dict[str, Any], rest: Any) -> Arguments:
        known = {name: x for name, x in given.items() if name in self._numpys}
        return _arranged(known, rest, self._numpys.positional)

    def for_op(self, given: dict[str, Any], rest: Any) -> Arguments:
        known = {}
        for name, x in given.items():
            if name in self._leading or name in self._ops:
                known[name] = x
            elif name not in self._numpys:
                raise TypeError(f"{self.path}() got an unexpected keyword argument {name!r}")
            elif not (name in _IMMATERIAL or x is None or (name == "order" and x in ("C", "K"))):
                raise Unsupported(f"xops does not support its argument {name!r}")
        return _arranged(known, rest, self._leading)


def _arranged(options: dict[str, Any], rest: Any, names: list[str]) -> Arguments:
    """Split arguments into positional ones, for as many of `names` as are given, and keywords."""
    args = []
    for name in names:
        if name not in options:
            break
        args.append(options.pop(name))
    return [*args, *rest], options
