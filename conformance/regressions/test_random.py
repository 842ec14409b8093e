"""The generator against its published vectors, and the distributions against their own."""

import tracemalloc

import numpy as np
import pytest
import scipy.stats

import xops
from xops._backends import backend_of_namespace
from xops._ops.random import choices
from xops._primitives.philox import philox

from ..records import _philox
from ..suite.thresholds import shrunk

KEY = xops.random.key(20)
COUNT = 50_000

# Counter, key and result, from the known-answer tests of Random123 by D. E. Shaw Research.
VECTORS = [
    "00000000 00000000 00000000 00000000 00000000 00000000 6627e8d5 e169c58d bc57ac4c 9b00dbd8",
    "ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 408f276d 41c83b0e a20bc7c6 6d5451fd",
    "243f6a88 85a308d3 13198a2e 03707344 a4093822 299f31d0 d16cfe09 94fdcceb 5001e420 24126ea1",
]


@pytest.mark.xops_only("numpy", "torch")
@pytest.mark.xops_case(op="random.key", check="published vectors")
@pytest.mark.parametrize("vector", VECTORS)
def test_published_vectors(target, vector):
    words = [int(word, 16) for word in vector.split()]
    assert _philox.block(words[:4], words[4:6]) == words[6:]
    signed = target.array(np.array(words, "uint32").view("int32"))
    counter = [signed[n : n + 1] for n in range(4)]
    result = philox(backend_of_namespace(target.xp), [signed[4:5], signed[5:6]], counter)
    assert [int(word[0]) % 2**32 for word in result] == words[6:]


@pytest.mark.parametrize(
    ("name", "parameters", "law"),
    [
        ("uniform", (-2, 3), scipy.stats.uniform(-2, 5)),
        ("normal", (), scipy.stats.norm()),
        ("exponential", (3,), scipy.stats.expon(scale=3)),
        *[("gamma", (a, 2), scipy.stats.gamma(a, scale=2)) for a in (0.05, 1, 2.5, 1e6)],
        ("integers", (-(2**63), 2**62), scipy.stats.uniform(-(2.0**63), 3 * 2.0**62)),
    ],
)
def test_distributions(name, parameters, law):
    units = law.cdf(getattr(xops.random, name)(KEY, *parameters, (COUNT,)))
    assert scipy.stats.kstest(units, "uniform").pvalue > 1e-3
    assert scipy.stats.pearsonr(units[1:], units[:-1]).pvalue > 1e-3


def test_choices_have_their_chances():
    def is_likely(draws, chances):
        counts = np.unique(draws, axis=0, return_counts=True)[1]
        return scipy.stats.chisquare(counts, np.multiply(chances, len(draws))).pvalue > 1e-3

    keys, p = xops.random.split(KEY, 1500), [0.5, 0, 0.3, 0.2]
    assert is_likely(xops.random.choice(KEY, 4, COUNT, p=p), [0.5, 0.3, 0.2])
    assert is_likely([xops.random.permutation(key, 3) for key in keys], [1 / 6] * 6)
    pairs = [p[i] * p[j] / (1 - p[i]) for i in (0, 2, 3) for j in (0, 2, 3) if i != j]
    assert is_likely([xops.random.choice(key, 4, 2, False, p) for key in keys], pairs)


def test_narrow_draws_stay_below_one():
    assert xops.random.uniform(KEY, (COUNT,), dtype="float16").max() < 1


@pytest.mark.xops_case(op="random.uniform", check="edge cases")
@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [
        (100, 101, "float16"),
        (-0.7, 0.7, "float16"),
        (0.7, 0.700001, "float32"),
        (2.0**52, 2.0**52 + 2, "float64"),
        (np.array(0), np.array(1), "float16"),
    ],
)
def test_uniform_draws_stay_in_their_range(xp, array, low, high, dtype):
    if not hasattr(xp, dtype):
        pytest.skip(f"{xops.backend_name(xp)} has no {dtype}")
    ends = [array(x, "int32") if isinstance(x, np.ndarray) else x for x in (low, high)]
    draws = xops.to_numpy(xp.random.uniform(array(KEY, "uint32"), *ends, (20_000,), dtype=dtype))
    assert low <= float(draws.min()) < float(draws.max()) < high
    assert draws.max() < np.array(high, dtype)


