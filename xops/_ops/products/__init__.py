"""Vector, matrix and tensor products, under NumPy's top-level names."""

from .einstein import einsum
from .pairs import cross, dot, inner, kron, matvec, outer, trace, vdot, vecmat

__all__ = ["cross", "dot", "einsum", "inner", "kron", "matvec", "outer", "trace", "vdot", "vecmat"]
