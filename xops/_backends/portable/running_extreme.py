from __future__ import annotations

from typing import TYPE_CHECKING

from ..._shapes import along
from ..._types import Array

if TYPE_CHECKING:
    from ..base import Backend

__all__ = ["running_extreme"]


def running_extreme(backend: Backend, x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    """The largest or smallest element so far along an axis, and the latest index that holds it.

    `x` is real or bool. A NaN beats every number.
    """
    xp = backend.xp
    length = x.shape[axis]
    positions = xp.arange(length, device=backend.device(x))
    positions = xp.reshape(positions, (length, *(1,) * (x.ndim - axis - 1)))
    indices = xp.asarray(xp.broadcast_to(positions, x.shape), copy=True)
    if length < 2:
        return xp.asarray(x, copy=True), indices

    kind = backend.traits[x.dtype].kind
    best = backend.cast(x, xp.int8) if kind == "b" else backend.detach(x)
    holds_against = xp.greater_equal if largest else xp.less_equal
    for power in range((int(length) - 1).bit_length()):
        reach = 1 << power
        done, later = along(axis, slice(reach)), along(axis, slice(reach, None))
        earlier = along(axis, slice(-reach))
        wins = holds_against(best[later], best[earlier])
        if kind == "f":
            wins = wins | xp.isnan(best[later])
        best, indices = [
            xp.concat([part[done], xp.where(wins, part[later], part[earlier])], axis=axis)
            for part in (best, indices)
        ]
    return xp.take_along_axis(x, indices, axis=axis), indices
