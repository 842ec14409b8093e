"""Linear recurrences along the last axis, in single or double precision."""

import math
from collections.abc import Sequence

from .._types import Array
from .backend import Backend, primitive
from .filtering import convolution
from .matrices import solve_triangular
from .precision import widest
from .rolling import fill_forward
from .scan import scan
from .tuning import limits


@primitive
def linear_recurrence(backend: Backend, a: Array, b: Array, initial: Array) -> Array:
    """y[t] = a[t] * y[t - 1] + b[t], for arrays of one shape. That of `initial` ends in 1."""
    xp, dtype = backend.xp, b.dtype
    a, b, initial = [widest(backend, x) for x in (a, b, initial)]

    def combined(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        (gain, sign, value), (next_gain, next_sign, next_value) = earlier, later
        # A gain that has overflowed or vanished leaves 0 and infinity as single steps would.
        is_lost = xp.where(value == 0, xp.isinf(next_gain), xp.isinf(value) & (next_gain == 0))
        carried = xp.where(is_lost, next_sign, next_gain) * value
        return [gain * next_gain, sign * next_sign, carried + next_value]

    with backend.quiet():
        signs = backend.detach(xp.where(xp.isinf(a), math.nan, xp.sign(a)))
        values = xp.concat([a[..., :1] * initial + b[..., :1], b[..., 1:]], axis=-1)
        return backend.cast(scan(xp, combined, [a, signs, values], b.ndim - 1)[2], dtype)


@primitive
def ewm_mean(backend: Backend, x: Array, alpha: Array, adjust: bool) -> Array:
    """`x` is real and not empty, and `alpha` is 0-d and in the widest float."""
    xp, is_value, values = backend.xp, ~backend.xp.isnan(x), widest(backend, x)
    zero = xp.zeros_like(values[..., :1])
    decay = xp.where(xp.zeros_like(is_value) if adjust else is_value, 0.0, 1 - alpha)
    weights = linear_recurrence(backend, decay, widest(backend, is_value), zero)
    past = (1 - alpha) * xp.concat([zero, weights[..., :-1]], axis=-1)
    present = 1.0 if adjust else alpha
    kept = xp.where(is_value, past / (past + present), 1.0)
    added = xp.where(is_value, values, 0.0) * (present / (past + present))
    means = backend.cast(linear_recurrence(backend, kept, added, zero), x.dtype)
    return xp.where(xp.isnan(fill_forward(backend, x, None)), math.nan, means)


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


def _fitted(backend: Backend, x: Array, length: int) -> Array:
    """`x` cut, or followed by zeros."""
    shape = (*x.shape[:-1], max(length - x.shape[-1], 0))
    zeros = backend.xp.zeros(shape, dtype=x.dtype, device=backend.device(x))
    return backend.xp.concat([x[..., : length - shape[-1]], zeros], axis=-1)


def _convolved(backend: Backend, x: Array, taps: Array, length: int) -> Array:
    """`length` is enough for the whole convolution, so the lanes can be laid end to end."""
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
    """With the poles at centre ± r, a step multiplies the state y r + u by centre + r.

    Powers of that number, kept as c + s r, lose none of the digits that those of the companion
    matrix lose when the poles are close.
    """
    xp, centre = backend.xp, -a[1] / 2
    square = centre * centre - a[2]

    def combined(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        (old_c, old_s, old_y, old_u), (c, s, y, u) = earlier, later
        return [
            c * old_c + square * s * old_s,
            c * old_s + s * old_c,
            c * old_y + s * old_u + y,
            c * old_u + square * s * old_y + u,
        ]

    centres = xp.broadcast_to(centre, (*(1,) * (x.ndim - 1), x.shape[-1]))
    return scan(xp, combined, [centres, xp.ones_like(centres), x, centre * x], x.ndim - 1)[2]


def _by_blocks(backend: Backend, a: Array, x: Array) -> Array:
    """Substitution is as accurate as the recursion itself, where a scan would blow up."""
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
