"""Array ops written once, with the same answer on NumPy, PyTorch and any Array API library."""

from . import _ops
from ._helpers import (
    backend_name,
    compat_namespace,
    default_dtype,
    device,
    is_lazy,
    move,
    namespace,
    promote,
    to_numpy,
)
from ._ops import *  # noqa: F403

__all__ = [
    "backend_name",
    "compat_namespace",
    "default_dtype",
    "device",
    "is_lazy",
    "move",
    "namespace",
    "promote",
    "to_numpy",
]
__all__ += _ops.__all__
