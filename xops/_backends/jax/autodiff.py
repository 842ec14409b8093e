"""Primitives as JAX functions whose derivative is their rule."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_derivatives import SymbolicZero

from ..._primitives.backend import Backend
from ..._primitives.primitive import Primitive, recomputed
from ..._types import Array
from .linear import linear

ByPosition = dict[int, Array]


def adapt(
    backend: Backend,
    primitive: Primitive[..., Any],
    args: Sequence[Any],
    options: Mapping[str, Any],
) -> Any:
    """A `custom_vjp` would lose forward mode, so the rule is transposed into a `custom_jvp`."""
    # `recomputed` only saves memory, and XLA decides for itself what to keep for a gradient.
    if primitive.rule in (None, recomputed):
        return None
    given = {position: x for position, x in enumerate(args) if isinstance(x, jax.Array)}
    others = [None if position in given else x for position, x in enumerate(args)]

    def filled(arrays: ByPosition) -> list[Any]:
        return [arrays.get(position, x) for position, x in enumerate(others)]

    def pulled_back(point: Any, g: Any, wanted: Container[int]) -> ByPosition:
        arrays, y = point
        return primitive.gradients(backend, g, y, filled(arrays), options, wanted)

    function = jax.custom_jvp(lambda arrays: primitive.run(backend, filled(arrays), options))

    @partial(function.defjvp, symbolic_zeros=True)
    def _(primals: tuple[ByPosition], tangents: tuple[ByPosition]) -> Any:
        (arrays,), y = primals, function(*primals)
        steps = {n: step for n, step in tangents[0].items() if not isinstance(step, SymbolicZero)}
        ruled = jax.eval_shape(partial(pulled_back, wanted=steps), (arrays, y), y)
        changes = []
        if ruled:
            own = [steps[n] for n in ruled]
            changes.append(_change(partial(pulled_back, wanted=set(ruled)), arrays, y, own))
        if left := {n: arrays[n] for n in steps if n not in ruled}:
            _, change = jax.jvp(
                lambda left: primitive.portable(backend, *filled(arrays | left), **options),
                [left],
                [{n: steps[n] for n in left}],
            )
            changes.append(change)
        return y, jax.tree.map(_added, *changes)

    return function(given)


def _change(rule: Callable[..., ByPosition], arrays: ByPosition, y: Any, steps: list[Array]) -> Any:
    """The tangent of `y`: the transpose of the rule, applied to the tangents in `steps`.

    Reverse mode transposes it again, and so runs the rule itself.
    """
    fixed, nesting = jax.tree.flatten((arrays, y))
    is_moved = [jnp.issubdtype(z.dtype, jnp.inexact) for z in jax.tree.leaves(y)]

    def moved(y: Any) -> list[Array]:
        return list(compress(jax.tree.leaves(y), is_moved))

    def in_place(y: Any, found: Sequence[Array], otherwise: Callable[[Array], Any]) -> Any:
        (results, shape), remaining = jax.tree.flatten(y), iter(found)
        pairs = zip(results, is_moved, strict=True)
        return shape.unflatten([next(remaining) if own else otherwise(z) for z, own in pairs])

    def transposed(fixed: Sequence[Array], gs: Sequence[Array]) -> list[Array]:
        # A rule is the conjugate transpose, but JAX transposes without conjugating.
        point = nesting.unflatten(fixed)
        found = rule(point, in_place(point[1], [_conjugate(g) for g in gs], jnp.zeros_like))
        return [_conjugate(found[n]) for n in sorted(found)]

    def apply(fixed: Sequence[Array], steps: Sequence[Array]) -> Any:
        zeros = [jnp.zeros(z.shape, z.dtype) for z in moved(nesting.unflatten(fixed)[1])]
        return jax.vjp(partial(transposed, fixed), zeros)[1](list(steps))[0]

    changes = linear(apply, transposed, fixed, steps, moved(y))
    return in_place(y, changes, lambda z: np.zeros(z.shape, jax.dtypes.float0))


def _added(change: Array, *others: Array) -> Array:
    return change if change.dtype == jax.dtypes.float0 else sum(others, change)


def _conjugate(x: Array) -> Array:
    return x.conj() if x.dtype.kind == "c" else x
