"""Primitives as JAX functions whose derivative is their rule."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax.custom_derivatives import SymbolicZero

from ..._primitives.backend import Backend
from ..._primitives.primitive import Primitive, recomputed
from ..._types import Array

ByPosition = dict[int, Array]


def adapt(
    backend: Backend,
    primitive: Primitive[..., Any],
    args: Sequence[Any],
    options: Mapping[str, Any],
) -> Any:
    """A `custom_vjp` would lose forward mode, so the rule is transposed into a `custom_jvp`."""
    if primitive.rule in (None, recomputed):  # what to keep for a gradient is XLA's choice
        return None
    given = {position: x for position, x in enumerate(args) if isinstance(x, jax.Array)}
    others = [None if position in given else x for position, x in enumerate(args)]

    def filled(arrays: ByPosition) -> list[Any]:
        return [arrays.get(position, x) for position, x in enumerate(others)]

    @jax.custom_jvp
    def function(arrays: ByPosition) -> Any:
        return primitive.run(backend, filled(arrays), options)

    @partial(function.defjvp, symbolic_zeros=True)
    def _(primals: tuple[ByPosition], tangents: tuple[ByPosition]) -> Any:
        (arrays,), y = primals, function(*primals)
        steps = {n: step for n, step in tangents[0].items() if not isinstance(step, SymbolicZero)}

        def pulled(g: Any) -> ByPosition:
            return primitive.gradients(backend, g, y, filled(arrays), options, steps)

        ruled, transposed = jax.vjp(pulled, jax.tree.map(jnp.zeros_like, y))
        # JAX transposes without conjugating, where a rule is the adjoint.
        (change,) = jax.tree.map(_conjugate, transposed({n: _conjugate(steps[n]) for n in ruled}))
        if left := {n: arrays[n] for n in steps if n not in ruled}:
            _, more = jax.jvp(
                lambda left: primitive.portable(backend, *filled(arrays | left), **options),
                [left],
                [{n: steps[n] for n in left}],
            )
            change = jax.tree.map(jnp.add, change, more) if ruled else more
        return y, change

    return function(given)


def _conjugate(x: Array) -> Array:
    return x.conj() if x.dtype.kind == "c" else x
