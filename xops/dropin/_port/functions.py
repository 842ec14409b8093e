"""Copies of functions that share their code with the originals, and see translated variables."""

import builtins
import sys
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from .identity import own_type
from .shared import Crossing, DictView

_IDENTITY = ("__name__", "__package__", "__spec__", "__file__", "__loader__")
_EMPTY = object()


class Variables(dict[str, Any]):
    """A module's variables, as ported code sees them.

    Python looks in a function's globals, then in its builtins, and only the second may compute
    its answers. So this poses as the builtins, behind `stores`, which only catches assignments.
    """

    def __init__(self, original: dict[str, Any], crossing: Crossing) -> None:
        super().__init__(vars(builtins), __import__=self._import, globals=self._globals)
        self["type"] = own_type
        self.original, self.crossing = original, crossing
        self.stores = {name: original[name] for name in _IDENTITY if name in original}
        self.stores["__builtins__"] = self
        self._settled = len(self.stores)

    def __getitem__(self, name: str) -> Any:
        self.flush()
        try:
            value = self.original[name]
        except KeyError:
            return super().__getitem__(name)
        return self.crossing.inward(value)

    def flush(self) -> None:
        """Hand what `global` statements have assigned to the original."""
        if len(self.stores) != self._settled:
            for name in [name for name in self.stores if not name.startswith("__")]:
                if (value := self.stores.pop(name, _EMPTY)) is not _EMPTY:
                    self.original[name] = self.crossing.outward(value, self.original.get(name))
            self._settled = len(self.stores)

    def _import(self, name: str, _: Any = None, *args: Any, **options: Any) -> Any:
        return self.crossing.inward(builtins.__import__(name, self.original, *args, **options))

    def _globals(self) -> DictView:
        return DictView(self.original, self.crossing)


def is_ported(function: Any) -> bool:
    return isinstance(getattr(function, "__builtins__", None), Variables)


def _contents(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return _EMPTY


class _Link:
    """A variable of a closure, and its twin in the copies."""

    def __init__(self, original: CellType) -> None:
        self.original, self.twin = original, CellType()
        self.theirs = self.ours = _EMPTY

    def settle(self, crossing: Crossing) -> None:
        if (ours := _contents(self.twin)) is not self.ours:
            self.ours = ours
            self.theirs = self.original.cell_contents = crossing.outward(ours, self.theirs)
        elif (theirs := _contents(self.original)) is not self.theirs and theirs is not _EMPTY:
            self.theirs = theirs
            self.ours = self.twin.cell_contents = crossing.inward(theirs)


class Functions:
    """The copies of one package's functions."""

    def __init__(self, crossing: Crossing) -> None:
        self._crossing = crossing
        self._modules: dict[int, Variables] = {}
        self._copies: WeakKeyDictionary[Any, tuple[FunctionType, list[_Link]]] = WeakKeyDictionary()
        self._originals: WeakValueDictionary[int, FunctionType] = WeakValueDictionary()
        self._links: WeakValueDictionary[int, _Link] = WeakValueDictionary()

    def known(self, function: FunctionType) -> FunctionType | None:
        found = self._copies.get(function)
        return found and found[0]

    def original(self, function: FunctionType) -> FunctionType | None:
        found = self._originals.get(id(function))
        return found if found is not None and self.known(found) is function else None

    def copy(self, function: FunctionType, leads_in: Callable[[Any], bool] | None = None) -> Any:
        """With `leads_in`, it is another package's wrapper, and only what it wraps changes."""
        variables = function.__globals__
        if leads_in is None:
            if id(variables) not in self._modules:
                self._modules[id(variables)] = Variables(variables, self._crossing)
            variables = self._modules[id(variables)].stores
        cells, links = list(function.__closure__ or ()), []
        for at, cell in enumerate(cells):
            if leads_in is None or leads_in(_contents(cell)):
                links.append(self._links.setdefault(id(cell), _Link(cell)))
                cells[at] = links[-1].twin
        made = FunctionType(function.__code__, variables, function.__name__, None, tuple(cells))
        # Since Python 3.14, reading `__annotations__` evaluates them, and a name may be undefined.
        annotations = "__annotate__" if getattr(function, "__annotate__", 0) else "__annotations__"
        for name in ("__qualname__", "__module__", "__doc__", annotations, "__dict__"):
            setattr(made, name, getattr(function, name))
        self._copies[function], self._originals[id(made)] = (made, links), function

        inward = self._crossing.inward if leads_in is None else lambda x: x
        if function.__defaults__:
            made.__defaults__ = tuple(map(inward, function.__defaults__))
        if function.__kwdefaults__:
            made.__kwdefaults__ = {key: inward(x) for key, x in function.__kwdefaults__.items()}
        for link in links:
            link.settle(self._crossing)
        return made

    def flush(self, module: Any) -> None:
        if (variables := self._modules.get(id(vars(module)))) is not None:
            variables.flush()

    def settle(self) -> None:
        """Bring the originals' variables and the copies' into agreement."""
        for variables in list(self._modules.values()):
            variables.flush()
        for link in list(self._links.values()):
            link.settle(self._crossing)


def closure_of(function: FunctionType) -> list[Any]:
    return [_contents(cell) for cell in function.__closure__ or ()]


def is_module(x: Any) -> bool:
    """Some packages put an object of their own in `sys.modules`."""
    return any(module is x for module in list(sys.modules.values()))
