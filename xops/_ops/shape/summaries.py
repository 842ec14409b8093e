"""The statistics that `pad` fills with. Each reduces a non-empty axis to 1, in the same dtype."""

from collections.abc import Callable
from functools import partial

from ... import _primitives as prims
from ..._backends import Backend
from ..._primitives.precision import index_dtype, widest, without_half
from ..._types import Array
from .._quantiles.methods import halfway


def _extreme(largest: bool, backend: Backend, x: Array, axis: int) -> Array:
    xp, kind = backend.xp, backend.traits[x.dtype].kind
    if kind == "c":
        return _ranked(backend, x, axis, [x.shape[axis] - 1 if largest else 0])[0]
    greatest, least = (xp.any, xp.all) if kind == "b" else (xp.max, xp.min)
    return (greatest if largest else least)(x, axis=axis, keepdims=True)


def _mean(backend: Backend, x: Array, axis: int) -> Array:
    traits = backend.traits[x.dtype]
    if traits.kind == "b":
        return backend.xp.any(x, axis=axis, keepdims=True)
    if traits.is_integer:
        return _rounded_mean(backend, x, axis)
    mean = backend.xp.mean(without_half(backend, x), axis=axis, keepdims=True)
    return backend.cast(mean, x.dtype)


def _rounded_mean(backend: Backend, x: Array, axis: int) -> Array:
    """The exact mean of integers, rounded half to even."""
    xp, count = backend.xp, x.shape[axis]
    wide = backend.dtype("int64", backend.device(x))
    # Guess the mean in floating point, casting a quarter of it so that it surely fits `wide`. The
    # integer sum may wrap around, but its difference from `guess * count` is small and therefore
    # exact, and corrects the guess.
    rough = xp.mean(widest(backend, x), axis=axis, keepdims=True)
    guess = backend.cast(rough / 4, wide) * 4
    excess = xp.sum(backend.cast(x, wide), axis=axis, keepdims=True) - guess * count
    floor = guess + excess // count
    rounds_up = 2 * (excess % count) + floor % 2 > count
    return backend.cast(floor + backend.cast(rounds_up, wide), x.dtype)


def _median(backend: Backend, x: Array, axis: int) -> Array:
    count = x.shape[axis]
    low, high = _ranked(backend, x, axis, [(count - 1) // 2, count // 2])
    if backend.traits[x.dtype].is_inexact:
        return backend.cast(halfway(backend, low, high), x.dtype)
    return _mean(backend, backend.xp.concat([low, high], axis=axis), axis)


def _ranked(backend: Backend, x: Array, axis: int, ranks: list[int]) -> list[Array]:
    """The element of each rank in every line, or NaN for lines that hold one."""
    xp = backend.xp
    wanted = backend.from_python(
        [*ranks, x.shape[axis] - 1], index_dtype(backend, x), backend.device(x)
    )
    found = prims.order_statistics(
        backend, x, xp.reshape(wanted, (-1, *(1,) * (x.ndim - 1))), (axis,)
    )
    *chosen, last = xp.unstack(xp.expand_dims(found, axis=axis + 1))
    if not backend.traits[x.dtype].is_inexact:
        return list(chosen)
    return [xp.where(xp.isnan(last), last, each) for each in chosen]


SUMMARIES: dict[str, Callable[[Backend, Array, int], Array]] = {
    "maximum": partial(_extreme, True),
    "minimum": partial(_extreme, False),
    "mean": _mean,
    "median": _median,
}
