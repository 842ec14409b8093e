"""The scatter kernels on inputs long enough to be cut into blocks, in each layout."""

import numpy as np
import pytest

import xops

UFUNCS = {"sum": np.add, "min": np.minimum, "max": np.maximum}


@pytest.mark.parametrize("library", ["numpy", "torch"])
@pytest.mark.parametrize("reduce", ["set", *UFUNCS])
@pytest.mark.parametrize("row", [(), (3,), (5, 8)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["float32", "int64"])
def test_blocks_and_layouts(library, reduce, row, order, dtype):
    rng, count = np.random.default_rng(0), 80_000 // int(np.prod(row))
    target = np.asarray(rng.integers(-99, 99, (7, *row)), dtype, order=order)
    indices, values = rng.integers(1, 7, count), rng.integers(-99, 99, (count, *row)).astype(dtype)
    expected = target.copy()
    for slot in range(1, 7):
        members = np.concatenate([target[slot : slot + 1], values[indices == slot]])
        expected[slot] = members[-1] if reduce == "set" else UFUNCS[reduce].reduce(members)
    arrays = [xops.move(x, xp=pytest.importorskip(library)) for x in (target, indices, values)]
    np.testing.assert_array_equal(xops.to_numpy(xops.scatter(*arrays, reduce=reduce)), expected)


@pytest.mark.parametrize("value", [2**62 + 1, 0.1, 1 - 2j])
def test_one_value_fills_whole_rows(xp, device, value):
    x, rows = np.zeros((6, 30), type(value)), [4, 1, 4, -1]
    written = xops.at(xp.asarray(x, device=device), xp.asarray(rows, device=device)).set(value)
    x[rows] = value
    np.testing.assert_array_equal(xops.to_numpy(written), x, strict=True)
