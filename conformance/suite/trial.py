"""Drawing a record's samples for a backend, and saying which one failed."""

from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import pytest

from .data import Data
from .record import Record
from .target import Target

_PREFERRED_DTYPES = ("float64", "int64", "complex128", "uint64", "float32", "bool")


@dataclass(frozen=True)
class Trial:
    """One record on one backend."""

    record: Record
    target: Target
    seed: int
    exhaustive: bool = False
    """Whether slow checks take every sample, rather than a seeded few."""

    @property
    def key(self):
        """A seed of this record's own."""
        return [self.seed, *self.record.name.encode()]

    def in_dtype(self, name):
        if not hasattr(self.target.xp, name):
            pytest.skip(f"{self.target.library} has no {name}")
        half = "bfloat16" if name == "bfloat16" else "float16"
        return replace(self, target=replace(self.target, half=half))

    def main_dtypes(self, count):
        """A few dtypes of different kinds, for checks that do not depend much on the dtype."""
        offered = [name for name in self.record.dtypes if hasattr(self.target.xp, name)]
        return ([name for name in _PREFERRED_DTYPES if name in offered] or offered)[:count]

    def samples(self, dtype, *, smooth=False, draw=0):
        """The samples in a dtype, less those that mix in another which the backend lacks."""
        drawn = self.record.samples(Data(dtype, self.seed + draw, smooth=smooth))
        samples = [s for s in drawn if all(hasattr(self.target.xp, name) for name in s.dtypes)]
        for sample in samples:
            sample.args, sample.kwargs = sample.with_arrays(map(self.target.as_read, sample.arrays))
        return samples

    def few(self, items, count):
        if self.exhaustive or len(items) <= count:
            return items
        rng = np.random.default_rng(self.key)
        return [items[position] for position in rng.choice(len(items), count, replace=False)]

    def some(self, items, count):
        """As `few`, for a check that would prove nothing with none."""
        assert items, f"{self.record.name} has no sample for this check"
        return self.few(items, count)

    def expected(self, sample):
        args, kwargs = sample.with_arrays(x.copy() for x in sample.arrays)
        with np.errstate(all="ignore"):
            return self.record.reference(*args, **kwargs)

    def arrays(self, sample):
        return [self.target.array(x) for x in sample.arrays]

    def call(self, sample, arrays):
        return self.target.call(self.record, sample, arrays)

    def assert_matches(self, sample, result, expected, **options):
        self.target.assert_matches(self.record, sample, result, expected, **options)

    @contextmanager
    def naming(self, sample, circumstance=""):
        try:
            # Samples overflow on purpose, and NumPy warns of that as it does in its own functions.
            with np.errstate(all="ignore"):
                yield
        except Exception as error:
            error.add_note(f"in {self.record.name}{sample!r} {circumstance}")
            raise
