"""The sample sort, as a processor that stalls would run it, against NumPy's stable sort."""

import numpy as np
import pytest
from sorting_inputs import SPECIAL, stable_order

import xops
from xops._backends.numpy import vector_sort

DRAWS = {
    "normal": lambda rng, n: rng.standard_normal(n),
    "float32": lambda rng, n: rng.standard_normal(n, "float32"),
    "heavy tails": lambda rng, n: rng.standard_cauchy(n),
    "every magnitude": lambda rng, n: rng.choice([-1, 1], n) * 2 ** rng.uniform(-1074, 1023, n),
    "too wide to subtract": lambda rng, n: rng.uniform(-1, 1, n) * 1.7e308,
    "subnormal": lambda rng, n: rng.integers(-999, 999, n) * 5e-324,
    "clusters": lambda rng, n: rng.integers(0, 300, n) * 1e6 + rng.random(n),
    "mostly zero": lambda rng, n: rng.standard_normal(n) * (rng.random(n) < 0.2),
    "special": lambda rng, n: np.where(rng.random(n) < 0.3, rng.choice(SPECIAL, n), rng.random(n)),
    "mostly NaN": lambda rng, n: np.where(rng.random(n) < 0.9, np.nan, rng.random(n)),
    "two values": lambda rng, n: rng.integers(0, 2, n),
    "narrow and far": lambda rng, n: 2**62 + rng.integers(0, 1000, n),
    **{
        name: lambda rng, n, name=name: rng.integers(
            np.iinfo(name).min, np.iinfo(name).max, n, name, endpoint=True
        )
        for name in ("int32", "uint32", "int64", "uint64")
    },
}


@pytest.fixture(autouse=True)
def stalling(monkeypatch):
    monkeypatch.setattr(vector_sort, "splitting_stalls", lambda: True)


def assert_sorts(x):
    expected = np.sort(x, stable=True)
    for out in (np.empty_like(x), x):
        vector_sort.sort_rows(x, out)
        np.testing.assert_array_equal(out, expected, strict=True)


@pytest.mark.parametrize("shape", [(8192,), (2, 8449), (250_001,)])
@pytest.mark.parametrize("kind", DRAWS)
def test_sorts(kind, shape):
    assert_sorts(DRAWS[kind](np.random.default_rng(0), shape))


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("kind", ["special", "mostly zero", "int64"])
def test_columns_are_stable_to_the_last_bit(kind, descending):
    x = DRAWS[kind](np.random.default_rng(1), (40_000, 2))
    xp, order = xops.namespace(x), stable_order(x, 0, descending)
    assert np.array_equal(xp.argsort(x, axis=0, descending=descending), order)
    ordered = xp.sort(x, axis=0, descending=descending)
    assert ordered.tobytes() == np.take_along_axis(x, order, 0).tobytes()


@pytest.mark.parametrize("crowd", [20, 33, 70, 600])
def test_a_crowded_cell_that_the_sample_misses(crowd):
    rng = np.random.default_rng(crowd)
    for centre in rng.random(20):
        x = rng.random(100_000)
        x[1 : crowd + 1] = centre + 1e-9 * rng.random(crowd)
        assert_sorts(x)


def test_a_misleading_sample_is_not_followed_far(monkeypatch):
    deal, dealt = vector_sort._deal, []

    def deal_badly(x, splitters):
        dealt.append(len(x))
        return deal(x, np.full_like(splitters, np.partition(x, 9)[9]))

    monkeypatch.setattr(vector_sort, "_deal", deal_badly)
    x = np.random.default_rng(0).random(300_000)
    assert np.array_equal(xops.namespace(x).sort(x), np.sort(x))
    assert dealt == [300_000]
