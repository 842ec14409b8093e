"""Running extremes and totals."""

from collections.abc import Sequence

from .._types import Array
from .associative import scan
from .backend import Backend
from .primitive import primitive


@primitive
def running_extreme(backend: Backend, x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    """The largest or smallest element so far along an axis, and the latest index that holds it.

    `x` is real or bool. A NaN beats every number.
    """
    xp = backend.xp
    kind = backend.traits[x.dtype].kind
    holds_against = xp.greater_equal if largest else xp.less_equal

    def better(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        wins = holds_against(later[0], earlier[0])
        if kind == "f":
            wins = wins | xp.isnan(later[0])
        return [xp.where(wins, new, old) for new, old in zip(later, earlier, strict=True)]

    length = x.shape[axis]
    positions = xp.arange(length, device=backend.device(x))
    positions = xp.reshape(positions, (length, *(1,) * (x.ndim - axis - 1)))
    keys = backend.cast(x, xp.int8) if kind == "b" else x
    best, indices = scan(xp, better, (keys, xp.broadcast_to(positions, x.shape)), axis)
    return xp.astype(best, x.dtype), xp.asarray(indices, copy=True)


@primitive
def running_logaddexp(backend: Backend, x: Array, axis: int) -> Array:
    """`log(cumsum(exp(x)))` of single or double precision, with no overflow on the way."""

    def add(earlier: Sequence[Array], later: Sequence[Array]) -> Sequence[Array]:
        return [backend.xp.logaddexp(earlier[0], later[0])]

    with backend.quiet():
        return scan(backend.xp, add, [x], axis)[0]
