"""Reporting the version, the backends and the compiled core of this installation."""

from importlib import metadata, util

from .._backends.registry import LIBRARIES
from .._host import core

VERSION = "0.2.0"


def show_config() -> None:
    """Print the version, the backends that are installed, and the state of the compiled core.

    See Also
    --------
    xops.backend_name : Tells which backend an array belongs to.

    Examples
    --------
    >>> xops.show_config()  # doctest: +ELLIPSIS
    xops ...
    backends: numpy ...
    compiled core: ...
    """
    found = [f"{name} {_version(name)}".strip() for name in LIBRARIES if util.find_spec(name)]
    print(f"xops {VERSION}\nbackends: {', '.join(found)}")
    if core.compiled is None:
        print("compiled core: not built")
    else:
        print(f"compiled core: {core.compiled.instruction_set}, threads: {core.default_threads()}")


def _version(library: str) -> str:
    return next((found.version for found in metadata.distributions(name=library)), "")
