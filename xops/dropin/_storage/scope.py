"""The context in which drop-in code runs.

A `Scope` says at which `Place` new arrays are made, and whether arrays may be copied to the host.
During a ported call it also has a `Run`, which holds that call's records. The current scope is a
context variable, so each thread and task has its own.
"""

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
    """Signals that only NumPy itself can make a call, so the catcher retries it on the host.

    The message is a clause that completes "f can run only on the host, because ...".
    """


class NotNumeric(Unsupported):
    """An `Unsupported` call that may run on the host even without `host=True`.

    It is mostly raised for data that cannot have a gradient, such as text.
    """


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
            raise Unsupported(f"{self.backend.name} does not support the dtype {dtype}") from None


_places: dict[tuple[Backend, str], Place] = {}


def place_on(backend: Backend, device: Device) -> Place:
    key = backend, str(device)  # not every library's devices can be hashed
    return _places.get(key) or _places.setdefault(key, Place(backend, device))


def place_of_native(x: Array) -> Place | None:
    backend = backend_of(x)
    return None if backend is None else place_on(backend, backend.device(x))


HOST = place_on(NUMPY, "cpu")


def shared_place(places: Iterable[Place]) -> Place:
    """The one place at which operands can be combined. Data on the host joins any other place."""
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
    """The records of one call into ported code. Ported calls nested in it share most of them."""

    port: Any
    """The `Port` or `Lender` through which the call came in."""
    packages: frozenset[str]
    """The top-level packages that are being ported."""
    follow: Callable[[Any, Run], Any]
    """`callees.follow`, which this layer cannot import."""
    wrappers: dict[int, Callable[[], Any]] = field(default_factory=dict)
    """For the id of an array, a weak reference to its wrapper."""
    recent: deque[Any] = field(default_factory=lambda: deque(maxlen=_WRAPPERS_KEPT))
    """Wrappers that are kept alive, since the code may well touch their arrays again."""
    replaced: dict[int, Any] = field(default_factory=dict)
    """For the id of an immutable array that the code wrote to, the wrapper with the new values."""
    origins: dict[int, tuple[Any, Any]] = field(default_factory=dict)
    """For the id of an object from outside the call: the object and its `Origin`."""
    written: dict[int, Any] = field(default_factory=dict)
    """The caller's objects that may hold a wrapper now."""
    made: dict[int, Any] = field(default_factory=dict)
    """The objects that this call has made, and stored in one of the caller's."""
    refusals: list[Exception] = field(default_factory=list)
    """Every `PortError` of this call, including those that the code caught."""
    seeded: set[int] = field(default_factory=set)
    """The ids of the random generators whose state this call has set."""

    def wrapper_of(self, x: Array) -> Any:
        reference = self.wrappers.get(id(x))
        wrapper = None if reference is None else reference()
        return wrapper if wrapper is not None and wrapper._buffer.source is x else None


@dataclass
class Scope:
    """The settings under which drop-in code is running."""

    place: Place = HOST
    is_chosen: bool = False
    """Whether `using` named the place, so that even the smallest array is made there."""
    allows_host: bool = False
    """Whether `host=True` was given, so that a backend's arrays may be copied to the host."""
    is_traced: bool = False
    """Whether an argument of the ported call is traced, as under `jit`."""
    run: Run | None = None

    @property
    def is_ported(self) -> bool:
        """Whether `xops.port` is running the code. False in a direct call to `xops.dropin`."""
        return self.run is not None and bool(self.run.packages)

    def home(self, size: float) -> Place:
        """The place for a new array of this size.

        A small array stays on the host unless `using` chose the place, so that code can read its
        values under tracing.
        """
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
        """A context manager that makes this the current scope."""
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
    """What to call in place of `f`: its ported equivalent inside a ported call, and else `f`."""
    run = current().run
    return f if run is None else run.follow(f, run)


@contextmanager
def using(target: Any, /, *, device: Device = None) -> Iterator[None]:
    """Choose the backend and device on which NumPy code makes new arrays.

    Inside the `with` block, functions of `xops.dropin` such as `zeros` and `linspace` make their
    arrays on this backend, and a function ported by `xops.port` runs there even if no argument is
    a backend's array. Outside it, new arrays start on NumPy, and move to a backend when they meet
    one of its arrays. The choice holds for the current thread or task only, and blocks can nest.

    Parameters
    ----------
    target : array, namespace or library
        The backend to use, given as one of its arrays, as its xops namespace, or as the library
        itself, such as `torch`.
    device : str or device, optional
        The device for new arrays. The default is the device of `target` if that is an array, and
        otherwise the library's default device.

    Yields
    ------
    None
        The context manager gives no value. The previous choice is restored when the block ends.

    Raises
    ------
    TypeError
        If `target` is not an array, a namespace or an array library.
    ValueError
        If the backend cannot use `device`.

    See Also
    --------
    xops.port : Runs existing NumPy code on the backend of its arguments.
    xops.move : Moves an existing array to another backend or device.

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
    """The place for a device given in any spelling, or for the default device if it is None."""
    probe = interop.move([], xp=backend.compat, device=device)
    return place_on(backend, backend.device(probe))
