"""Every op, written once: argument checks, then one body over the standard and the primitives."""

import importlib as _importlib
import pkgutil as _pkgutil

__all__ = []
for _found in _pkgutil.iter_modules(__path__):
    if not _found.name.startswith("_") and _found.name not in ("linalg", "spellings"):
        _family = _importlib.import_module(f"{__name__}.{_found.name}")
        __all__ += getattr(_family, "__all__", [])
        _members = {_name: getattr(_family, _name) for _name in getattr(_family, "__all__", [])}
        globals().setdefault("_ALL", {}).update(_members)
globals().update(globals()["_ALL"])
