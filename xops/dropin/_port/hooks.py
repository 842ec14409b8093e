"""The hooks that twins call for indexing, iteration, truth tests and operators.

Each follows Python's own rules for its operation, but touches the values and ports any special
method that is written in Python. Outside a ported call, each behaves as plain Python. The hooks for
attributes are in `members`.
"""

import operator
from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np

from .._storage.array import Scalar
from .._storage.hosting import call_on_host
from .._storage.scope import callee, current
from .._storage.values import arrays_in, detached, is_readable, mapped
from .members import MISSING, attribute, is_python, member, set_attribute, special
from .origins import exported, opened, reached, shared, stored
from .touching import SIMPLE, STATELESS, UNWRAPPED, touch

Hook = Callable[..., Any]

_BUILT_IN = SIMPLE | {list, tuple, dict, set}
_DEEPEST_COMPARED = 3  # a container may hold itself


def item(x: Any, key: Any) -> Any:
    """The hook for ``x[key]``."""
    if type(x) in SIMPLE or type(x := touch(x)) in SIMPLE:
        return x[key]
    if type(x) not in _BUILT_IN and is_python(x, "__getitem__"):
        return touch(special(x, "__getitem__", key))
    if type(key) is slice:  # the slice is a new container, so pass the origin to its items first
        return touch(delegate(x)[key] if type(x) in _BUILT_IN else x[key])
    if type(x) in _BUILT_IN:
        y = x[key]
    elif isinstance(x, np.ndarray) and arrays_in(key):  # an unwrapped array, as of text
        y = call_on_host(operator.getitem, (x, key), {}, "if untracked")
    else:
        y = x[key]
    return y if type(y) in STATELESS else reached(y, x, x, _position(x, key))


def _position(x: Any, key: Any) -> Any:
    """`key`, made non-negative if it indexes a list."""
    return key % len(x) if type(x) is list and type(key) is int else key


def set_item(x: Any, key: Any, value: Any) -> None:
    """The hook for ``x[key] = value``."""
    x, value = touch(x), touch(value)
    if type(x) in SIMPLE:
        x[key] = value
    elif type(x) not in _BUILT_IN and is_python(x, "__setitem__"):
        special(x, "__setitem__", key, value)
    elif isinstance(x, np.ndarray) and not _is_slot_for_an_object(x, key):
        call_on_host(operator.setitem, (x, key, value), {}, "if untracked")
    else:
        x[stored(x, key)] = stored(x, value)


def _is_slot_for_an_object(x: Any, key: Any) -> bool:
    """Whether `key` selects one element of an object array, which can hold a wrapper as it is."""
    keys = key if type(key) is tuple else (key,)
    return bool(x.dtype == object) and [type(at) for at in keys] == [int] * x.ndim


class Target:
    """Stands for `x` on the left of an assignment, such as ``x.name = y`` or ``x[key] += y``."""

    __slots__ = ("x",)

    def __init__(self, x: Any) -> None:
        _TARGET.__set__(self, x)

    def __getattribute__(self, name: str) -> Any:
        return _Updated(attribute(_TARGET.__get__(self), name))

    def __getitem__(self, key: Any) -> Any:
        return _Updated(item(_TARGET.__get__(self), key))

    def __setattr__(self, name: str, value: Any) -> None:
        set_attribute(_TARGET.__get__(self), name, value)

    def __setitem__(self, key: Any, value: Any) -> None:
        set_item(_TARGET.__get__(self), key, value)


_TARGET: Any = vars(Target)["x"]


class Variable:
    """Stands for a global or nonlocal variable on the left of an assignment.

    ``name = y`` is rewritten as ``Variable(lambda: name).value = y``. The lambda both reads the
    variable and shows which cell or global to set.
    """

    def __init__(self, read: Any) -> None:
        self._read = read

    @property
    def value(self) -> Any:
        return _Updated(shared(self._read()))

    @value.setter
    def value(self, value: Any) -> None:
        if cells := self._read.__closure__:
            cells[0].cell_contents = exported(value)
        else:
            self._read.__globals__[self._read.__code__.co_names[0]] = exported(value)


