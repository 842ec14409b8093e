"""Seeded arrays for samples."""

import zlib

import numpy as np


class Data:
    """Draws NumPy arrays in the dtype under test.

    NumPy has no bfloat16, so float16 stands in for it, holding values that both represent. When
    `smooth` is set, for gradient checks, values are finite and well apart.
    """

    def __init__(self, name, seed, *, smooth=False):
        self.name = name
        self.dtype = np.dtype(name.replace("bfloat", "float"))
        self.kind = self.dtype.kind
        self.smooth = smooth
        self.rng = np.random.default_rng([seed, zlib.crc32(name.encode())])

    def of(self, values):
        """These values in the dtype under test."""
        with np.errstate(over="ignore"):
            x = np.array(values).astype(self.dtype)
        if self.name == "bfloat16":
            x.view(np.uint16)[...] &= 0xFFF8
        return x

    def plain(self, *shape, low=-9, high=9):
        """Moderate finite values, from `low` to `high` as far as the dtype allows."""
        if self.kind == "b":
            return self.of(self.rng.integers(0, 2, shape))
        if self.kind in "iu":
            limits = np.iinfo(self.dtype)
            low, high = max(int(np.ceil(low)), limits.min), min(int(high), limits.max)
            return self.of(self.rng.integers(low, high, shape, self.dtype, endpoint=True))
        real = self._reals(shape, low, high)
        return self.of(real + 1j * self._reals(shape, low, high) if self.kind == "c" else real)

    def positive(self, *shape):
        return self.plain(*shape, low=0.5, high=9)

    def ties(self, *shape, levels=4):
        """Few distinct values."""
        return self.plain(*shape) if self.smooth else self.pick(self.plain(levels), *shape)

    def wide(self, *shape):
        """Finite values from all over the dtype's range."""
        if self.kind in "iu":
            return self.plain(*shape, low=-(2.0**63), high=2**64)
        if self.kind == "b" or self.smooth:
            return self.plain(*shape)
        reach = np.finfo(self.dtype).maxexp - 5
        return self.of(self.plain(*shape) * 2.0 ** self.rng.integers(-reach, reach, shape))

    def extreme(self, *shape):
        """A mix of plain values with the dtype's limits, signed zeros, infinities and NaN."""
        if self.kind == "b" or self.smooth:
            return self.plain(*shape)
        if self.kind in "iu":
            limits = np.iinfo(self.dtype)
            edges = [limits.min, limits.min + 1, 0, limits.max // 2 + 1, limits.max - 1, limits.max]
            return self._sprinkle(self.plain(*shape), np.array(edges, self.dtype), 0.6)
        limits = np.finfo(self.dtype)
        edges = [np.nan, np.inf, -np.inf, 0.0, -0.0]
        if self.name != "bfloat16":  # its limits are not those of its stand-in
            edges += [limits.max, -limits.max, limits.tiny]
        return self._sprinkle(self.plain(*shape), self.of(edges), 0.6)

    def with_nans(self, *shape, share=0.25):
        """Plain values, some of them NaN if the dtype has it."""
        x = self.plain(*shape)
        return self._sprinkle(x, self.of([np.nan]), share) if self.kind in "fc" else x

    def indices(self, limit, *shape, low=0):
        """int64 values from `low` up to but not including `limit`."""
        return np.asarray(self.rng.integers(low, limit, shape))

    def mask(self, *shape):
        return np.asarray(self.rng.random(shape) < 0.5)

    def pick(self, pool, *shape):
        return np.asarray(self.rng.choice(pool.reshape(-1), shape))

    def _reals(self, shape, low, high):
        if not self.smooth:
            return self.rng.uniform(low, high, shape)
        count = int(np.prod(shape))
        cells = self.rng.permutation(count).reshape(shape) + self.rng.uniform(0.2, 0.8, shape)
        return low + (high - low) * cells / max(count, 1)

    def _sprinkle(self, x, pool, share):
        return np.where(self.rng.random(x.shape) < share, self.pick(pool, *x.shape), x)
