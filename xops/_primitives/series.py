"""Polynomials with constant coefficients."""

from collections.abc import Sequence
from typing import NamedTuple

from .._types import Array


def horner(coefficients: Sequence[float], x: Array) -> Array:
    """Evaluate a polynomial of two or more coefficients, with the constant term first."""
    total: Array = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


class Fit(NamedTuple):
    """A polynomial that stands for a function from `low` to `high`, which it maps to -1 and 1."""

    low: float
    high: float
    coefficients: tuple[float, ...]

    def at(self, x: Array) -> Array:
        width = self.high - self.low
        return horner(self.coefficients, x * (2 / width) - (self.high + self.low) / width)
