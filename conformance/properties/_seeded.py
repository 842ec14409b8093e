"""Running seeded random calls through an op's record."""

import numpy as np
import pytest

from xops._primitives.tuning import disabled

from ..records import load_records
from ..suite import Data
from ..suite.trial import Trial


def cases(draws):
    """Parameters `record` and `draw`, from functions by family and op name."""
    parameters = [
        pytest.param(
            record,
            draws[family][record.name],
            id=record.name,
            marks=pytest.mark.xops_case(op=record.name, check="properties"),
        )
        for family in draws
        for record in load_records([family])
        if record.name in draws[family]
    ]
    return pytest.mark.parametrize(("record", "draw"), parameters)


def check_draws(record, draw, target, seed, count):
    """`draw` makes one sample from a `Data`. Dtypes take turns, and so do the fast paths."""
    trial = Trial(record, target, seed)
    dtypes = [name for name in record.dtypes if "float16" not in name]
    for turn in range(0, count, 7 if target.library == "jax" else 1):  # JAX compiles each step
        sample = draw(Data(dtypes[turn % len(dtypes)], 1000 * seed + turn))
        parts = ("kernels",) if turn // len(dtypes) % 2 else ()
        with trial.naming(sample, f"with {parts or 'nothing'} turned off"):
            with disabled(*parts):
                result = trial.call(sample, trial.arrays(sample))
            trial.assert_matches(sample, result, trial.expected(sample))


def integer(data, low, high):
    """From `low` to `high` inclusive."""
    return int(data.rng.integers(low, high, endpoint=True))


def one_of(data, *choices):
    return choices[integer(data, 0, len(choices) - 1)]


def lengths(data, ndim, least=0, most=4):
    return tuple(data.rng.integers(least, most, ndim, endpoint=True).tolist())


def array(data, min_ndim=0, max_ndim=3, least=0):
    return data.extreme(*lengths(data, integer(data, min_ndim, max_ndim), least))


def axis_of(data, x):
    return integer(data, -np.ndim(x), np.ndim(x) - 1)
