"""Routes that only long arrays of bools, narrow integers, halves or complex numbers take."""

import numpy as np
import pytest
from sorting_inputs import stable_order

import xops

LONG = 300_001  # odd, since bytes are counted in pairs
NARROW = ["bool", "int8", "uint8", "int16", "uint16"]


@pytest.fixture(params=["numpy", "torch"])
def move(request):
    library = pytest.importorskip(request.param)
    return lambda x: xops.move(x, xp=library)


def integers(dtype, shape):
    if dtype == "bool":
        return np.random.default_rng(0).random(shape) < 0.3
    limits = np.iinfo(dtype)
    return np.random.default_rng(0).integers(limits.min, limits.max, shape, dtype, endpoint=True)


def complex_numbers(shape, specials=()):
    parts = np.random.default_rng(0).choice([*range(-20, 20), -0.0, *specials], (*shape, 2))
    return parts.view(complex)[..., 0]


def assert_same(found, expected):
    np.testing.assert_array_equal(xops.to_numpy(found), expected, strict=True)


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("dtype", NARROW)
def test_sorting_narrow_integers(move, dtype, descending):
    for x in (integers(dtype, LONG), integers(dtype, (LONG, 2)), integers(dtype, (2000, 9))):
        xp, order = xops.namespace(move(x)), stable_order(x, 0, descending)
        assert_same(xp.argsort(move(x), axis=0, descending=descending), order)
        assert_same(
            xp.sort(move(x), axis=0, descending=descending), np.take_along_axis(x, order, 0)
        )


@pytest.mark.parametrize("dtype", NARROW)
def test_quantiles_and_histograms_of_narrow_integers(move, dtype):
    x, q = integers(dtype, 2 * LONG)[::2], [0, 0.001, 0.5, 0.7, 1]
    wide, edges = x.astype(float), np.array([-70_000, -100.5, 0, 1, 127, 255, 32767])
    assert_same(xops.quantile(move(x), q, method="lower"), np.quantile(x, q, method="lower"))
    assert float(xops.nanmedian(move(x))) == np.median(wide)
    for bins in (10, edges):
        counts, _ = xops.histogram(move(x), np.asarray(bins).tolist())
        assert_same(counts, np.histogram(wide, bins)[0])


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize("length", [100, 2**15, 2**15 + 1])
@pytest.mark.parametrize("dtype", NARROW)
def test_topk_of_narrow_integers_takes_the_first_of_equals(move, dtype, length, largest):
    x = integers(dtype, (40, length))
    x[0], x[1] = x.max(), x.min()
    found = xops.topk(move(x), 20, largest=largest)
    assert_same(found.indices, stable_order(x, 1, largest)[:, :20])


@pytest.mark.parametrize("axis", [None, 0, ()])
@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64"])
def test_moments_of_integers(move, dtype, axis):
    x = integers(dtype, (50, 3))
    for name in ("average", "nanmean", "nanvar", "nanstd"):
        found = xops.to_numpy(getattr(xops, name)(move(x), axis))
        expected = getattr(np, name)(x.astype(float), axis)
        np.testing.assert_allclose(found, expected, rtol=1e-13, strict=True)


@pytest.mark.filterwarnings("error")
def test_moments_of_too_few_integers_are_nan():
    assert np.isnan(xops.nanvar(np.arange(2), ddof=2))
    assert np.isnan(xops.nanmean(np.arange(0)))
    assert np.isnan(xops.average(np.arange(0)))


def test_half_totals_do_not_overflow_on_the_way(move):
    x = np.repeat(np.float16([100, np.nan, -100, 1]), [100_000, 5, 100_000, 7])
    assert_same(xops.nansum(move(x)), np.float16(7))


def test_partition_of_halves():
    x = np.random.default_rng(0).standard_normal(5000).astype(np.float16)
    found, ordered = xops.partition(x, 1000), np.sort(x, stable=True)
    assert found[1000] == ordered[1000] == found[:1001].max() == found[1000:].min()
    assert_same(np.sort(found, stable=True), ordered)


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_complex_numbers_by_their_parts(descending):
    x = complex_numbers((2, 3000), [np.nan, np.inf])
    order = np.argsort(x, stable=True)
    if descending:
        order = 2999 - np.argsort(x[:, ::-1], stable=True)[:, ::-1]
    xp = xops.namespace(x)
    assert_same(xp.argsort(x, descending=descending), order)
    assert xp.sort(x, descending=descending).tobytes() == np.take_along_axis(x, order, 1).tobytes()


@pytest.mark.parametrize("length", [5, 1000])
def test_statistics_of_complex_numbers(length):
    x = complex_numbers((30, length), [np.nan] * 9)
    x[:, 0] = 1j
    rows = [np.sort(row[row == row]) for row in x]
    medians = np.array([(row[(len(row) - 1) // 2] + row[len(row) // 2]) / 2 for row in rows])
    assert_same(xops.nanmedian(x, axis=1), medians)
    assert_same(xops.nanmin(x, axis=1), np.array([row[0] for row in rows]))
    assert_same(xops.nanmax(x, axis=1), np.array([row[-1] for row in rows]))


@pytest.mark.filterwarnings("error")
def test_partition_of_complex_nans_gives_no_warning():
    x = complex_numbers((3000,), [np.nan])
    assert xops.partition(x, 1000)[1000] == np.sort(x)[1000]


def test_unique_rows_of_complex_numbers():
    x = complex_numbers((1000, 3))[np.arange(2000) % 700]
    found = xops.unique(x, True, True, True, axis=0)
    for part, expected in zip(found, np.unique(x, True, True, True, axis=0), strict=True):
        assert_same(part, expected)


@pytest.mark.parametrize("position", [0, 32_767, 32_768, LONG - 2])
@pytest.mark.parametrize("name", ["nanargmin", "nanargmax"])
def test_first_extreme_of_a_long_array(move, name, position):
    x = np.full(LONG, np.nan)
    with pytest.raises(ValueError, match="not NaN"):
        getattr(xops, name)(move(x))
    x[[position, -1]] = np.inf
    assert int(getattr(xops, name)(move(x))) == position
    x[100_000:200_000] = 0
    found = getattr(xops, name)(move(x[None]), keepdims=True)
    assert_same(found, np.array([[100_000 if name == "nanargmin" else position]]))


@pytest.mark.parametrize("dtype", ["int16", "uint64", "float32", "complex128"])
def test_difference_of_long_sets(move, dtype):
    rng = np.random.default_rng(0)
    x1, x2 = (rng.integers(*limits, 9000).astype(dtype) for limits in [(0, 20_000), (7000, 15_000)])
    expected = np.array(sorted(set(x1.real) - set(x2.real)), dtype)
    if x1.dtype.kind in "fc":
        x1, x2, expected = (np.append(x, np.full(3000, np.nan, dtype)) for x in (x1, x2, expected))
    assert_same(xops.setdiff1d(move(x1), move(x2)), expected)


def test_nanmean_of_several_masks(move):
    x = np.tile([1, np.nan, 4], 1_000_000)
    assert float(xops.nanmean(move(x))) == 2.5
