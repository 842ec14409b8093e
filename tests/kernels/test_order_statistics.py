"""Each algorithm of the kernel, against a full sort."""

import numpy as np
import pytest

from xops._host import selection as kernel
from xops._primitives.tuning import limits

LONG = limits.sampled_row + 1


def draw(kind, *shape):
    rng = np.random.default_rng(0)
    x = rng.standard_normal(shape)
    return {
        "normal": lambda: x,
        "sorted": lambda: np.sort(x),
        "constant": lambda: np.full(shape, 1.5),
        "two values": lambda: np.sign(x),
        "few values": lambda: np.round(x * 30),
        "some NaN": lambda: np.where(rng.random(shape) < 0.1, np.nan, x),
        "mostly NaN": lambda: np.where(rng.random(shape) < 0.9, np.nan, x),
        "infinite": lambda: np.where(abs(x) > 0.5, x * np.inf, x),
        "float16": lambda: x.astype("float16"),
        "bool": lambda: x > 1,
        "int8": lambda: rng.integers(-128, 128, shape, "int8"),
        "uint64": lambda: rng.integers(0, 2**64, shape, "uint64"),
    }[kind]()


kinds = pytest.mark.parametrize(
    "kind",
    [
        *("normal", "sorted", "constant", "two values", "few values", "some NaN", "mostly NaN"),
        *("infinite", "float16", "bool", "int8", "uint64"),
    ],
)


def assert_selects(rows, *rank_sets):
    ordered = np.sort(rows).T
    rows.flags.writeable = False
    for ranks in rank_sets:
        ranks = np.reshape(ranks, (len(ranks), -1))
        expected = np.take_along_axis(ordered, ranks, 0)
        np.testing.assert_array_equal(
            kernel.order_statistics(rows, ranks, (1,)), expected, strict=True
        )


@kinds
@pytest.mark.parametrize(
    "shape", [(300, 1), (300, 2), (7000, 5), (300, 12), (3, 5), (300, 150), (40, 1000), (2, 9000)]
)
def test_shared_and_own_ranks(kind, shape):
    count, length = shape
    rng, last = np.random.default_rng(1), length - 1
    assert_selects(
        draw(kind, *shape),
        [0],
        [last, 0],
        [last // 2, length // 2, last],
        rng.integers(0, length, 20),
        rng.integers(0, length, 200),
        rng.integers(0, length, (3, count)),
    )


@kinds
@pytest.mark.parametrize("shape", [(300, 70), (2100, 70), (9000, 33)])
def test_columns_of_a_wide_array(kind, shape):
    length, count = shape
    own_ranks = np.random.default_rng(1).integers(0, length, (2, count))
    assert_selects(draw(kind, *shape)[::-1].T, [length // 2, length - 1], own_ranks)


@kinds
@pytest.mark.parametrize("length", [768, 1021, 3001])
def test_close_ranks_anywhere_in_a_row(kind, length):
    starts = [*range(0, length - 3, 97), length - 4, length - 2]
    assert_selects(draw(kind, 9, length), *([start + 1, start] for start in starts))


@pytest.mark.parametrize("shape", [(300, 500), (1000, 70), (9000, 19)])
def test_columns(shape):
    columns, rng = draw("some NaN", *shape)[::-1].T, np.random.default_rng(1)
    assert_selects(columns, [shape[0] // 2], rng.integers(0, shape[0], (2, shape[1])))


@kinds
def test_bands(kind):
    starts = [0, 5, LONG // 10, LONG // 2, LONG * 9 // 10, LONG - 2]
    pairs = [[start + 1, LONG - 1, start] for start in starts]
    assert_selects(draw(kind, 1, LONG), *pairs, [LONG - 1], [7], [LONG // 4, LONG // 2])
    assert_selects(draw(kind, 1, LONG), starts[2:5], starts[:0:-1], [*starts[3:], LONG - 1, 0])


def test_a_band_finds_the_median_of_ordinary_data():
    row = draw("normal", LONG)
    assert kernel._from_band(row, np.array([LONG // 2])) == np.sort(row)[LONG // 2]


@pytest.mark.parametrize("shift", [-100, 100, np.nan])
def test_a_misleading_sample_is_found_out(shift):
    row = draw("normal", LONG)
    row[:: round(LONG ** (1 / 3)) | 1] += shift
    assert kernel._from_band(row, np.array([LONG // 2])) is None
    assert_selects(row[None], [LONG // 2])


@pytest.mark.parametrize("ranks", [[-2], [-2, -1], [-3, -1], [0, -1], [-1]])
def test_bands_at_the_ends_of_a_row(ranks):
    """On data that misleads no sample, so that no other algorithm can step in."""
    row, ranks = draw("normal", LONG), np.array(ranks) % LONG
    np.testing.assert_array_equal(kernel._from_bands(row, ranks), np.sort(row)[ranks])


@pytest.mark.parametrize("direction", [-1, 1])
def test_a_rank_just_outside_its_band_is_found_out(direction):
    """The sample is moved until the band no longer holds the rank, one element at a time."""
    length, step, rank, outcomes = 27_000, 31, 13_500, set()
    for shift in range(1700, 2000):
        row = np.arange(float(length))
        row[::step] += direction * (shift + 0.5)
        found = kernel._from_band(row, np.array([rank]))
        assert found is None or found == np.sort(row)[rank]
        outcomes.add(found is None)
    assert outcomes == {False, True}
