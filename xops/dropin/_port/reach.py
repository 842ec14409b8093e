"""Walking through objects, to find arrays or to replace them in place.

`backend_arrays` searches, within a budget, and `swept` replaces. Both bypass the objects' own
attribute and iteration methods, which could have side effects.
"""

import gc
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FrameType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

import numpy as np

from ..._backends import backend_of
from .._storage.array import Value
from .._storage.scope import HOST
from .._storage.values import PLAIN, PYTHONS
from .touching import CODE, Handle, is_array_type

_BARREN = (PLAIN | CODE | {CodeType, FrameType}) - {FunctionType}
"""Types that the search for arrays skips."""
_SETTLED = PYTHONS | (CODE - {FunctionType, type})
"""Types that a sweep neither replaces nor enters."""
_CLOSED = (type, FunctionType, ModuleType, Handle, np.ndarray, np.generic, Value)
"""Types that a sweep may replace, but never enters."""
_FUNCTION_LEVELS = 4
_NEAR = 300


def backend_arrays(roots: Iterable[Any], budget: int) -> Iterator[Any]:
    """Yield the arrays that `roots` can reach and that are not on the host, nearest first.

    `budget` limits how many objects are searched. If it runs out, the last item is None.
    """
    level, seen, depth = list(roots), set(), 0
    while kinds := set(map(type, level)) - _BARREN:
        holders: list[Any] = []
        named: list[Any] = []
        for x in level:
            kind = type(x)
            if kind not in kinds or id(x) in seen:
                continue
            seen.add(id(x))
            if issubclass(kind, Value):
                if x._place is not HOST:
                    yield x
            elif issubclass(kind, np.ndarray):
                named += np.asarray(x).flat if x.dtype == object else ()
            elif is_array_type(kind):
                if backend_of(x) is not None:
                    yield x
            elif kind is FunctionType:
                named += _named_by(x) if depth < _FUNCTION_LEVELS else ()
            elif issubclass(kind, Handle):
                named.append(object.__getattribute__(x, "_xops_target"))
            elif not issubclass(kind, _CLOSED):
                holders.append(x)
        if (budget := budget - len(holders)) < 0:
            yield None
            return
        level, depth = gc.get_referents(*holders) + named, depth + 1


def any_backend_array(*roots: Any) -> bool:
    """Whether a short search finds a backend's array. A full one would slow every call."""
    return next(backend_arrays(roots, _NEAR), None) is not None


def _named_by(f: FunctionType) -> list[Any]:
    """What a function's own text can reach: its closure, its defaults and its globals."""
    names: set[str] = set()
    codes = [f.__code__]
    for code in codes:
        names.update(code.co_names)
        codes += [x for x in code.co_consts if type(x) is CodeType]
    found = [f.__globals__[name] for name in f.__globals__.keys() & names]
    for module in [x for x in found if type(x) is ModuleType and x is not np]:
        members = [vars(module)[name] for name in vars(module).keys() & names]
        found += [x for x in members if is_array_type(type(x))]
    return [*found, *gc.get_referents(*f.__closure__ or ()), *(f.__defaults__ or ())]


def swept(x: Any, change: Callable[[Any], Any], enters: Callable[[Any], bool]) -> Any:
    """Replace `x`, and everything that it holds, with the result of `change` for each.

    Objects are changed in place, except for tuples, which are rebuilt. The sweep looks inside an
    object only if `change` left it alone and `enters` returns true for it.
    """
    seen: dict[int, tuple[Any, Any]] = {}
    pending: list[Any] = []
    result = _visit(x, change, enters, seen, pending)
    while pending:
        for item, put in _slots(pending.pop()):
            if (new := _visit(item, change, enters, seen, pending)) is not item:
                put(new)
    return result


def _visit(x: Any, change: Any, enters: Any, seen: dict[int, Any], pending: list[Any]) -> Any:
    kind = type(x)
    if kind in _SETTLED:
        return x
    if id(x) not in seen:
        new = change(x)
        if new is x and issubclass(kind, tuple):
            items = [_visit(y, change, enters, seen, pending) for y in tuple.__iter__(x)]
            is_changed = any(map(operator.is_not, items, tuple.__iter__(x)))
            new = tuple.__new__(kind, items) if is_changed else x
        elif new is x and not (issubclass(kind, _CLOSED) or is_array_type(kind)) and enters(x):
            pending.append(x)
        seen[id(x)] = x, new
    return seen[id(x)][1]


def _slots(x: Any) -> Iterator[tuple[Any, Callable[[Any], None]]]:
    """What an object holds, each with a way to replace it that runs none of the object's code."""
    kind = type(x)
    holders: list[tuple[Any, Any]] = [(b, x) for b in (dict, list, deque) if issubclass(kind, b)]
    with suppress(AttributeError, TypeError):
        holders.append((dict, object.__getattribute__(x, "__dict__")))
    for base, holder in holders:
        items = list(dict.values(holder) if base is dict else base.__iter__(holder))
        if not _SETTLED.issuperset(map(type, items)):
            keys = list(dict.keys(holder)) if base is dict else range(len(items))
            for key, item in zip(keys, items, strict=True):
                yield item, partial(base.__setitem__, holder, key)
    for base in [base for base in kind.__mro__ if "__slots__" in vars(base)]:
        for member in [m for m in vars(base).values() if type(m) is MemberDescriptorType]:
            with suppress(AttributeError):
                yield member.__get__(x), partial(member.__set__, x)
