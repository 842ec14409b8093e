"""The search table, and the tallies and interpolation that are built on it."""

import numpy as np
import pytest

import xops
from xops._host import searchsorted
from xops._primitives.tuning import disabled

RNG = np.random.default_rng(0)
SPECIAL = [-np.inf, -0.0, 0.0, np.inf, np.nan, -np.nan]
EVEN = {
    "even": np.linspace(-3, 3, 50),
    "pair": np.array([-0.0, 1.0]),
    "even float32": np.linspace(-0.1, 7, 20_000, dtype="float32"),
    "even float16": np.arange(-9, 9, dtype="float16"),
    "even and huge": np.linspace(-8e307, 8e307, 9),
    "even and tiny": np.linspace(0, 1e-300, 30),
    "even, far from zero": 1e9 + np.arange(200) / 10,
    "nearly even": np.arange(70) + RNG.uniform(-1e-3, 1e-3, 70),
}
ENTRIES = {
    **EVEN,
    "even but for one": np.array([*range(37), 37.5, *range(38, 99)]),
    "even to the last bit": 2.0**53 + np.arange(0, 60, 2),
    "single": np.array([0.0]),
    "constant": np.full(9, 1e300),
    "crowded": np.geomspace(1e-30, 1e30, 300),
    "crowded below zero": -np.geomspace(1e30, 1e-30, 300),
    "geometric from zero": np.array([0, -0.0, *np.geomspace(1e-3, 1e6, 40)], "float32"),
    "geometric past float32": np.geomspace(1e-300, 1e300, 90),
    "geometric float16": np.geomspace(1e-6, 6e4, 40).astype("float16"),
    "whole range": np.array([-1.79e308, 0, 1.79e308]),
    "subnormal": np.arange(5) * 5e-324,
    "special": np.array([*SPECIAL, 1, np.nan]),
    "infinite": np.array([-np.inf, np.inf]),
    "float32": np.array([-3.4e38, 1, 2, 3.4e38], "float32"),
    "float16": RNG.normal(size=99).astype("float16"),
    "narrow integers": RNG.integers(-9, 9, 30).astype("int8"),
    "wide integers": RNG.integers(-(2**63), 2**63, 30),
    "large neighbours": np.arange(2**64 - 20, 2**64, dtype="uint64"),
}
each_entries = pytest.mark.parametrize("entries", ENTRIES.values(), ids=ENTRIES)


def probes(entries, count):
    """The entries, their neighbours and the extremes of their dtype."""
    with np.errstate(all="ignore"):
        if entries.dtype.kind == "f":
            limits = np.finfo(entries.dtype)
            near = [np.nextafter(entries, way) for way in (-np.inf, np.inf)]
            near.append(np.array(SPECIAL, entries.dtype))
        else:
            limits, near = np.iinfo(entries.dtype), [entries - 1, entries + 1]
    pool = np.concatenate([entries, *near, np.array([limits.min, limits.max], entries.dtype)])
    return np.random.default_rng(1).choice(pool, count)


@each_entries
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("share_near_entries", [0.1, 1])
def test_table_agrees_with_bisection(entries, side, share_near_entries):
    ordered, values = np.sort(entries), probes(entries, 5000)
    values[int(share_near_entries * values.size) :] = 100
    found = searchsorted(ordered, values, side)
    np.testing.assert_array_equal(found, ordered.searchsorted(values, side))


@pytest.mark.parametrize("entries", EVEN.values(), ids=EVEN)
@pytest.mark.parametrize("side", ["left", "right"])
def test_even_steps_agree_with_bisection_between_the_entries(entries, side):
    places = np.random.default_rng(3).uniform(-1, entries.size, 200_000)
    values = np.interp(places, np.arange(entries.size), entries).astype(entries.dtype)
    np.testing.assert_array_equal(
        searchsorted(entries, values, side), entries.searchsorted(values, side)
    )


@each_entries
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("count", [1, 4, 12])
def test_few_entries_agree_with_bisection(entries, side, count):
    ordered, values = np.sort(entries[:count]), probes(entries, 80_000)[::2]
    found = searchsorted(ordered, values, side)
    np.testing.assert_array_equal(found, ordered.searchsorted(values, side))


@each_entries
@pytest.mark.parametrize("weights", [None, "float64", "int64"])
def test_tally_agrees_with_its_portable_form(entries, weights):
    x, edges = probes(entries, 70_000), np.sort(entries[entries == entries])
    weights = weights and (np.arange(x.size) % 7).astype(weights)

    def both():
        grid = xops.histogram2d(x, x[::-1], (edges, edges[:9]), weights=weights)[0]
        return xops.histogram(x, edges, weights=weights)[0], grid

    with disabled("kernels"):
        expected = both()
    np.testing.assert_equal(both(), expected)


@pytest.mark.parametrize("dtype", ["float16", "float64", "int64"])
def test_tally_of_few_values_and_those_that_its_sample_misses(dtype):
    x = RNG.choice([-2, 0, 0, 1, 7], 150_000).astype(dtype)
    x[1:60] = np.arange(-29, 30)
    if dtype != "int64":
        x[0], x[60:66] = np.nan, SPECIAL
    edges = np.array([-5, -2, 0, 0.5, 3, 7])
    expected, _ = np.histogram(x.astype(np.float64), edges)  # AVX-512 can missort float16
    assert np.array_equal(xops.histogram(x, edges)[0], expected)


def test_tally_in_many_dimensions_needs_no_rim():
    counts, _ = xops.histogramdd(np.eye(30), 1)
    assert counts.item() == 30


@pytest.mark.parametrize("order", [np.asarray, np.sort])
@pytest.mark.parametrize("spoilt", [False, True])
def test_interp_by_table_agrees_with_numpy(order, spoilt):
    rng = np.random.default_rng(2)
    knots, values = np.sort(rng.normal(size=60).round(1)), rng.normal(size=60)
    values[20] = np.inf if spoilt else 0
    x = order(np.concatenate([rng.normal(size=30_000), probes(knots, 9000)]))
    expected = np.interp(x, knots, values, -7, 7)
    np.testing.assert_allclose(xops.interp(x, knots, values, -7, 7), expected, atol=1e-15)
