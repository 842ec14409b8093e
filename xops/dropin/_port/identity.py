"""The builtin `type`, as ported code sees it, so that ``type(x) is float`` keeps its answer."""

from typing import Any

from .._numpy import table
from .._storage.array import Value
from .._storage.hosting import StandIn
from .classes import PortedType


class _Meta(type):
    def __call__(cls, *args: Any, **options: Any) -> Any:
        if cls is not own_type:
            return super().__call__(*args, **options)
        if len(args) != 1:
            return type(*args, **options)
        (x,) = args
        kind = x.__class__ if isinstance(x, (Value, StandIn)) else type(x)
        if isinstance(x, PortedType) and "_xops_original" in vars(x):
            kind = type(vars(x)["_xops_original"])
        return cls if kind is type else table.by_identity().get(id(kind), kind)

    def __instancecheck__(cls, instance: object) -> bool:
        return (
            isinstance(instance, type) if cls is own_type else super().__instancecheck__(instance)
        )

    def __subclasscheck__(cls, subclass: type) -> bool:
        return (
            issubclass(subclass, type) if cls is own_type else super().__subclasscheck__(subclass)
        )


own_type: Any = _Meta("type", (type,), {"__module__": "builtins"})
own_type.__class_getitem__ = lambda item: type[item]
