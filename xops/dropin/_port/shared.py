"""Live views of what ported code shares with the original: modules, dicts and lists.

Each read translates what is there now, and each write reaches the original at once.
"""

from collections.abc import Callable, Iterator, MutableMapping, MutableSequence
from copy import copy, deepcopy
from types import ModuleType
from typing import Any, NamedTuple

from .._storage.hosting import StandIn


class Crossing(NamedTuple):
    """How values change on their way into ported code, and on their way out."""

    inward: Callable[[Any], Any]
    outward: Callable[..., Any]
    """It may also be given the value that is being replaced."""


class ModuleView(ModuleType):
    def __init__(self, module: Any, crossing: Crossing, read: Callable[[str], Any]) -> None:
        super().__init__(module.__name__, module.__doc__)
        vars(self).update(_module=module, _crossing=crossing, _read=read)

    def __getattr__(self, name: str) -> Any:
        return self._read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, self._crossing.outward(value))

    def __delattr__(self, name: str) -> None:
        delattr(self._module, name)

    def __dir__(self) -> list[str]:
        return dir(self._module)

    def __repr__(self) -> str:
        return f"<ported module {self.__name__!r}>"


class _ContainerView(StandIn):
    _plain: type

    def __new__(cls, original: Any, crossing: Crossing | None = None) -> Any:
        """The standard library copies a container as ``type(x)(items)``."""
        return cls._plain(original) if crossing is None else super().__new__(cls)

    def __init__(self, original: Any, crossing: Crossing) -> None:
        self.original, self._crossing = original, crossing

    def copy(self) -> Any:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.original)

    def __delitem__(self, key: Any) -> None:
        del self.original[key]

    def __eq__(self, other: object) -> bool:
        return bool(self.copy() == other)

    def __repr__(self) -> str:
        return repr(self.original)

    def __getattr__(self, name: str) -> Any:
        return self._crossing.inward(getattr(object.__getattribute__(self, "original"), name))

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return deepcopy(self.copy(), memo)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return copy, (self.copy(),)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.original)


class DictView(_ContainerView, MutableMapping[Any, Any]):
    _plain = dict

    def __getitem__(self, key: Any) -> Any:
        return self._crossing.inward(self.original[self._key(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.original[self._key(key)] = self._crossing.outward(value)

    def __iter__(self) -> Iterator[Any]:
        return map(self._crossing.inward, self.original)

    def __reversed__(self) -> Iterator[Any]:
        return map(self._crossing.inward, reversed(self.original))

    def __contains__(self, key: object) -> bool:
        return self._key(key) in self.original

    def _key(self, key: Any) -> Any:
        return key if type(key) in (str, int) else self._crossing.outward(key)

    def get(self, key: Any, default: Any = None) -> Any:
        is_there = key in self  # asking a defaultdict would add it
        return self[key] if is_there else default

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def popitem(self, *args: Any, **options: Any) -> Any:
        return self._crossing.inward(self.original.popitem(*args, **options))

    def copy(self) -> Any:
        own = copy(self.original)
        own.clear()
        own.update(dict(self))
        return own

    def __or__(self, other: Any) -> Any:
        return self.copy() | other

    def __ror__(self, other: Any) -> Any:
        return other | self.copy()

    def __ior__(self, other: Any) -> "DictView":
        self.update(other)
        return self


class ListView(_ContainerView, MutableSequence[Any]):
    _plain = list

    def __getitem__(self, at: Any) -> Any:
        inward, found = self._crossing.inward, self.original[at]
        return list(map(inward, found)) if isinstance(at, slice) else inward(found)

    def __setitem__(self, at: Any, value: Any) -> None:
        self.original[at] = self._crossing.outward(list(value) if isinstance(at, slice) else value)

    def __iter__(self) -> Iterator[Any]:
        return map(self._crossing.inward, self.original)

    def insert(self, index: int, value: Any) -> None:
        self.original.insert(index, self._crossing.outward(value))

    def sort(self, **options: Any) -> None:
        self[:] = sorted(self, **options)

    def copy(self) -> Any:
        return list(self)

    def __add__(self, other: Any) -> Any:
        return self.copy() + other

    def __radd__(self, other: Any) -> Any:
        return other + self.copy()

    def __mul__(self, count: Any) -> Any:
        return self.copy() * count

    __rmul__ = __mul__
