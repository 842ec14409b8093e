"""The namespace of each backend."""

from importlib import import_module, util
from types import ModuleType

from .._backends import Backend
from .._backends.registry import LIBRARIES
from .._namespaces import fill_namespace
from .._types import Namespace

_ROOT = __name__.rsplit(".", 2)[0]

_built: dict[Backend, Namespace] = {}


def namespace_of(backend: Backend) -> Namespace:
    # These two use import statements, because torch.compile cannot trace `import_module`.
    if backend.name == "numpy":
        from .. import numpy

        return numpy
    if backend.name == "torch":
        from .. import torch

        return torch
    if backend not in _built:
        path = f"{_ROOT}.{backend.name}"
        if backend.name in LIBRARIES and util.find_spec(path):
            _built[backend] = import_module(path)
        else:
            _built[backend] = ModuleType(path)
            fill_namespace(_built[backend], backend)
    return _built[backend]
