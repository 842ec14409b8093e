"""Kernels for NVIDIA's GPUs, which PyTorch and CuPy share. Each is compiled at its first use.

Most are formulas for one element of the result, which `_tracing` turns into C++. `launches` runs
them, and `first_use` checks each against its portable form.
"""

from types import ModuleType

from .._primitives.primitive import PRIMITIVES
from . import elementwise, filters, reductions, scans, searches, sums
from .card import Card
from .first_use import checked


def register_all(backend: str, card: type[Card], *others: ModuleType) -> None:
    """Register each function in the modules' `__all__` as a kernel of its namesake primitive."""
    modules = (elementwise, filters, reductions, scans, searches, sums, *others)
    kernels = {name: getattr(module, name) for module in modules for name in module.__all__}
    for name, kernel in (kernels | elementwise.SHORT_FORMULAS).items():
        PRIMITIVES[name].kernel(backend)(checked(PRIMITIVES[name], kernel, card))
