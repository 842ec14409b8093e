"""Where code is running: the backend and device of new arrays, and what the caller allows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import numpy as np

from ... import _helpers as helpers
from ..._backends import NUMPY, Backend, backend_of, backend_of_namespace
from ..._dtypes import TRAITS
from ..._primitives.tuning import limits
from ..._types import Array, Device, DType

NUMERIC = {np.dtype(name): name for name in TRAITS if name != "bfloat16"}
"""The dtypes that can live on a backend. Arrays of any other stay NumPy's."""


class Unsupported(TypeError):
    """Only NumPy itself can make this call. Whoever catches this tries it on the host."""


class NotNumeric(Unsupported):
    """The call is about text, dates or objects, which stay NumPy's, and so it needs no leave."""


class Place:
    """A backend and one of its devices. There is one object for each, from `place_on`."""

    def __init__(self, backend: Backend, device: Device) -> None:
        self.backend, self.device = backend, device
        self.xp = helpers.namespace(backend.compat)
        self.numpy_dtypes = {
            dtype: np.dtype(traits.name)
            for dtype, traits in backend.traits.items()
            if traits.name != "bfloat16"
        }

    def dtype(self, dtype: np.dtype[Any]) -> DType:
        """The backend's own dtype, capped at the widest that the device has."""
        try:
            return self.backend.dtype(NUMERIC[dtype], self.device)
        except (KeyError, TypeError):
            raise Unsupported(f"{self.backend.name} has no {dtype}") from None


_places: dict[tuple[Backend, str], Place] = {}


def place_on(backend: Backend, device: Device) -> Place:
    key = backend, str(device)  # not every library's devices can be hashed
    return _places.get(key) or _places.setdefault(key, Place(backend, device))


def place_of_native(x: Array) -> Place | None:
    backend = backend_of(x)
    return None if backend is None else place_on(backend, backend.device(x))


HOST = place_on(NUMPY, "cpu")


def shared_place(places: Iterable[Place]) -> Place:
    """Host data goes wherever the rest is."""
    found = HOST
    for place in places:
        if place is found or place is HOST:
            continue
        if found is not HOST and place.backend is not found.backend:
            names = f"{found.backend.name} and {place.backend.name}"
            raise TypeError(f"arrays of {names} cannot be mixed; convert one with xops.move")
        if found is HOST or found.device is None:
            found = place
        elif place.device is not None:
            names = f"{found.device} and {place.device}"
            raise ValueError(f"arrays on {names} cannot be mixed; transfer one with xops.move")
    return found


@dataclass
class Scope:
    place: Place = HOST
    is_chosen: bool = False
    """Whether `using` named the place, so that even the smallest array is made there."""
    is_ported: bool = False
    allows_host: bool = False
    is_traced: bool = False
    refusals: list[Exception] = field(default_factory=list)
    seeded: set[int] = field(default_factory=set)
    """The ids of the random generators whose state this call has set."""

    def home(self, size: float) -> Place:
        """Where a new array goes. A small one stays readable under tracing, by staying here."""
        return self.place if self.is_chosen or size > limits.constant else HOST

    def on_device(self, device: Device) -> Place:
        """The place that a `device=` argument names."""
        if isinstance(device, str) and device == "cpu":  # the only one that NumPy knows
            return self.place
        for place in (self.place, *_places.values()):
            if type(place.device) is type(device) and place.device == device:
                return place
        return resolved(self.place.backend, device)

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_OUTSIDE = Scope()
_current = ContextVar("scope", default=_OUTSIDE)
current = _current.get


@contextmanager
def using(target: Any, /, *, device: Device = None) -> Iterator[None]:
    """Choose where new arrays are made, in this thread or task.

    Parameters
    ----------
    target : array, namespace or library
    device : optional
        By default, that of the array, or the library's default.

    Examples
    --------
    >>> import xops.dropin
    >>> with xops.dropin.using(np):
    ...     xops.dropin.arange(3).native
    array([0, 1, 2])
    """
    is_module = isinstance(target, ModuleType)
    target = target if is_module else getattr(target, "native", target)
    backend = backend_of_namespace(target) if is_module else backend_of(target)
    if backend is None:
        kind = type(target).__name__
        raise TypeError(f"using: target must be an array, a namespace or a library, got {kind}")
    if device is None and not is_module:
        place = place_on(backend, backend.device(target))
    else:
        place = resolved(backend, device)
    with replace(current(), place=place, is_chosen=True).entered():
        yield


def resolved(backend: Backend, device: Device) -> Place:
    probe = helpers.move([], xp=backend.compat, device=device)
    return place_on(backend, backend.device(probe))
