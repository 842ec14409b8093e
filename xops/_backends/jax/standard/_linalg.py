"""The linear algebra extension on JAX, which reads both triangles and never raises.

The faults below were seen in JAX 0.10.
"""

# ruff: noqa: F403
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.numpy.linalg import *
from numpy.linalg import LinAlgError

from ...._primitives.failures import nan_where_failed
from ...._types import Array
from ...formulas.matrices import NOT_POSITIVE, SINGULAR, from_lower_triangle
from ..precision import precisely

_SMALLEST_FACTORED = 4  # below this size JAX's `det` uses a closed form, which cancels


def _checked(name: str, problem: str, result: Array, has_failed: Array, rank: int = 2) -> Array:
    """`has_failed` is a flag for each matrix, whose result takes up the last `rank` axes."""
    found = has_failed.any()
    found = found.to_concrete_value() if isinstance(found, jax.core.Tracer) else found
    if found is None:
        return nan_where_failed(jnp, result, has_failed[(..., *[None] * rank)])
    if found:
        raise LinAlgError(f"{name}: {problem}")
    return result


def _is_singular(x: Array) -> Array:
    pivots = jnp.diagonal(lax.linalg.lu(lax.stop_gradient(x))[0], 0, -2, -1)
    return (pivots == 0).any(-1)


def inv(x: Array, /) -> Array:
    return _checked("inv", SINGULAR, jnp.linalg.inv(x), _is_singular(x))


def solve(x1: Array, x2: Array, /) -> Array:
    result = jnp.linalg.solve(x1, x2)
    return _checked("solve", SINGULAR, result, _is_singular(x1), rank=min(x2.ndim, 2))


@precisely
def matrix_power(x: Array, n: int, /) -> Array:
    return jnp.linalg.matrix_power(x if n >= 0 else inv(x), abs(n))


def cholesky(x: Array, /) -> Array:
    x = from_lower_triangle(jnp, x)
    result = jnp.linalg.cholesky(x, symmetrize_input=False)
    has_failed = jnp.isnan(result).any((-2, -1)) & ~jnp.isnan(x).any((-2, -1))
    return _checked("cholesky", NOT_POSITIVE, result, has_failed)


@precisely
@partial(jax.jit, static_argnames="mode")
def qr(x: Array, /, *, mode: str = "reduced") -> Any:
    """JAX's derivative uses the default precision, and may run after `precisely` has exited."""
    factor = partial(jnp.linalg.qr, mode=mode)
    function = jax.custom_jvp(factor)
    function.defjvp(precisely(partial(jax.jvp, factor)))
    return function(x)


def _differentiable_eig(x: Array) -> Any:
    """JAX must be asked for the derivative of eigenvectors, which needs distinct eigenvalues."""
    return tuple(lax.linalg.eig(x, compute_left_eigenvectors=False, enable_eigvec_derivs=True))


@jax.custom_jvp
def eig(x: Array, /) -> Any:
    return tuple(jnp.linalg.eig(x))


@jax.custom_jvp
def eigvals(x: Array, /) -> Array:
    return jnp.linalg.eigvals(x)


eig.defjvp(partial(jax.jvp, _differentiable_eig))
eigvals.defjvp(partial(jax.jvp, lambda x: _differentiable_eig(x)[0]))  # for second derivatives


def eigh(x: Array, /) -> Any:
    return jnp.linalg.eigh(from_lower_triangle(jnp, x), symmetrize_input=False)


def eigvalsh(x: Array, /) -> Array:
    return eigh(x)[0]


def det(x: Array, /) -> Array:
    side = x.shape[-1]
    if x.shape[-2] == side and 1 < side < _SMALLEST_FACTORED:
        shape = (*x.shape[:-2], _SMALLEST_FACTORED, _SMALLEST_FACTORED)
        identity = jnp.broadcast_to(jnp.eye(_SMALLEST_FACTORED, dtype=x.dtype), shape)
        x = identity.at[..., -side:, -side:].set(x)
    return jnp.linalg.det(x)


def _cutoff(x: Array, rtol: Any) -> Any:
    """The standard's default for `rtol`. JAX's `pinv` uses ten times as much."""
    return max(x.shape[-2:]) * float(jnp.finfo(x.dtype).eps) if rtol is None else rtol


def matrix_rank(x: Array, /, *, rtol: Any = None) -> Array:
    """JAX takes `rtol` as an absolute tolerance."""
    values = jnp.linalg.svdvals(x)
    bar = values[..., :1] * jnp.asarray(_cutoff(x, rtol))[..., None]
    return jnp.count_nonzero(values > bar, axis=-1)


def pinv(x: Array, /, *, rtol: Any = None) -> Array:
    return jnp.linalg.pinv(x, rtol=_cutoff(x, rtol))
