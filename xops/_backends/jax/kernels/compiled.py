"""Portable forms under a cached `jit`. Eagerly, each of their steps would be a call of its own.

JAX differentiates the portable forms itself, since it could not transpose the loops in their
derivative rules.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax

from .... import _primitives as prims
from ...._primitives.backend import Backend
from ...._primitives.philox import Draw
from ...._primitives.primitive import PRIMITIVES, Primitive
from ...._types import Array

# Under a trace, `exponential` squares a fixed number of times, which covers norms up to this.
_TRACEABLE_NORM = 1e18


def compiled(primitive: Primitive[..., Any]) -> Callable[..., Any]:
    @partial(jax.jit, static_argnums=(0, 1))
    def program(backend: Backend, others: tuple[Any, ...], arrays: dict[int, Array]) -> Any:
        return primitive.portable(backend, *[arrays.get(n, x) for n, x in enumerate(others)])

    def kernel(backend: Backend, *args: Any) -> Any:
        arrays = {position: x for position, x in enumerate(args) if isinstance(x, jax.Array)}
        others = tuple([None if position in arrays else x for position, x in enumerate(args)])
        return program(backend, others, arrays)

    kernel.__name__ = primitive.name
    return kernel


_draws, _exponential = compiled(prims.draws), compiled(prims.exponential)


def draws(backend: Backend, key: Array, draw: Draw, *others: Any) -> Array:
    """Decline a draw with an offset: it is static, so each offset would be compiled anew."""
    return None if draw.start else _draws(backend, key, draw, *others)


def exponential(backend: Backend, a: Array) -> Array:
    is_moderate = not backend.is_lazy(a) and abs(a).sum() < _TRACEABLE_NORM
    return _exponential(backend, a) if is_moderate else None


_ALWAYS = """
    banded_solution correlation distances draws_between euclidean_length ewm_mean interpolate
    lfilter linear_recurrence local_median log_softmax logsumexp mean_by_index nan_total
    order_statistics polynomial real_transform rolling_reduce softmax standard_gamma variance
"""
KERNELS: list[Callable[..., Any]] = [
    draws,
    exponential,
    *[compiled(PRIMITIVES[name]) for name in _ALWAYS.split()],
]
