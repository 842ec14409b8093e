"""Comparing by exact value, where no dtype of the device holds both sides."""

import math
from typing import Any, NamedTuple

import numpy as np

from .._args import Place
from .._args.arrays import convert, on_host
from .._backends import NUMPY, Backend
from .._call import Call
from .._dtypes import holds_exactly, promote_traits
from .._primitives.precision import widest
from .._types import Array, ArrayLike


class Comparand(NamedTuple):
    """The value is `nearest + residue`."""

    nearest: Array
    residue: Array | None = None
    """The error from rounding to `nearest`, or None if there can be none."""


def as_comparands(call: Call, place: Place, /, **sides: ArrayLike) -> list[Comparand]:
    """Like `convert`, but host data that is too wide for the device is split, and not refused.

    Beside a floating array, floats are rounded to the device's widest as they are everywhere.
    """
    found = [_as_comparand(call, name, value, place) for name, value in sides.items()]
    if all(place.backend.traits[x.nearest.dtype].is_inexact and not whole for x, whole in found):
        return [Comparand(x.nearest) for x, _ in found]
    return [x for x, _ in found]


def _as_comparand(call: Call, name: str, value: ArrayLike, place: Place) -> tuple[Comparand, bool]:
    """Convert one side, and say whether its integers had to become floats."""
    backend, device = place
    host = None if backend.has_dtype("float64", device) else on_host(call, name, value)
    if host is None or host.dtype.name not in ("int64", "uint64", "float64"):
        return Comparand(convert(call, name, value, place)), False
    if host.dtype.kind in "iu" and backend.holds(host, device):
        return Comparand(backend.from_numpy(host, device)), False
    with np.errstate(all="ignore"):
        wide, residue = in_floats(NUMPY, Comparand(host))
        nearest = np.asarray(wide, np.float32)
        residue = np.where(
            np.isfinite(wide), wide - nearest + (0 if residue is None else residue), 0
        )
    parts = [backend.from_numpy(part, device) for part in (nearest, residue)]
    return Comparand(*parts), host.dtype.kind != "f"


def in_floats(backend: Backend, x: Comparand) -> Comparand:
    """The same values, with the nearest in the widest floating dtype."""
    xp, nearest = backend.xp, widest(backend, x.nearest)
    if backend.traits[x.nearest.dtype].digits <= backend.traits[nearest.dtype].digits:
        return Comparand(nearest, x.residue)
    low = xp.bitwise_and(x.nearest, 0xFFFF)
    high = widest(backend, xp.subtract(x.nearest, low))
    return Comparand(nearest, (high - nearest) + widest(backend, low))


def compared(backend: Backend, name: str, x1: Comparand, x2: Comparand) -> Array:
    """Apply the standard's comparison of this name, such as "less", to the exact values."""
    xp, compare = backend.xp, getattr(backend.xp, name)
    if x1.residue is None and x2.residue is None:
        first, second = backend.traits[x1.nearest.dtype], backend.traits[x2.nearest.dtype]
        if first.is_inexact == second.is_inexact:
            return compare(x1.nearest, x2.nearest)
        common = backend.dtype(promote_traits(first, second).name, backend.device(x1.nearest))
        if all(holds_exactly(backend.traits[common], traits) for traits in (first, second)):
            return compare(backend.cast(x1.nearest, common), backend.cast(x2.nearest, common))
    (a, a_residue), (b, b_residue) = in_floats(backend, x1), in_floats(backend, x2)
    residues = [0.0 if residue is None else residue for residue in (a_residue, b_residue)]
    return xp.where(xp.equal(a, b), compare(*residues), compare(a, b))


def integers_against(backend: Backend, name: str, x: Array, value: float) -> Array:
    """Compare bools or integers with a Python float exactly, by using an equivalent integer."""
    xp, compare = backend.xp, getattr(backend.xp, name)
    x = backend.cast(x, xp.uint8) if backend.traits[x.dtype].kind == "b" else x
    least, greatest = backend.traits[x.dtype].bounds
    bar: Any = value
    if math.isfinite(value):
        bar = math.ceil(value) if name in ("less", "greater_equal") else math.floor(value)
        if name in ("equal", "not_equal") and bar != value:
            bar = math.nan
        elif least <= bar <= greatest:
            return compare(x, bar)
        else:
            bar = math.copysign(math.inf, value)
    return compare(backend.cast(x, xp.float32), bar)
