"""JAX's kernels, each of which also runs under `jit`, `vmap` and `grad`."""

from collections.abc import Callable, Sequence

import jax
import jax.numpy as jnp

from ...._primitives.backend import Backend, by_name, without_backend
from ...._primitives.matrices import triangles
from ...._types import Array
from . import compact, convolution, images, loops, products, scatter, sorting


def diagonal_view(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return jnp.diagonal(x, offset, axis1, axis2) if x.size else None


def gcd(x1: Array, x2: Array) -> Array:
    unsigned = f"u{x1.itemsize}"  # holds the size of the least signed value too
    return jnp.gcd(abs(x1).astype(unsigned), abs(x2).astype(unsigned)).astype(x1.dtype)


def map_rows(f: Callable[[Sequence[Array]], Array], rows: Array) -> Array:
    """A trace would unroll the loop. Outside one, the function is free to read its row."""
    is_abstract = isinstance(rows, jax.core.Tracer) and rows.to_concrete_value() is None
    return jax.vmap(lambda row: f([row])[0])(rows) if is_abstract else None


def solve_triangular(a: Array, b: Array, lower: bool) -> Array:
    return jax.lax.linalg.triangular_solve(a, b, left_side=True, lower=lower)


def lu(backend: Backend, a: Array) -> tuple[Array, Array, Array]:
    packed, _, order = jax.lax.linalg.lu(a)
    return jnp.argsort(order, axis=-1), *triangles(backend, packed)


KERNELS = {
    **by_name(images.correlation, loops.long_formula, loops.traced_loop, lu),
    **by_name(loops.lfilter, loops.linear_recurrence),
    **without_backend(diagonal_view, gcd, loops.polynomial, map_rows, solve_triangular),
    **by_name(compact.compact, convolution.convolution, products.vector_product, scatter.scatter),
    **by_name(sorting.argsort, sorting.sort, sorting.top_indices),
}
