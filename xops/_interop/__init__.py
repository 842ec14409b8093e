"""Finding an array's namespace and device, and moving arrays between backends."""

from .configuration import show_config
from .conversion import apply_numpy, move, promote, to_numpy
from .inspection import (
    backend_name,
    compat_namespace,
    default_dtype,
    device,
    is_array,
    is_lazy,
    namespace,
)

__all__ = [
    "apply_numpy",
    "backend_name",
    "compat_namespace",
    "default_dtype",
    "device",
    "is_array",
    "is_lazy",
    "move",
    "namespace",
    "promote",
    "show_config",
    "to_numpy",
]
