"""Matrix products."""

import jax.numpy as jnp

from ..precision import precisely

matmul = precisely(jnp.matmul)
tensordot = precisely(jnp.tensordot)
