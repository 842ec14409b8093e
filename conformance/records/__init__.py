"""One record per op. Each module in this package lists its family's as `RECORDS`."""

import importlib
import pkgutil


def load_records(families=()):
    """The records of the modules with these names, or of all."""
    names = families or [module.name for module in pkgutil.iter_modules(__path__)]
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names if name[0] != "_"]
    return [record for module in modules for record in module.RECORDS]
