"""Namespaces: the standard's functions and every op, bound to one backend."""

import sys
from types import ModuleType
from typing import Any

import numpy as np

from .. import _ops, _standard
from .._backends import Backend
from .._call import bind
from .._dtypes import TRAITS
from .._ops import linalg as linalg_ops
from .._standard import fft, linalg
from .._types import Namespace
from . import constants, spellings
from .omissions import absence, explainer

_MEMBERS = (constants, _standard, _ops, spellings)
_EXTENSIONS = {"fft": (fft,), "linalg": (linalg, linalg_ops)}
_ROOT = __name__.rpartition(".")[0]

_built: dict[Backend, Namespace] = {}


def namespace_of(backend: Backend) -> Namespace:
    if backend.name == "numpy":
        from .. import numpy

        return numpy
    if backend.name == "torch":
        from .. import torch

        return torch
    if backend not in _built:
        module = ModuleType(f"{_ROOT}.{backend.name}")
        for name in _EXTENSIONS:
            extension = ModuleType(f"{module.__name__}.{name}")
            _fill_extension(extension, backend, name)
            setattr(module, name, extension)
        _fill_namespace(module, backend)
        _built[backend] = module
    return _built[backend]


def top_level_absence(package: str, name: str) -> AttributeError:
    in_namespaces = name in TRAITS or name in _EXTENSIONS
    if in_namespaces or any(name in source.__all__ for source in _MEMBERS):
        return AttributeError(
            f"module {package!r} has no attribute {name!r}: "
            f"it belongs to each backend's namespace, as {package}.namespace(x).{name}"
        )
    return absence(package, name)


def publish(module_name: str, backend: Backend) -> None:
    """Fill the module being imported, which is a namespace or one of its extensions."""
    module = sys.modules[module_name]
    name = module_name.rpartition(".")[2]
    if name in _EXTENSIONS:
        _fill_extension(module, backend, name)
    else:
        _fill_namespace(module, backend)


def _fill_extension(module: Any, backend: Backend, name: str) -> None:
    _fill(module, backend, _EXTENSIONS[name])
    module.__getattr__ = explainer(module.__name__, getattr(np, name))


def _fill_namespace(module: Any, backend: Backend) -> None:
    _fill(module, backend, _MEMBERS)
    vars(module).update(backend.dtypes, __xops_library__=backend.compat)
    module.__getattr__ = explainer(module.__name__)
    module.__all__ = sorted([*module.__all__, *backend.dtypes, *_EXTENSIONS])


def _fill(module: Any, backend: Backend, sources: tuple[ModuleType, ...]) -> None:
    members, bound = {}, {}
    for source in sources:
        for name in source.__all__:
            member = getattr(source, name)
            if id(member) not in bound:  # an alias stays the same object
                bound[id(member)] = bind(member, backend, f"{module.__name__}:{name}")
            members[name] = bound[id(member)]
    vars(module).update(members, __all__=sorted(members))
