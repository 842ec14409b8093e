"""Tools for writing an op once for every backend: `primitive`, and the function transforms."""

from .compiling import jit
from .derivatives import grad, jacobian, stop_gradient, value_and_grad
from .mapping import vmap
from .primitives import primitive

__all__ = ["grad", "jacobian", "jit", "primitive", "stop_gradient", "value_and_grad", "vmap"]