def delegate(x: Any) -> Any:
    """The hook for ``yield from x``. It leaves the iterator bare, so that `send` reaches it."""
    if type(x) in SIMPLE or (run := current().run) is None:
        return x
    opened(x := touch(x), run)
    return (
        touch(special(x, "__iter__"))
        if type(x) not in _BUILT_IN and is_python(x, "__iter__")
        else x
    )


def iterated(x: Any) -> Any:
    """The hook for iterating over `x`, as in a `for` loop or in unpacking."""
    if type(x := delegate(x)) in _BUILT_IN:
        return x
    if member(type(x), "__iter__") is MISSING and is_python(x, "__getitem__"):
        return _by_index(x)
    return map(next_of, repeat(x)) if is_python(x, "__next__") else x


def _by_index(x: Any) -> Any:
    """Iterate over an object that has `__getitem__` but no `__iter__`."""
    for at in range(2**63):
        try:
            y = item(x, at)
        except (IndexError, StopIteration):
            return
        yield y


def truth(x: Any) -> Any:
    """The hook for a condition. It returns something with the same truth value as `x`."""
    if type(x) in _BUILT_IN or type(x := touch(x)) in _BUILT_IN:
        return x
    if is_python(x, "__bool__"):
        return special(x, "__bool__")
    is_sized = member(type(x), "__bool__") is MISSING and is_python(x, "__len__")
    return special(x, "__len__") if is_sized else x


class _Ported:
    """A proxy that ports an object's special methods for `with` and for `in`."""

    def __init__(self, x: Any) -> None:
        self._x = x

    def __enter__(self) -> Any:
        return special(self._x, "__enter__")

    def __exit__(self, *error: object) -> Any:
        return special(self._x, "__exit__", *error)

    def __contains__(self, y: Any) -> Any:
        return special(self._x, "__contains__", y)


def manager(x: Any) -> Any:
    """The hook for ``with x``."""
    x = touch(x)
    return _Ported(x) if is_python(x, "__enter__") and is_python(x, "__exit__") else x


def comparable(x: Any, depth: int = _DEEPEST_COMPARED) -> Any:
    """Return a container with its arrays wrapped, or `x` itself if it holds none.

    Containers compare their items by identity first, so an array must not be wrapped on one side
    of a comparison and bare on the other.
    """
    kind = type(x)
    if kind not in (list, tuple, dict):
        return touch(x)
    items = x.values() if kind is dict else x
    if not depth or STATELESS.issuperset(map(type, items)):
        return x
    own = [comparable(y, depth - 1) for y in items]
    if all(map(operator.is_, own, items)):
        return x
    return dict(zip(x, own, strict=True)) if kind is dict else kind(own)


def container(x: Any) -> Any:
    """The hook for the right side of ``y in x``."""
    if type(x) in _BUILT_IN:
        return x if type(x) is dict else comparable(x)
    return _Ported(x) if is_python(x := touch(x), "__contains__") else x


def by_special(python: Hook, name: str) -> Hook:
    """Make the hook for a builtin or unary operator that calls the special method `name`."""

    def hook(x: Any, /, *args: Any) -> Any:
        if type(x) in _BUILT_IN or not is_python(x := touch(x), name):
            return python(x, *args)
        return touch(special(x, name, *args))

    return hook


next_of = by_special(next, "__next__")


def _binary(python: Hook, name: str, mirrored: str, in_place: str = "") -> Hook:
    """Make the hook for a binary operator, from its function and its special methods' names."""

    def hook(a: Any, b: Any, /) -> Any:
        if type(a) in SIMPLE and type(b) in SIMPLE:
            return python(a, b)
        a, b = touch(a), touch(b)
        if in_place and isinstance(a, (list, dict)):
            b = stored(a, list(iterated(b)) if in_place == "__iadd__" and type(a) is list else b)
        if type(a) in _BUILT_IN and type(b) in _BUILT_IN:
            is_equality = name in ("__eq__", "__ne__")
            return python(comparable(a), comparable(b)) if is_equality else python(a, b)
        turns = _turns(a, name, b, mirrored, in_place)
        if not any(type(x) not in _BUILT_IN and is_python(x, own) for x, own, _ in turns):
            return touch(python(a, b))
        for x, own, y in turns:
            if (result := special(x, own, y)) is not NotImplemented:
                return touch(result)
        if name in ("__eq__", "__ne__"):
            return (a is b) == (name == "__eq__")
        # Python tries a sequence's concatenation or repetition last, and then raises its error.
        return touch(python(a, b))

    return hook


