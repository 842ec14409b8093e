"""JAX's kernels, each of which also runs under `jit` and `vmap`."""

from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp

from ...._primitives.backend import Backend
from ...._primitives.matrices import triangles
from ...._primitives.primitive import register, without_backend
from ...._types import Array
from . import compact, compiled, convolution, images, loops, products, sorting
from . import scatter as scatter


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return jnp.diagonal(x, offset, axis1, axis2) if x.size else None


def gcd(x1: Array, x2: Array) -> Array:
    unsigned = f"u{x1.itemsize}"  # holds the magnitude of the least signed value too
    return jnp.gcd(abs(x1).astype(unsigned), abs(x2).astype(unsigned)).astype(x1.dtype)


def map_rows(f: Callable[[Sequence[Array]], Array], rows: Array) -> Array:
    """Use `vmap` under a trace, which would unroll the loop. Eagerly, `f` may read its values."""
    is_abstract = isinstance(rows, jax.core.Tracer) and rows.to_concrete_value() is None
    return jax.vmap(lambda row: f([row])[0])(rows) if is_abstract else None


def solve_triangular(a: Array, b: Array, lower: bool) -> Array:
    return jax.lax.linalg.triangular_solve(a, b, left_side=True, lower=lower)


def lu(backend: Backend, a: Array) -> tuple[Array, Array, Array]:
    packed, _, order = jax.lax.linalg.lu(a)
    return jnp.argsort(order, axis=-1), *triangles(backend, packed)


def frexp(x: Array) -> Any:
    return jnp.frexp(x) if x.dtype in (jnp.float32, jnp.float64) else None


def unpackbits(a: Array, axis: int, count: int, bitorder: str) -> Array:
    return jnp.unpackbits(a, axis, count, bitorder) if 0 < count <= 8 * a.shape[axis] else None


register("jax", lu, sorting.sort)
register("jax", loops.linear_recurrence, device="cpu", differentiable=True)
register(
    "jax",
    *(images.correlation, loops.lfilter, loops.long_formula, loops.traced_loop),
    *without_backend(diagonal_view, frexp, gcd, map_rows, solve_triangular, unpackbits),
    *without_backend(loops.polynomial, loops.steps, loops.traced_branch),
    *(compact.compact, convolution.convolution, products.vector_product),
    *(sorting.argsort, sorting.top_indices),
    *compiled.KERNELS,
    differentiable=True,
)
