"""Ops whose references compute exactly, on inputs that Hypothesis draws."""

import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import xops
from xops._primitives.tuning import disabled

from ..records import load_records
from ..suite import ALL, Sample
from ..suite.target import Target
from ..suite.trial import Trial

RECORDS = {record.name: record for record in load_records()}
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
dtypes = st.sampled_from([name for name in ALL if name not in ("bfloat16", "float16")])


def arrays(dtype=dtypes, min_dims=0, max_side=4):
    shapes = hnp.array_shapes(min_dims=min_dims, max_dims=3, min_side=0, max_side=max_side)
    return hnp.arrays(dtype, shapes)


def axes(x):
    return st.integers(-x.ndim, x.ndim - 1)


def check(name, xp, device, *args):
    trial, sample = Trial(RECORDS[name], Target(xp, device), seed=0), Sample(*args)
    with trial.naming(sample):
        trial.assert_matches(
            sample, trial.call(sample, trial.arrays(sample)), trial.expected(sample)
        )


def case(op):
    return pytest.mark.xops_case(op=op, check="properties")


@case("diff")
@quick
@given(data=st.data(), x=arrays(st.sampled_from(["bool", "int8", "uint16", "uint64"]), min_dims=1))
def test_diff(xp, device, data, x):
    check("diff", xp, device, x, data.draw(st.integers(0, 5)), data.draw(axes(x)))


@case("flip")
@quick
@given(data=st.data(), x=arrays())
def test_flip(xp, device, data, x):
    check("flip", xp, device, x, data.draw(hnp.valid_tuple_axes(x.ndim)))


@case("diagonal")
@quick
@given(data=st.data(), x=arrays(min_dims=2), offset=st.integers(-6, 6))
def test_diagonal(xp, device, data, x, offset):
    two_axes = data.draw(hnp.valid_tuple_axes(x.ndim, min_size=2, max_size=2))
    check("diagonal", xp, device, x, offset, *two_axes)


@case("isin")
@quick
@given(x=arrays(), others=hnp.arrays(dtypes, st.integers(0, 30)))
def test_isin_across_dtypes(xp, device, x, others):
    with np.errstate(all="ignore"):
        neighbours = x.real.astype(others.dtype).reshape(-1)
    check("isin", xp, device, x, np.concatenate([neighbours, others]))


@case("isin")
@pytest.mark.parametrize("dtype", ["float32", "complex64"])
def test_isin_rounds_python_floats_to_the_array(xp, device, dtype):
    x = xops.move(np.array([0.1, 0, math.inf, 2**24], dtype), xp=xp, device=device)
    needles = [0.1, 1e-60, 1e60, 2**24 + 1]
    assert xops.to_numpy(xops.isin(x, needles)).tolist() == [True, False, False, False]
    assert xops.to_numpy(xops.isin(needles, x)).tolist() == [True, False, False, False]


@case("logspace")
@quick
@given(
    start=st.integers(-14, 14),
    stop=st.integers(-14, 14),
    per_decade=st.sampled_from([1, 3, 7, 49, 1001]),
    off=st.sampled_from([(), ("kernels",)]),
)
def test_logspace_hits_every_decade(xp, device, start, stop, per_decade, off):
    decades = range(start, stop + 1) if start <= stop else range(start, stop - 1, -1)
    num = (len(decades) - 1) * per_decade + 1
    with disabled(*off):
        samples = xops.logspace(start, stop, num, dtype="float64", xp=xp, device=device)
    assert xops.to_numpy(samples)[::per_decade].tolist() == [float(f"1e{k}") for k in decades]


@case("logspace")
@pytest.mark.parametrize("ends", [(0, 1), (0, 0.001), (-3.3, 7.1), (250, -250), (100, 100.5)])
def test_logspace_has_at_most_twice_numpys_error(xp, device, ends):
    num, (start, stop) = 100_003, map(Decimal, ends)
    exact = {i: 10 ** (start + (stop - start) * i / (num - 1)) for i in range(0, num, 97)}

    def error(samples):
        return max(abs(Decimal(samples[i]) / value - 1) for i, value in exact.items())

    ours = xops.to_numpy(xops.logspace(*ends, num, dtype="float64", xp=xp, device=device))
    assert error(ours) <= 2 * error(np.logspace(*ends, num))
