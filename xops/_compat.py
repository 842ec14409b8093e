"""array-api-compat: the copy that is vendored beside this package, or else the installed one."""

from importlib import import_module
from typing import Any

try:
    library: Any = import_module("...array_api_compat", __name__)
except ImportError:
    library = import_module("array_api_compat")


def compat_module(path: str) -> Any:
    return import_module(f"{library.__name__}.{path}")


def fill_from(namespace: dict[str, Any], path: str) -> None:
    """Star-import a module of array-api-compat into `namespace`, keeping names already there."""
    module = compat_module(path)
    for name in module.__all__:
        namespace.setdefault(name, getattr(module, name))
