"""JAX's own transforms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import jax

from ..._primitives.transformations import Flat, Transforms
from ..._types import Array


class JaxTransforms(Transforms):
    differentiates = True

    def gradient(self, f: Flat, xs: Sequence[Array]) -> Any:
        def first_and_all(xs: Sequence[Array]) -> tuple[Array, Sequence[Array]]:
            results = f(xs)
            return results[0], results

        gradients, results = jax.grad(first_and_all, has_aux=True)(xs)
        # For complex input, JAX gives the conjugate of the direction of steepest ascent.
        return results, [x.conj() if x.dtype.kind == "c" else x for x in gradients]

    def jacobian(self, f: Flat, xs: Sequence[Array]) -> Any:
        return jax.jacrev(f)(xs)

    def mapped(self, f: Flat, xs: Sequence[Array]) -> Any:
        return jax.vmap(f)(xs)

    def compiled_flat(self, f: Flat) -> Any:
        return jax.jit(f)

    @contextmanager
    def lent(self) -> Iterator[None]:
        with jax.enable_x64(True), jax.default_device(jax.devices("cpu")[0]):
            yield
