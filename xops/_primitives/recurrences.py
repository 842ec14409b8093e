"""Linear recurrences along the last axis, in single or double precision."""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from .._types import Array
from .associative import scan
from .backend import Backend
from .filtering import convolution
from .formulas import fused, is_surely_finite
from .gradients import conjugate
from .images import lagged_products, with_zeros
from .matrices import solve_triangular
from .precision import widest
from .primitive import Outline, like_first, primitive
from .rolling import fill_forward
from .tuning import limits


@primitive
def linear_recurrence(backend: Backend, a: Array, b: Array, initial: Array) -> Array:
    """y[t] = a[t] * y[t - 1] + b[t], where `a` and `b` have one shape.

    `initial` is y[-1], and its last axis has length 1.
    """
    xp, dtype = backend.xp, b.dtype
    a, b, initial = [widest(backend, x) for x in (a, b, initial)]
    combined, extended = partial(combined_steps, backend), partial(_extended, backend)
    with backend.quiet():
        values = xp.concat([a[..., :1] * initial + b[..., :1], b[..., 1:]], axis=-1)
        items = [values, *in_range(backend, [a], 0.0)]
        return backend.cast(scan(xp, combined, items, b.ndim - 1, extended)[0], dtype)


def combined_steps(backend: Backend, earlier: Sequence[Array], later: Sequence[Array]) -> Any:
    """Compose two steps. Each is a value, followed by a gain in the form that `in_range` gives."""
    gain = in_range(backend, [earlier[1] * later[1]], earlier[2] + later[2])
    return [*_extended(backend, earlier, later), *gain]


def _extended(backend: Backend, total: Sequence[Array], item: Sequence[Array]) -> Sequence[Array]:
    value, gain, power = item
    most = backend.traits[value.dtype].max_exponent * 9 / 32
    # Where the gain is 0, its power affects only the derivative. Cap it to keep that finite.
    power = backend.xp.where((gain == 0) & (power > most), most, power)
    return [_times_cube(backend, gain * total[0], _cube_root(backend, power)) + value]


@linear_recurrence.vjp
def _(backend: Backend, g: Array, y: Array, a: Array, b: Array, initial: Array) -> Any:
    """The gradient of each y[t] follows the same recurrence, backwards."""
    xp, gains = backend.xp, conjugate(backend, a)
    total = _backwards(backend, gains, g)

    def of_gains() -> Array:
        before = xp.concat([xp.broadcast_to(initial, y[..., :1].shape), y[..., :-1]], axis=-1)
        return total * conjugate(backend, before)

    return of_gains, total, lambda: total[..., :1] * gains[..., :1]


linear_recurrence.shape(like_first)


def _backwards(backend: Backend, a: Array, b: Array) -> Array:
    """y[t] = a[t + 1] * y[t + 1] + b[t]"""
    xp, zero = backend.xp, backend.xp.zeros_like(b[..., :1])
    gains = xp.concat([zero, xp.flip(a[..., 1:], axis=-1)], axis=-1)
    return xp.flip(linear_recurrence(backend, gains, xp.flip(b, axis=-1), zero), axis=-1)


def in_range(backend: Backend, parts: Sequence[Array], power: Array) -> list[Array]:
    """Renormalise the gain `parts * 8**power`: give parts of moderate size, then the new power.

    The gain of many steps can overflow or vanish where no single step does. Powers of 8 let three
    equal factors span the whole way from the least float to the greatest.
    """
    xp, sizes = backend.xp, [backend.xp.abs(backend.detach(x)) for x in parts]
    size, reach = sum(sizes[1:], sizes[0]), backend.traits[sizes[0].dtype].max_exponent
    step = reach // 32  # so coarse that an ordinary gain stays as it is
    logarithm = xp.log2(size)
    logarithm = xp.where(xp.isfinite(logarithm), logarithm, 0.0)
    # Rounding the power towards 0 keeps the parts and 8**power on the same side of 1, so that
    # neither overflows only for the other to undo it.
    wanted = step * xp.trunc((power + logarithm / 3) / step)
    factor = xp.pow(2.0, power - wanted)
    return [*[_times_cube(backend, x, factor) for x in parts], wanted]


def _cube_root(backend: Backend, power: Array) -> Array:
    """The cube root of `8**power`, kept finite and nonzero so that 0 * inf cannot arise."""
    most = 0.75 * backend.traits[power.dtype].max_exponent
    return backend.xp.pow(2.0, backend.xp.clip(power, -most, most))


def _times_cube(backend: Backend, x: Array, factor: Array) -> Array:
    # XLA would cube a constant factor first (seen in JAX 0.10), so it is made to depend on x.
    factor = backend.xp.where(x == x, factor, 1.0)
    return x * factor * factor * factor


