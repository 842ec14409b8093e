"""What differs between array libraries: dispatch, repairs, kernels and shortcuts."""

from .base import Backend
from .dispatch import backend_of, backend_of_namespace, numpy_backend

__all__ = ["Backend", "backend_of", "backend_of_namespace", "numpy_backend"]
