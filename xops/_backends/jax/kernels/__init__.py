"""Primitives for JAX, each of which also runs under `jit`, `vmap` and `grad`."""
