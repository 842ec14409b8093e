"""Products with a long vector, as sums of their terms. XLA would copy blocks for `matmul`."""

from functools import partial

import jax

from ...._primitives.backend import Backend
from ...._primitives.products import as_matrices
from ...._types import Array
from ..standard._totals import sum_of_products


def vector_product(backend: Backend, x1: Array, x2: Array) -> Array:
    return _compiled(backend, x1, x2)


@partial(jax.jit, static_argnums=0)
def _compiled(backend: Backend, x1: Array, x2: Array) -> Array:
    return as_matrices(backend, _summed_products, x1, x2)


def _summed_products(backend: Backend, left: Array, right: Array) -> Array:
    return sum_of_products(left[..., None], right[..., None, :, :], -2)
