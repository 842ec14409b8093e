"""The backends that tests can run on. A library is imported only once its backend is used."""

from __future__ import annotations

import platform
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module, metadata, util
from types import ModuleType
from typing import Any

from .._backends.registry import LIBRARIES
from .._interop.configuration import VERSION


def _default_device(library: ModuleType) -> Any:
    return library.asarray(0).device


def _processor_name(library: str) -> str:
    return f"CPU ({platform.machine()})"


@dataclass(frozen=True)
class Backend:
    """An array library together with one of its devices."""

    name: str
    module: str
    #: Sets the imported module up for testing, and returns the device.
    prepare: Callable[[ModuleType], Any] = _default_device
    #: Given the library's name, names the hardware, or returns None if this machine lacks it.
    find_hardware: Callable[[str], str | None] = _processor_name
    #: A context that undoes what `prepare` changes for the whole process.
    restoring: Callable[[], AbstractContextManager[None]] = nullcontext

    @property
    def library(self) -> str:
        return self.module.partition(".")[0]

    @cached_property
    def hardware(self) -> str | None:
        return self.find_hardware(self.library)

    @cached_property
    def why_unavailable(self) -> str | None:
        # A library that is installed but broken counts as available, so that its tests fail.
        if util.find_spec(self.library) is None:
            return f"{self.library} is not installed"
        return None if self.hardware else f"{self.library} finds no GPU"

    def load(self) -> tuple[ModuleType, Any]:
        """Import the library, and return its module and the device to test on."""
        module = import_module(self.module)
        return module, self.prepare(module)

    @contextmanager
    def loaded(self) -> Iterator[tuple[ModuleType, Any]]:
        """Like `load`, but leaving the library's settings as they were."""
        with self.restoring():
            yield self.load()

    def versions(self) -> dict[str, str]:
        """The versions of Python and of the installed libraries that decide the results."""
        versions = {"python": platform.python_version(), "xops-array": VERSION}
        for name in ("array-api-compat", "numpy", self.library.replace("_", "-")):
            for distribution in metadata.distributions(name=name):
                versions.setdefault(name, distribution.version)
        return versions


def _cuda_device(torch: ModuleType) -> Any:
    return torch.device("cuda", torch.cuda.current_device())


def _cuda_card(library: str) -> str | None:
    cuda = import_module(library).cuda
    return str(cuda.get_device_name()) if cuda.is_available() else None


def _cupy_card(library: str) -> str | None:
    cuda = import_module(library).cuda
    if not cuda.is_available():
        return None
    return str(cuda.runtime.getDeviceProperties(cuda.Device().id)["name"].decode())


def _jax_card(library: str) -> str | None:
    # JAX reaches a GPU through a plugin, so without one it need not even be imported.
    if util.find_spec("jax_plugins") is None:
        return None
    try:
        return str(import_module(library).devices("cuda")[0].device_kind)
    except RuntimeError:
        return None


def _jax_with_x64(kind: str, _: ModuleType) -> Any:
    jax = import_module("jax")
    jax.config.update("jax_enable_x64", True)
    return jax.devices(kind)[0]


@contextmanager
def _restoring_x64() -> Iterator[None]:
    config = import_module("jax").config
    before = config.jax_enable_x64
    try:
        yield
    finally:
        config.update("jax_enable_x64", before)


BACKENDS = {
    backend.name: backend
    for backend in (
        Backend("numpy", "numpy"),
        Backend("torch-cpu", "torch", lambda torch: torch.device("cpu")),
        Backend("torch-cuda", "torch", _cuda_device, _cuda_card),
        Backend("strict", "array_api_strict"),
        Backend("jax", "jax.numpy", partial(_jax_with_x64, "cpu"), restoring=_restoring_x64),
        Backend("jax-cuda", "jax.numpy", partial(_jax_with_x64, "cuda"), _jax_card, _restoring_x64),
        Backend("dask", "dask.array", lambda _: "cpu"),
        Backend("cupy", "cupy", find_hardware=_cupy_card),
        Backend("mlx", "mlx.core", lambda _: None),
    )
}

# A library that needs no setting up is tested on its default device.
BACKENDS |= {
    name: Backend(name, module)
    for name, module in LIBRARIES.items()
    if all(backend.library != name for backend in BACKENDS.values())
}

#: What each name in a mark stands for: one backend, or all of a library's.
MARKED = {
    alias: [name for name, other in BACKENDS.items() if alias in (name, other.library)]
    for backend in BACKENDS.values()
    for alias in (backend.name, backend.library)
}

#: What each name stands for when choosing backends to run. Here "jax" means only JAX on the CPU.
ALIASES = MARKED | {name: [name] for name in BACKENDS}
