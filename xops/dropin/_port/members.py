"""Python's rules for getting and setting attributes, restated for ported code.

Python would run properties, descriptors and `__getattr__` unported. These functions make the same
lookups, but port that code, and track the origins of what is read and stored.
"""

from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from .._storage.scope import callee
from .origins import exported, reached, shared, stored
from .touching import SIMPLE, STATELESS, touch

MISSING: Any = object()


def member(kind: type, name: str, after: type | None = None) -> Any:
    """What a class or its bases define under a name, or `MISSING`.

    With `after`, the search starts past that class in the MRO, as it does for `super`.
    """
    bases = kind.__mro__
    for base in bases if after is None else bases[bases.index(after) + 1 :]:
        if name in (members := base.__dict__):
            return members[name]
    return MISSING


def is_python(x: Any, name: str) -> bool:
    """Whether this special method of an object is Python code."""
    return type(member(type(x), name)) is FunctionType


def special(x: Any, name: str, /, *args: Any) -> Any:
    """Call a special method. One that is missing gives NotImplemented."""
    found = member(type(x), name)
    if type(found) is FunctionType:
        return callee(found)(x, *args)
    if found is MISSING:
        return NotImplemented
    if x is None:  # a descriptor takes None to mean that it was read from the class
        return found(x, *args)
    return callee(described(found, x, type(x)))(*args)


def described(descriptor: Any, x: Any, kind: Any = None) -> Any:
    """`descriptor.__get__(x, kind)`, or the thing itself if it is no descriptor."""
    get = member(type(descriptor), "__get__")
    if get is property.__get__ and x is not None and descriptor.fget is not None:
        return callee(descriptor.fget)(x)
    if type(get) is FunctionType:
        return callee(get)(descriptor, x, kind)
    return descriptor if get is MISSING else get(descriptor, x, kind)


def attribute(x: Any, name: str) -> Any:
    """The hook for ``x.name``."""
    kind = type(x)
    if kind is ModuleType:
        y = getattr(x, name)
        return y if type(y) in STATELESS else shared(y)
    if kind in SIMPLE or (kind := type(x := touch(x))) in SIMPLE:
        return getattr(x, name)
    try:
        get = member(kind, "__getattribute__")
        y = callee(get)(x, name) if type(get) is FunctionType else default_attribute(x, name, get)
    except AttributeError:
        if member(kind, "__getattr__") is MISSING:
            raise
        y = MISSING
    y = special(x, "__getattr__", name) if y is MISSING else y
    if type(y) in STATELESS:
        return y
    if issubclass(kind, type):
        return shared(y)
    variables = _variables(x)
    is_held = y is variables or (variables is not None and variables.get(name) is y)
    if is_held or type(member(kind, name)) is MemberDescriptorType:
        return reached(y, x, variables, name)
    return touch(y)  # a computed value, whose ported getter has already recorded any origin


def default_attribute(x: Any, name: str, get: Any = object.__getattribute__) -> Any:
    """`object.__getattribute__`, with properties and descriptors ported."""
    kind = type(x)
    if kind is super and x.__self__ is not x.__self_class__:
        found = member(x.__self_class__, name, x.__thisclass__)
        if found is not MISSING and name != "__class__":
            return described(found, x.__self__, x.__self_class__)
    found = member(kind, name)
    if found is MISSING or type(found) in STATELESS:
        return get(x, name)
    getter = member(type(found), "__get__")
    if getter is MISSING:
        y = get(x, name)
        return shared(y) if y is found else y
    if getter is property.__get__ or type(getter) is FunctionType:
        is_binding = hasattr(type(found), "__set__") or hasattr(type(found), "__delete__")
        if is_binding or not (issubclass(kind, type) or name in (_variables(x) or ())):
            return described(found, x, kind)
    return get(x, name)


def _variables(x: Any) -> Any:
    """The `__dict__` of an instance, or None."""
    if not type(x).__dictoffset__ or issubclass(type(x), type):
        return None
    try:
        return object.__getattribute__(x, "__dict__")
    except (AttributeError, TypeError):
        return None


def set_attribute(x: Any, name: str, value: Any) -> None:
    """The hook for ``x.name = value``."""
    x, value = touch(x), touch(value)
    if is_python(x, "__setattr__"):
        special(x, "__setattr__", name, value)
    else:
        default_set(x, name, value, setattr)


def default_set(x: Any, name: str, value: Any, put: Any = object.__setattr__) -> None:
    """`object.__setattr__`, with properties and descriptors ported."""
    found = member(type(x), name)
    setter = MISSING if found is MISSING else member(type(found), "__set__")
    if setter is property.__set__ and found.fset is not None:
        callee(found.fset)(x, value)
    elif type(setter) is FunctionType:
        callee(setter)(found, x, value)
    elif issubclass(type(x), (type, ModuleType, FunctionType)):
        put(x, name, exported(value))
    else:
        put(x, name, stored(x, value))