@primitive
def ewm_mean(backend: Backend, x: Array, alpha: Array, adjust: bool) -> Array:
    """`x` is real and not empty, and `alpha` is 0-d and in the widest float."""
    xp, (kept, share) = backend.xp, _ewm_weights(backend, ~backend.xp.isnan(x), alpha, adjust)
    added = xp.where(xp.isfinite(x), widest(backend, x), 0.0) * share
    means = linear_recurrence(backend, kept, added, xp.zeros_like(added[..., :1]))
    means = backend.cast(means, x.dtype)
    # An infinity stays in the mean even after its weight has underflowed, unless alpha is 1.
    with backend.quiet():
        infinities = xp.cumulative_sum(xp.where(xp.isinf(x) & (alpha < 1), x, 0.0), axis=-1)
        marks = backend.detach(infinities + fill_forward(backend, backend.detach(x), None))
    return xp.where(xp.isfinite(marks), means, marks)


@ewm_mean.vjp
def _(backend: Backend, g: Array, y: Array, x: Array, alpha: Array, adjust: bool) -> Any:
    xp, is_finite = backend.xp, is_surely_finite(backend, x)
    # Without NaN, all the rows have the weights of the first.
    is_value = ~xp.isnan(x[(*[slice(1)] * (x.ndim - 1), ...)] if is_finite else x)
    kept, share = _ewm_weights(backend, is_value, alpha, adjust)
    g = widest(backend, g if is_finite else xp.where(xp.isfinite(y), g, 0.0))
    total = _backwards(backend, xp.broadcast_to(kept, x.shape), g) * share
    return (total if is_finite else xp.where(xp.isfinite(x), total, 0.0),)


ewm_mean.shape(like_first)


def _ewm_weights(backend: Backend, is_value: Array, alpha: Array, adjust: bool) -> list[Array]:
    """At each step, the shares of the mean so far and of the new value."""
    xp, ones = backend.xp, widest(backend, is_value)
    zero = xp.zeros_like(ones[..., :1])
    decay = xp.broadcast_to(1 - alpha, ones.shape) if adjust else xp.where(is_value, 0.0, 1 - alpha)
    weights = linear_recurrence(backend, decay, ones, zero)
    before = xp.concat([zero, weights[..., :-1]], axis=-1)
    return list(fused(backend, _shares, before, is_value, alpha, adjust))


def _shares(
    backend: Backend, before: Array, is_value: Array, alpha: Array, adjust: bool
) -> tuple[Array, Array]:
    past, present = (1 - alpha) * before, 1.0 if adjust else alpha
    return backend.xp.where(is_value, past / (past + present), 1.0), present / (past + present)


@primitive
def lfilter(backend: Backend, b: Array, a: Array, x: Array, state: Array) -> tuple[Array, Array]:
    """The output and the final state of a filter in transposed direct form II.

    `a[0]` is 1, and `x` is not empty. All but `x` are in the widest float, and the last axis of
    the state is one shorter than the longer of `a` and `b`.
    """
    length, order = x.shape[-1], state.shape[-1]
    with backend.quiet():
        fed = _convolved(backend, widest(backend, x), b, length + order)
        fed = fed + _fitted(backend, state, length + order)
        y = _fed_back(backend, a, fed[..., :length])
        final = fed[..., length:]
        if a.shape[0] > 1:
            last = y[..., -min(order, length) :]
            final = final - _convolved(backend, last, a, last.shape[-1] + order)[..., -order:]
        return backend.cast(y, x.dtype), final


@lfilter.vjp
def _(backend: Backend, g: Any, y: Any, b: Array, a: Array, x: Array, state: Array) -> Any:
    """The same filter runs backwards over the gradient, starting from that of the final state."""
    xp, order = backend.xp, state.shape[-1]
    b, a, zeros = conjugate(backend, b), conjugate(backend, a), xp.zeros_like(state)
    fed = xp.zeros_like(x) if g[0] is None else xp.flip(g[0], axis=-1)
    lead = 0 if g[1] is None else order
    if lead:  # the input from which the feedback alone would give that gradient
        start = _convolved(backend, xp.flip(g[1], axis=-1), a, 2 * order)[..., :order]
        fed = xp.concat([start, fed], axis=-1)

    @cache
    def of_sums() -> Array:
        """The gradient of each step's sum of inputs, to which the feedback is then added."""
        sums = lfilter(backend, xp.ones_like(a[:1]), a, widest(backend, fed), zeros)[0]
        return with_zeros(backend, xp.flip(sums, axis=-1), x.ndim - 1, 0, order - lead)

    def against(signal: Array, count: int) -> Array:
        sums = lagged_products(backend, of_sums(), conjugate(backend, widest(backend, signal)))
        return xp.reshape(sums, (-1,))[:count]

    return (
        lambda: against(x, b.shape[0]),
        lambda: -against(y[0], a.shape[0]),
        lambda: xp.flip(lfilter(backend, b, a, fed, zeros)[0][..., lead:], axis=-1),
        lambda: of_sums()[..., :order],
    )


