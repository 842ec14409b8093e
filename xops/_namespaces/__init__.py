"""Namespaces: the standard's functions and every op, bound to one backend."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from .. import _ops, _standard
from .._backends import Backend, backend_of_namespace
from .._call import bind
from .._dtypes import TRAITS
from . import constants, spellings
from .omissions import absence, explainer

_MEMBERS = (constants, _standard, _ops, spellings)
_EXTENSIONS = ("fft", "linalg", "random", "special")


def publish(module_name: str, library: ModuleType) -> None:
    """Fill the module `module_name`, during its import, with the namespace of `library`."""
    module, backend = sys.modules[module_name], backend_of_namespace(library)
    assert backend is not None
    fill_namespace(module, backend)
    sys.modules.update({f"{module_name}.{name}": getattr(module, name) for name in _EXTENSIONS})


def top_level_absence(package: str, name: str) -> AttributeError:
    if name in TRAITS or any(name in source.__all__ for source in _MEMBERS):
        return AttributeError(
            f"module {package!r} has no attribute {name!r}: "
            f"it belongs to each backend's namespace, as {package}.namespace(x).{name}"
        )
    return absence(package, name)


def fill_namespace(module: Any, backend: Backend) -> None:
    _fill(module, backend, _MEMBERS)
    for name in _EXTENSIONS:
        source = import_module(f"..{name}", __name__)
        extension: Any = ModuleType(f"{module.__name__}.{name}", source.__doc__)
        _fill(extension, backend, (source,))
        extension.__getattr__ = explainer(extension.__name__, getattr(np, name, None))
        setattr(module, name, extension)
    vars(module).update(backend.dtypes, __xops_library__=backend.compat)
    module.__getattr__ = explainer(module.__name__)
    module.__all__ = sorted([*module.__all__, *backend.dtypes, *_EXTENSIONS])


def _fill(module: Any, backend: Backend, sources: tuple[ModuleType, ...]) -> None:
    members, bound = {}, {}
    for source in sources:
        for name in source.__all__:
            member = getattr(source, name)
            if id(member) not in bound:  # an alias stays the same object
                bound[id(member)] = bind(member, backend, module.__name__)
            members[name] = bound[id(member)]
    vars(module).update(members, __all__=sorted(members))
