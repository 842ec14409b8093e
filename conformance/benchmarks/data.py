"""Recipes for inputs, made at each size of the benchmark.

A recipe's `size` is a share of the benchmark's size if it is a float, a fixed count if it is an
int, and a fixed shape if it is a tuple. Recipes chain: ``normal().with_nans(0.1).rows_of(100)``.
Each argument of a row has its own random stream, so two `normal()` differ.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Size = float | int | tuple[int, ...]


@dataclass(frozen=True)
class Source:
    """What a recipe draws on."""

    n: int
    rng: np.random.Generator
    argument: Callable[[int], Any]

    def shape(self, size: Size) -> int | tuple[int, ...]:
        # A share rounds down, as `rows_of` does, so that 1/30 gives one element for each row of 30.
        return max(1, int(round(size * self.n, 3))) if isinstance(size, float) else size


@dataclass(frozen=True)
class Data:
    """A recipe for one argument: a NumPy array, which is moved to the backend, or a plain value."""

    make: Callable[[Source], Any]

    def map(self, change: Callable[[Any], Any]) -> Data:
        return Data(lambda source: change(self.make(source)))

    def astype(self, dtype: str) -> Data:
        return self.map(lambda x: x.astype(dtype))

    def float32(self) -> Data:
        return self.astype("float32")

    def sorted(self) -> Data:
        return self.map(np.sort)

    def rows_of(self, *shape: int) -> Data:
        """Reshape to (-1, *shape), dropping what is left over."""
        return self.map(lambda x: _stack(x, shape))

    def in_rows(self, count: int) -> Data:
        """Reshape to (count, -1), dropping what is left over."""
        return self.map(lambda x: _stack(x, (max(1, x.size // count),), count))

    def square(self) -> Data:
        return self.map(lambda x: _stack(x, (math.isqrt(x.size),), math.isqrt(x.size)))

    def with_nans(self, share: float) -> Data:
        def make(source: Source) -> np.ndarray:
            x = self.make(source)
            return np.where(source.rng.random(x.shape) < share, np.nan, x)

        return Data(make)


def _stack(x: np.ndarray, shape: tuple[int, ...], count: int | None = None) -> np.ndarray:
    return np.resize(x, (count or max(1, x.size // math.prod(shape)), *shape))


def of_size(value: Callable[[int], Any]) -> Data:
    """Any value computed from the benchmark's size, such as ``of_size(np.arange)``."""
    return Data(lambda source: value(source.n))


#: The benchmark's size, as an int.
N = of_size(int)


def normal(size: Size = 1.0) -> Data:
    return Data(lambda s: s.rng.standard_normal(s.shape(size)))


def uniform(size: Size = 1.0, low: float = 0.0, high: float = 1.0) -> Data:
    return Data(lambda s: s.rng.uniform(low, high, s.shape(size)))


def constant(size: Size = 1.0, value: float = 1.5) -> Data:
    return Data(lambda s: np.full(s.shape(size), value))


def heavy_tailed(size: Size = 1.0) -> Data:
    return Data(lambda s: s.rng.standard_cauchy(s.shape(size)))


def mostly_zeros(size: Size = 1.0) -> Data:
    return Data(lambda s: normal(size).make(s) * (s.rng.random(s.shape(size)) < 0.05) + 0.0)


def duplicates(size: Size = 1.0, distinct: int = 100) -> Data:
    """Floats that take only a few distinct values."""
    return Data(lambda s: s.rng.choice(s.rng.standard_normal(distinct), s.shape(size)))


def ints_below(limit: float | int = 1.0, size: Size = 1.0) -> Data:
    """int64 from 0 up to `limit`, which is a share of the benchmark's size if it is a float."""
    return Data(lambda s: s.rng.integers(0, s.shape(limit), s.shape(size)))


def wide_ints(size: Size = 1.0) -> Data:
    """int64 from nearly its whole range."""
    return Data(lambda s: s.rng.integers(-(2**62), 2**62, s.shape(size)))


def mask(share: float = 0.5, size: Size = 1.0) -> Data:
    return Data(lambda s: s.rng.random(s.shape(size)) < share)


def drawn_from(position: int, size: Size = 1.0) -> Data:
    """Elements of the row's argument at that position, drawn with replacement."""
    return Data(lambda s: s.rng.choice(s.argument(position).ravel(), s.shape(size)))
