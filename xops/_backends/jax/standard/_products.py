"""Matrix products in full precision, which JAX 0.10 does not give by default on a GPU or TPU."""

import jax.numpy as jnp

from ..precision import precisely

matmul = precisely(jnp.matmul)
tensordot = precisely(jnp.tensordot)