def test_a_range_that_holds_no_float_gives_the_nearest():
    draws = xops.random.uniform(KEY, [5, 0.7, 1 + 1e-9], [5, 0.7, 1 + 2e-9], dtype="float32")
    np.testing.assert_array_equal(draws, np.float32([5, 0.7, 1]))


@pytest.mark.xops_case(op="random.integers", check="edge cases")
@pytest.mark.parametrize(("high", "dtype"), [(0, "uint8"), (-128, "int8")])
def test_a_bound_does_not_wrap_in_its_own_dtype(xp, array, high, dtype):
    draws = xp.random.integers(array(KEY, "uint32"), -200, array(high, dtype), (20,), dtype="int32")
    np.testing.assert_array_equal(xops.to_numpy(draws), xops.random.integers(KEY, -200, high, 20))


@pytest.mark.xops_case(op="random.choice", check="edge cases")
def test_distinct_draws_are_the_start_of_a_permutation_however_they_are_found(xp, array):
    with shrunk():
        draws = xops.to_numpy(xp.random.choice(array(KEY, "uint32"), 150, 9, False))
    np.testing.assert_array_equal(draws, xops.random.permutation(KEY, 150)[:9])


def by_swapping(count, size):
    moved, drawn = {}, []
    for step, fraction in enumerate(_philox.wholes(KEY, size, 4)):
        place = step + (fraction * (count - step) >> 128)
        drawn.append(moved.get(place, place))
        moved[place] = moved.get(step, step)
    return drawn


@pytest.mark.xops_case(op="random.choice", check="edge cases")
@pytest.mark.parametrize(("count", "size"), [(10**9, 3), (2**28 + 1, 1), (200, 200)])
def test_distinct_draws_from_a_vast_pool_follow_fisher_and_yates(
    xp, array, monkeypatch, count, size
):
    if count == size:  # where nearly every step meets an earlier swap
        monkeypatch.setattr(choices, "_MOST_SORTED", 0)
    draws = xp.random.choice(array(KEY, "uint32"), count, size, False)
    assert xops.to_numpy(draws).tolist() == by_swapping(count, size)


def test_distinct_draws_need_little_memory():
    tracemalloc.start()
    try:
        xops.random.choice(KEY, 10**7, 3, replace=False)
        assert tracemalloc.get_traced_memory()[1] < 10**8
    finally:
        tracemalloc.stop()


def test_generators_follow_their_seed_and_move_on():
    first, second = xops.random.default_rng(1), xops.random.default_rng(1)
    assert first.random() == second.random() != first.random()
    assert len({float(child.random()) for child in first.spawn(3)}) == 3
    assert xops.random.default_rng().random() != xops.random.default_rng().random()
    assert xops.random.default_rng(2**200).gamma([1, 2], size=(3, 2)).shape == (3, 2)


@pytest.mark.xops_only("dask")
@pytest.mark.xops_case(op="random.normal", check="chunks")
@pytest.mark.parametrize("limit", ["24B", "200B", "1KiB"])
def test_chunks_do_not_change_the_numbers(xp, limit):
    import dask

    with dask.config.set({"array.chunk-size": limit}):
        draws = [f(xp.random.key(20), (3, 5, 11)) for f in (xp.random.normal, xp.random.uniform)]
        wholes = xp.random.integers(xp.random.key(20), 1000, (7, 9))
    assert draws[0].npartitions > 1
    np.testing.assert_allclose(draws[0], xops.random.normal(KEY, (3, 5, 11)), atol=1e-14)
    np.testing.assert_array_equal(draws[1], xops.random.uniform(KEY, (3, 5, 11)))
    np.testing.assert_array_equal(wholes, xops.random.integers(KEY, 1000, (7, 9)))


def test_jax_without_x64_draws_the_same_and_refuses_a_traced_generator():
    jax = pytest.importorskip("jax")

    def draws(key):
        wholes = xops.random.integers(key, -5, 2**31, (40,))
        return wholes, xops.random.permutation(key, 40), xops.random.uniform(key, (9,), dtype="f")

    with jax.enable_x64(False):
        for got, want in zip(jax.jit(draws)(KEY), draws(KEY), strict=True):
            np.testing.assert_array_equal(got, want)
        with pytest.raises(TypeError, match="pass it a key"):
            jax.jit(xops.random.default_rng(0, xp=jax).random)()
