"""Where code is running: the backend and device of new arrays, and what the caller allows."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import numpy as np

from ... import _interop as interop
from ..._backends import NUMPY, Backend, backend_of, backend_of_namespace
from ..._dtypes import TRAITS
from ..._primitives.tuning import limits
from ..._types import Array, Device, DType

NUMERIC = {np.dtype(name): name for name in TRAITS if name != "bfloat16"}
"""The dtypes that can live on a backend. Arrays of any other stay NumPy's."""
_WRAPPERS_KEPT = 64


class Unsupported(TypeError):
    """Only NumPy itself can make this call. Whoever catches this tries it on the host."""


class NotNumeric(Unsupported):
    """The call is about data with no gradient, such as text, so it goes to the host unasked."""


class Place:
    """A backend and one of its devices. There is one object for each, from `place_on`."""

    def __init__(self, backend: Backend, device: Device) -> None:
        self.backend, self.device = backend, device
        self.xp = interop.namespace(backend.compat)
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
class Run:
    """What is known during one call into ported code. Calls inside it share its records."""

    port: Any
    packages: frozenset[str]
    """The top-level packages that are being ported."""
    follow: Callable[[Any, Run], Any]
    """Gives what to call in place of a function."""
    wrappers: dict[int, Callable[[], Any]] = field(default_factory=dict)
    """For the id of an array, a weak reference to what stands for it."""
    recent: deque[Any] = field(default_factory=lambda: deque(maxlen=_WRAPPERS_KEPT))
    """Wrappers that are kept alive, since the code may well touch their arrays again."""
    replaced: dict[int, Any] = field(default_factory=dict)
    """The wrappers of arrays that cannot change, and that the code has written to."""
    origins: dict[int, tuple[Any, Any]] = field(default_factory=dict)
    """For the id of an object from outside the call: the object, and where it came from."""
    written: dict[int, Any] = field(default_factory=dict)
    """The caller's objects that may hold a wrapper now."""
    refusals: list[Exception] = field(default_factory=list)
    seeded: set[int] = field(default_factory=set)
    """The ids of the random generators whose state this call has set."""

    def wrapper_of(self, x: Array) -> Any:
        reference = self.wrappers.get(id(x))
        wrapper = None if reference is None else reference()
        return wrapper if wrapper is not None and wrapper._buffer.source is x else None


@dataclass
class Scope:
    place: Place = HOST
    is_chosen: bool = False
    """Whether `using` named the place, so that even the smallest array is made there."""
    allows_host: bool = False
    is_traced: bool = False
    run: Run | None = None

    @property
    def is_ported(self) -> bool:
        """False for NumPy's own source too, where `xops.dropin` runs that."""
        return self.run is not None and bool(self.run.packages)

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

    def entered(self) -> _Entered:
        return _Entered(self)


class _Entered:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def __enter__(self) -> None:
        self._token = _current.set(self._scope)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


OUTSIDE = Scope()
_current = ContextVar("scope", default=OUTSIDE)
current = _current.get


def callee(f: Any) -> Any:
    """What to call in place of `f`: inside ported code, its ported form."""
    run = current().run
    return f if run is None else run.follow(f, run)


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
    probe = interop.move([], xp=backend.compat, device=device)
    return place_on(backend, backend.device(probe))
