"""Loops that a trace would otherwise unroll."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from ...._primitives.backend import Backend
from ...._primitives.formulas import Special, in_pieces
from ...._primitives.loops import NEEDS_MAX_STEPS, Advance, Arrays, Branch, Condition, Step
from ...._primitives.precision import widest
from ...._primitives.tuning import limits
from ...._types import Array
from ..stepping import has_only_cpus, in_order


def traced_loop(
    backend: Backend, cond: Condition, body: Step, state: Sequence[Array], max_steps: int | None
) -> Any:
    if max_steps is None:
        return _without_derivative(lax.while_loop(cond, lambda s: list(body(s)), list(state)))

    def step(state: Sequence[Array]) -> tuple[Array, list[Array]]:
        moved = list(body(state))
        return cond(moved), moved

    def turn(carry: tuple[Array, list[Array]], _: None) -> Any:
        return lax.cond(carry[0], step, lambda same: (jnp.bool(False), same), carry[1]), None

    return lax.scan(turn, (cond(state), list(state)), length=max_steps)[0][1]


def steps(advance: Advance, carry: Arrays, xs: Arrays, count: int, reverse: bool) -> Any:
    return lax.scan(advance, list(carry), list(xs), count, reverse)


def traced_branch(test: Array, if_true: Branch, if_false: Branch, xs: Arrays) -> Any:
    return lax.cond(test, if_true, if_false, *xs)


@jax.custom_jvp
def _without_derivative(state: list[Array]) -> list[Array]:
    return state


@_without_derivative.defjvp
def _(*_: Any) -> None:
    raise TypeError(NEEDS_MAX_STEPS)


def polynomial(p: Array, x: Array) -> Array:
    is_long = len(p) > limits.few_taps and x.dtype in (jnp.float32, jnp.float64)
    return _horner(p, x) if is_long else None


@jax.jit
def _horner(p: Array, x: Array) -> Array:
    start = p[0] + jnp.zeros_like(x)
    return lax.scan(lambda total, term: (total * x + term, None), start, p[1:])[0]


def long_formula(backend: Backend, function: Special[...], *arrays: Array) -> Array:
    return _in_one_piece(backend, function, arrays)


@partial(jax.jit, static_argnums=(0, 1))
def _in_one_piece(backend: Backend, function: Special[...], arrays: Sequence[Array]) -> Array:
    return in_pieces(backend, function, arrays, None)


def linear_recurrence(backend: Backend, a: Array, b: Array, initial: Array) -> Array:
    return _first_order(*[widest(backend, x) for x in (a, b, initial)]).astype(b.dtype)


@jax.jit
def _first_order(a: Array, b: Array, initial: Array) -> Array:
    return in_order(lambda y, gain, term: gain * y + term, initial[..., 0], a, b)


def lfilter(backend: Backend, b: Array, a: Array, x: Array, state: Array) -> Any:
    # A filter without feedback is left to the portable form. Here its zero coefficients would carry
    # a NaN forward for ever, since 0 * NaN is NaN.
    if len(a) <= (1 if has_only_cpus() else 3):
        return None
    b, a = [jnp.pad(each, (0, state.shape[-1] + 1 - len(each))) for each in (b, a)]
    y, final = _recursion(b, a, widest(backend, x), state)
    return y.astype(x.dtype), final


@jax.jit
def _recursion(b: Array, a: Array, x: Array, state: Array) -> tuple[Array, Array]:
    def step(state: Array, value: Array) -> tuple[Array, Array]:
        y = state[..., 0] + b[0] * value
        shifted = jnp.concat([state[..., 1:], jnp.zeros_like(state[..., :1])], axis=-1)
        return shifted + b[1:] * value[..., None] - a[1:] * y[..., None], y

    final, y = lax.scan(step, state, jnp.moveaxis(x, -1, 0))
    return jnp.moveaxis(y, 0, -1), final
