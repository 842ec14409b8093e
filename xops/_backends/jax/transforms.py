"""JAX's own transforms."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax.custom_derivatives import SymbolicZero

from ..._primitives.transformations import Flat, Transforms
from ..._types import Array
from .linear import linear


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

    def sparing(self, f: Callable[..., Array], xs: Sequence[Array]) -> Array:
        function = jax.custom_jvp(f)

        @partial(function.defjvp, symbolic_zeros=True)
        def _(xs: Sequence[Array], tangents: Sequence[Any]) -> tuple[Array, Array]:
            moved = [n for n, step in enumerate(tangents) if not isinstance(step, SymbolicZero)]

            def near(xs: Sequence[Array]) -> tuple[Any, list[Array]]:
                def of_moved(*own: Array) -> Array:
                    changed = dict(zip(moved, own, strict=True))
                    return f(*[changed.get(n, x) for n, x in enumerate(xs)])

                return of_moved, [xs[n] for n in moved]

            def forwards(xs: Sequence[Array], steps: Sequence[Array]) -> list[Array]:
                return [jax.jvp(*near(xs), list(steps))[1]]

            def backwards(xs: Sequence[Array], gs: Sequence[Array]) -> list[Array]:
                of_moved, point = near(xs)
                found = jax.vjp(of_moved, *point)[1](gs[0])
                return [jnp.where(jnp.isnan(g) & (gs[0] == 0), 0, g) for g in found]

            y = function(*xs)
            return y, linear(forwards, backwards, xs, [tangents[n] for n in moved], [y])[0]

        return function(*xs)

    @contextmanager
    def lent(self) -> Iterator[None]:
        with jax.enable_x64(True), jax.default_device(jax.devices("cpu")[0]):
            yield
