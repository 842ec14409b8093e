"""Products with a long vector, as sums of their terms. XLA would copy blocks for `matmul`."""

from functools import partial

import jax

from ...._primitives.backend import Backend
from ...._primitives.products import BLOCK, as_matrices
from ...._types import Array


def vector_product(backend: Backend, x1: Array, x2: Array) -> Array:
    return _compiled(backend, x1, x2)


@partial(jax.jit, static_argnums=0)
def _compiled(backend: Backend, x1: Array, x2: Array) -> Array:
    return as_matrices(backend, _summed_products, x1, x2)


def _summed_products(backend: Backend, left: Array, right: Array) -> Array:
    # XLA would turn one sum of all the terms back into a product, which drifts.
    terms = left[..., None] * right[..., None, :, :]
    *stack, length, columns = terms.shape
    whole = length - length % BLOCK
    blocks = terms[..., :whole, :].reshape(*stack, -1, BLOCK, columns).sum(axis=-2)
    return blocks.sum(axis=-2) + terms[..., whole:, :].sum(axis=-2)
