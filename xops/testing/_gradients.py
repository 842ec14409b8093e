"""Comparing automatic derivatives with finite differences."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._autograd import Autograd, Point, weights_for

# The step sizes of the central differences, as powers of epsilon. The smaller steps help when a
# kink is nearby.
_STEP_POWERS = (1 / 3, 1 / 2, 3 / 5)
_DIRECTIONS_FOR_A_KINK = 6


class Slope(NamedTuple):
    value: float
    error: float

    def admits(self, other: float, error: float = 0) -> bool:
        return bool(abs(self.value - other) <= self.error + error)


class WrongSlope(NamedTuple):
    order: int
    position: int | None
    """The floating input that moved, or None for all of them."""
    automatic: float
    measured: float

    def describe(self, names: Sequence[str]) -> str:
        along = "all arrays" if self.position is None else names[self.position]
        what = "slope" if self.order == 1 else "second derivative"
        numbers = f"{self.automatic:.6g}, differences {self.measured:.6g}"
        return f"along {along}, autograd gives a {what} of {numbers}"


class _OutsideDomainError(Exception):
    pass


@dataclass(frozen=True)
class GradientCheck:
    """Compares derivatives with finite differences, along a random line through each input.

    At the edge of a domain, it uses a one-sided difference.
    """

    autograd: Autograd
    point: Point
    rtol: float = 1e-4
    atol: float = 0
    may_kink: Container[int] = ()
    """The inputs along which the function need not have a derivative."""

    def wrong_slopes(self) -> Iterator[WrongSlope]:
        for order in range(1, self.autograd.order + 1):
            is_settled = True
            for position in range(len(self.point)):
                line = _Line(self, order, self.direction(position, position))
                if line.is_right():
                    continue
                is_settled = False
                if position not in self.may_kink or line.is_wrong_despite_kinks(position):
                    yield line.wrong_slope(position)
            if not is_settled:
                # Even at a kink, a function is smooth along a line that keeps its zeros and ties.
                line = _Line(self, order, [_keeping_ties(x) for x in self.point])
                if self.may_kink and not line.is_right() and line.is_straight():
                    yield line.wrong_slope(None)
                return

    @cached_property
    def levels(self) -> list[list[NDArray[Any]]]:
        return self.autograd(self.point, self.autograd.order)

    def direction(self, position: int, seed: int) -> Point:
        """A random direction that moves one input.

        Every element increases, so that those on the same edge of a domain enter or leave it
        together.
        """
        direction, x = [np.zeros_like(x) for x in self.point], self.point[position]
        real, imag = np.random.default_rng([seed, 1]).uniform(0.25, 1.75, (2, *x.shape))
        scale = np.where(np.isfinite(x), np.where(x == 0, 1, abs(x)), 0)
        direction[position] = scale * (real + 1j * imag if x.dtype.kind == "c" else real)
        return direction


@dataclass(frozen=True)
class _Line:
    """The weighted sum of the level below `order`, as the inputs move in one direction."""

    check: GradientCheck
    order: int
    direction: Point

    @cached_property
    def automatic(self) -> float:
        pairs = zip(self.check.levels[self.order], self.direction, strict=True)
        with np.errstate(all="ignore"):
            return float(sum(np.vdot(g[d != 0], d[d != 0]).real for g, d in pairs))

    def is_right(self) -> bool:
        try:
            return any(self._central(power).admits(self.automatic) for power in _STEP_POWERS)
        except _OutsideDomainError:
            return any(side and side.admits(self.automatic) for side in self._sides.values())

    def is_straight(self) -> bool:
        """Whether both sides have the same slope."""
        ahead, behind = self._sides.get(1), self._sides.get(-1)
        return bool(ahead and behind and ahead.admits(*behind))

    def is_wrong_despite_kinks(self, position: int) -> bool:
        """For a line through one input that failed `is_right`, whether no kink can explain that."""
        if len(self._sides) == 1:
            # A one-sided difference cannot detect a kink, so try again and move only the elements
            # that are on the edge of the domain.
            (sign,), x = self._sides, self.check.point[position].real
            is_on_edge = sign * x == np.nanmin(sign * x)
            direction = [
                d * is_on_edge if n == position else d for n, d in enumerate(self.direction)
            ]
            edge = replace(self, direction=direction)
            return bool(edge._sides.get(sign)) and not edge.is_right()
        others = range(position + 1, position + 1 + _DIRECTIONS_FOR_A_KINK)
        return self.is_straight() and all(
            self._adds_up_with(self.check.direction(position, seed)) for seed in others
        )

    def _adds_up_with(self, other: Point) -> bool:
        """Whether the slopes along this direction and `other` add up to that along their sum.

        This finds kinks that `is_straight` misses: the median of three equal values is straight
        along every line, yet has no gradient.
        """
        both = [a + b for a, b in zip(self.direction, other, strict=True)]
        first, second, whole = (
            replace(self, direction=d)._sides.get(1) for d in (self.direction, other, both)
        )
        return bool(first and second and whole and whole.admits(*np.add(first, second)))

    def wrong_slope(self, position: int | None) -> WrongSlope:
        measured = np.mean([side.value for side in self._sides.values() if side] or np.nan)
        return WrongSlope(self.order, position, self.automatic, float(measured))

    @cached_property
    def _eps(self) -> float:
        dtypes = [np.dtype(float), *(y.dtype for y in self.check.levels[0])]
        return max(float(np.finfo(dtype).eps) for dtype in dtypes)

    @cached_property
    def _start(self) -> NDArray[np.float64]:
        return _weighted(self.check.levels[self.order - 1])

    def _central(self, power: float) -> Slope:
        step = self._eps**power
        return self._slope((self._rise(step) - self._rise(-step)) / (2 * step), step)

    @cached_property
    def _sides(self) -> dict[int, Slope | None]:
        """The slope on each side that is in the domain, or None at a jump or a vertical tangent."""
        sides = {}
        for sign in (1, -1):
            step = sign * self._eps ** _STEP_POWERS[0] / 4
            try:
                near, middle, far = (self._rise(n * step) / (n * step) for n in (1, 2, 4))
            except _OutsideDomainError:
                continue
            fine = self._slope(2 * near - middle, abs(step) / 4)
            sides[sign] = fine if fine.admits(np.sum(2 * middle - far)) else None
        return sides

    def _slope(self, terms: NDArray[np.float64], step: float) -> Slope:
        heights = np.sum(abs(self._start), where=np.isfinite(self._start))
        error = self.check.rtol * np.sum(abs(terms)) + 8 * self._eps * heights / step
        return Slope(np.sum(terms), error + self.check.atol)

    def _rise(self, distance: float) -> NDArray[np.float64]:
        """How much each finite term changes over `distance`. NaN if a shape or dtype changes."""
        pairs = zip(self.check.point, self.direction, strict=True)
        try:
            levels = self.check.autograd([x + distance * d for x, d in pairs], self.order - 1)
        except (TypeError, ValueError) as error:
            raise _OutsideDomainError from error
        if _outline(levels[0]) != _outline(self.check.levels[0]):
            return np.asarray(np.nan)
        for moved, y in zip(levels[0], self.check.levels[0], strict=True):
            if np.any(np.isfinite(y) & ~np.isfinite(moved)):
                raise _OutsideDomainError
        is_finite = np.isfinite(self._start)
        return np.asarray(_weighted(levels[-1])[is_finite] - self._start[is_finite])


def _weighted(level: Sequence[NDArray[Any]]) -> NDArray[np.float64]:
    with np.errstate(all="ignore"):
        parts = [(x * weights_for(x, position)).real for position, x in enumerate(level)]
    return np.concatenate([[], *parts], axis=None)


def _outline(level: Sequence[NDArray[Any]]) -> list[object]:
    return [(x.shape, x.dtype) for x in level]


def _keeping_ties(x: NDArray[Any]) -> NDArray[Any]:
    x = np.where(np.isfinite(x), x, 0)
    return np.asarray(x * (2 + np.cos(7 * abs(x))))