def _turns(a: Any, name: str, b: Any, mirrored: str, in_place: str) -> list[tuple[Any, str, Any]]:
    """The methods that Python tries for an operator, in its order."""
    turns = [(a, name, b), (b, mirrored, a)]
    is_comparison = not mirrored.startswith("__r")
    if type(a) is type(b):
        turns = turns if is_comparison else turns[:1]
    elif issubclass(type(b), type(a)) and (
        is_comparison or member(type(b), mirrored) is not member(type(a), mirrored)
    ):
        turns.reverse()
    turns = [(a, in_place, b), *turns] if in_place else turns
    return [
        (x, own, y)
        for x, own, y in turns
        if type(x) not in (list, tuple, str) or not own.endswith(("add__", "mul__"))
    ]


def _formatting(remainder: Hook) -> Hook:
    """Extend the hook for ``%`` to detach the scalars in ``"%f" % x``, which only prints them."""

    def shown(x: Any) -> Any:
        x = touch(x)
        return detached(x) if isinstance(x, Scalar) and is_readable(x) else x

    return lambda a, b, /: remainder(a, mapped(shown, b) if type(a) is str else b)


class _Updated:
    """The old value of a target in an augmented assignment.

    Its in-place operators, which are added below, call the hooks.
    """

    def __init__(self, x: Any) -> None:
        self.x = x


_ARITHMETIC = {
    "Add": "add",
    "Sub": "sub",
    "Mult": "mul",
    "Div": "truediv",
    "FloorDiv": "floordiv",
    "Mod": "mod",
    "Pow": "pow",
    "MatMult": "matmul",
    "LShift": "lshift",
    "RShift": "rshift",
    "BitAnd": "and",
    "BitOr": "or",
    "BitXor": "xor",
}
_COMPARISONS = {"Eq": "eq eq", "NotEq": "ne ne", "Lt": "lt gt", "LtE": "le ge", "Gt": "gt lt"}
_COMPARISONS["GtE"] = "ge le"
_UNARY = {"USub": "neg", "UAdd": "pos", "Invert": "invert"}

OPERATORS: dict[str, tuple[Hook, Hook]] = {}
"""For the name of each operator's node in Python's `ast`: its function, and its hook."""
for _node, _name in _ARITHMETIC.items():
    for _prefix in ("", "i"):
        _python = getattr(operator, f"__{_prefix}{_name}__")
        _hook = _binary(_python, f"__{_name}__", f"__r{_name}__", _prefix and f"__i{_name}__")
        OPERATORS[_prefix + _node] = _python, _formatting(_hook) if _name == "mod" else _hook
    setattr(_Updated, f"__i{_name}__", lambda old, y, hook=_hook: hook(old.x, y))
for _node, _names in _COMPARISONS.items():
    _name, _mirrored = [f"__{name}__" for name in _names.split()]
    OPERATORS[_node] = (_python := getattr(operator, _name)), _binary(_python, _name, _mirrored)
for _node, _name in _UNARY.items():
    OPERATORS[_node] = (_python := getattr(operator, _name)), by_special(_python, f"__{_name}__")

HOOKS: dict[str, Any] = {
    **{f.__name__: f for f in (attribute, callee, container, item, iterated, manager, shared)},
    **{f.__name__: f for f in (Target, Variable, delegate, touch, truth, type)},
    **{node: hook for node, (_, hook) in OPERATORS.items()},
    "SIMPLE": SIMPLE,
    "STATELESS": STATELESS,
    "UNWRAPPED": UNWRAPPED,
}
"""The hooks and sets of types, by the names that `rewriting` uses for them."""
