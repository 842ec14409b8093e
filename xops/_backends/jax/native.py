"""Ops that one JAX function answers as their bodies do, at least twice as fast."""

import jax.numpy as jnp
import numpy as np

from ..natives import elementwise, is_axis, native

NATIVES = {
    "frexp": elementwise(jnp.frexp, [np.dtype("float32"), np.dtype("float64")]),
    "unpackbits": native(
        jnp.unpackbits,
        [np.dtype("uint8")],
        lambda a, /, axis=None: a.size and a.ndim and is_axis(axis, a),
    ),
}