@lfilter.shape
def _(backend: Backend, b: Array, a: Array, x: Array, state: Array) -> tuple[Outline, Outline]:
    return like_first(backend, x), like_first(backend, state)


def _fitted(backend: Backend, x: Array, length: int) -> Array:
    """`x` cut, or followed by zeros."""
    shape = (*x.shape[:-1], max(length - x.shape[-1], 0))
    zeros = backend.xp.zeros(shape, dtype=x.dtype, device=backend.device(x))
    return backend.xp.concat([x[..., : length - shape[-1]], zeros], axis=-1)


def _convolved(backend: Backend, x: Array, taps: Array, length: int) -> Array:
    """Convolve each row of `x` with `taps`, padded to `length`.

    The whole convolution fits in `length`, so the rows can be laid end to end and done at once.
    """
    xp, spaced = backend.xp, _fitted(backend, x, length)
    flat = xp.reshape(spaced, (-1,))
    return xp.reshape(convolution(backend, flat, taps, "full")[: flat.shape[0]], spaced.shape)


def _fed_back(backend: Backend, a: Array, x: Array) -> Array:
    """The y for which convolve(a, y) starts with x."""
    xp, order = backend.xp, a.shape[0] - 1
    if order == 0:
        return x
    if order == 1:
        return linear_recurrence(
            backend, xp.broadcast_to(-a[1], x.shape), x, xp.zeros_like(x[..., :1])
        )
    return _by_scan(backend, a, x) if order == 2 else _by_blocks(backend, a, x)


def _by_scan(backend: Backend, a: Array, x: Array) -> Array:
    """Second-order feedback, as a parallel scan.

    With the poles at centre ± r, a step multiplies the state y r + u by centre + r. Powers of that
    number are kept as c + s r. Unlike powers of the companion matrix, they stay accurate when the
    poles are close.
    """
    xp, centre = backend.xp, -a[1] / 2
    square = centre * centre - a[2]

    def extended(total: Sequence[Array], item: Sequence[Array]) -> Sequence[Array]:
        (old_y, old_u), (y, u, c, s, power) = total[:2], item
        factor = _cube_root(backend, power)
        return [
            _times_cube(backend, c * old_y + s * old_u, factor) + y,
            _times_cube(backend, c * old_u + square * s * old_y, factor) + u,
        ]

    def combined(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        (old_c, old_s, old_power), (c, s, power) = earlier[2:], later[2:]
        gain = [c * old_c + square * s * old_s, c * old_s + s * old_c]
        return [*extended(earlier, later), *in_range(backend, gain, old_power + power)]

    shape = (*(1,) * (x.ndim - 1), x.shape[-1])
    gain = [
        xp.broadcast_to(c, shape) for c in in_range(backend, [centre, xp.ones_like(centre)], 0.0)
    ]
    return scan(xp, combined, [x, centre * x, *gain], x.ndim - 1, extended)[0]


def _by_blocks(backend: Backend, a: Array, x: Array) -> Array:
    """Higher-order feedback, by forward substitution on a block of outputs at a time.

    This is as accurate as the recursion itself, while the errors of a scan would blow up.
    """
    xp, length, order = backend.xp, x.shape[-1], a.shape[0] - 1
    size, device = min(length, limits.solved_block), backend.device(x)
    lags = xp.arange(size + order, device=device)[:, None] - xp.arange(size, device=device)
    lags = xp.reshape(xp.where((lags < 0) | (lags > order), order + 1, lags), (-1,))
    band = xp.reshape(xp.take(_fitted(backend, a, order + 2), lags), (size + order, size))
    lanes = xp.reshape(_fitted(backend, x, length + -length % size), (math.prod(x.shape[:-1]), -1))
    pending, pieces = xp.zeros_like(lanes[:, :1]), []
    for start in range(0, length, size):
        pending = _fitted(backend, pending, size + order)
        known = lanes[:, start : start + size] - pending[:, :size]
        pieces.append(solve_triangular(backend, band[:size, :], known.mT, True).mT)
        pending = pending[:, size:] + xp.matmul(pieces[-1], band[size:, :].mT)
    return xp.reshape(xp.concat(pieces, axis=1)[:, :length], x.shape)
