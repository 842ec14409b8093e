"""Deciding on which backend and device a call runs."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from .._backends import NUMPY, Backend, backend_of, backend_of_namespace, is_wrapper
from .._call import Call
from .._types import Array, Device, Namespace
from .foreign import refuse_foreign
from .scalars import describe

MAX_DIMENSIONS = 64
_SCALARS = (int, float, complex, np.generic)


class Place(NamedTuple):
    backend: Backend
    device: Device
    """None stands for the backend's default."""


def locate(
    call: Call,
    arguments: Mapping[str, Any],
    *,
    like: Array = None,
    xp: Namespace = None,
    device: Device = None,
) -> Place:
    """The one place that the namespace, the arrays among the arguments and the rest agree on."""
    backend, backend_source = call.backend, "the namespace"
    if xp is not None:
        named = as_backend(call, "xp", xp)
        if backend is not None and named is not backend:
            raise _mixed_backends(call, backend_source, backend, "xp", named)
        backend, backend_source = named, "xp"
    if like is not None:
        if backend_of(like) is None and not hasattr(like, "dtype"):
            raise call.type_error(f"like must be an array, got {describe(like)}")
        arguments = {"like": like, **arguments}

    found, found_source = None, ""
    for name, value in arguments.items():
        for owner, x in arrays_in(call, name, value):
            if backend is None or owner.adopts(backend):
                backend, backend_source = owner, name
            elif owner is not backend and not backend.adopts(owner):
                raise _mixed_backends(call, backend_source, backend, name, owner)
            if device is not None and name == "like":
                continue
            own = None if owner is not backend else owner.device(x)
            if found is None:
                found, found_source = own, name
            elif own is not None and own != found:
                raise _mixed_devices(call, found_source, found, name, own)

    backend = backend or NUMPY
    if device is None:
        return Place(backend, found)
    device = as_device(call, backend, device)
    if found is not None and found != device:
        raise _mixed_devices(call, found_source, found, "the result", device)
    return Place(backend, device)


def numbered(xs: tuple[Any, ...]) -> dict[str, Any]:
    """Names for arguments that have none."""
    return {f"argument {position + 1}": x for position, x in enumerate(xs)}


def shared_backend(call: Call, arguments: Mapping[str, Any]) -> Backend:
    """The backend of all the arrays and namespaces among the arguments, whatever their devices."""
    backend, source = None, ""
    for name, value in arguments.items():
        if isinstance(value, ModuleType):
            owners = [as_backend(call, name, value)]
        elif isinstance(value, (str, bytes, dict)):
            raise call.type_error(f"{name} must be an array or a namespace, got {describe(value)}")
        else:
            owners = [owner for owner, _ in arrays_in(call, name, value)]
        for owner in owners:
            if backend is None or owner.adopts(backend):
                backend, source = owner, name
            elif owner is not backend and not backend.adopts(owner):
                raise _mixed_backends(call, source, backend, name, owner)
    return backend or NUMPY


def as_backend(call: Call, name: str, xp: Namespace) -> Backend:
    backend = backend_of_namespace(xp)
    if backend is None:
        raise call.type_error(f"{name} must be an array library or namespace, got {describe(xp)}")
    return backend


def as_device(call: Call, backend: Backend, device: Device) -> Device:
    try:
        return backend.resolve_device(device)
    except (AssertionError, RuntimeError, TypeError, ValueError) as error:
        raise call.value_error(f"{backend.name} cannot use device {device!r}: {error}") from error


def arrays_in(call: Call, name: str, value: Any, depth: int = 0) -> Iterator[tuple[Backend, Array]]:
    if not isinstance(value, (list, tuple, deque)):
        backend = backend_of(value)
        if backend is not None:
            yield backend, value.native if is_wrapper(value) else value
        else:
            refuse_foreign(call, name, value)
    elif depth == MAX_DIMENSIONS:
        raise call.value_error(f"{name} is nested more than {MAX_DIMENSIONS} deep")
    elif not _holds_only(value, _SCALARS):
        for item in value:
            yield from arrays_in(call, name, item, depth + 1)


def refuse_foreign_items(call: Call, name: str, items: Sequence[Any]) -> None:
    """`refuse_foreign`, for everything in nested lists."""
    if not _holds_only(items, (*_SCALARS, np.ndarray)):
        list(arrays_in(call, name, items))


def _holds_only(items: Sequence[Any], types: tuple[type, ...], levels: int = 3) -> bool:
    """Whether a few levels of lists hold only these types. It is faster than a full search."""
    kinds = set(map(type, items))
    if levels > 1 and kinds.issubset((list, tuple)):
        return _holds_only(list(chain.from_iterable(items)), types, levels - 1)
    return all(issubclass(kind, types) for kind in kinds)


def _mixed_backends(
    call: Call, name: str, one: Backend, other_name: str, other: Backend
) -> Exception:
    return call.type_error(
        f"{name} belongs to {one.name} but {other_name} to {other.name}; convert one with xops.move"
    )


def _mixed_devices(call: Call, name: str, one: Device, other_name: str, other: Device) -> Exception:
    return call.value_error(
        f"{name} is on device {one} but {other_name} on {other}; transfer one with xops.move"
    )
