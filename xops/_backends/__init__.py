"""What differs between array libraries: for each, its repairs and its kernels."""

from .._primitives.backend import Backend
from .exhaustion import is_out_of_memory
from .registry import NUMPY, backend_of, backend_of_namespace, is_wrapper

__all__ = [
    "NUMPY",
    "Backend",
    "backend_of",
    "backend_of_namespace",
    "is_out_of_memory",
    "is_wrapper",
]
