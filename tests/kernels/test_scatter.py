"""The scatter kernels on inputs long enough to be cut into blocks, in each layout."""

import numpy as np
import pytest

import xops
from xops._backends.numpy.kernels import scatter

UFUNCS = {"sum": np.add, "min": np.minimum, "max": np.maximum}


def on_torch(target, indices, values, reduce):
    torch = pytest.importorskip("torch")
    from xops._backends.torch.kernels.scatter import scatter_into

    return scatter_into(*map(torch.from_numpy, (target, indices, values)), reduce).numpy()


@pytest.mark.parametrize("kernel", [scatter.scatter_into, on_torch])
@pytest.mark.parametrize("reduce", ["set", *UFUNCS])
@pytest.mark.parametrize("row", [(), (3,), (5, 8)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["int16", "int64"])
def test_blocks_and_layouts(kernel, reduce, row, order, dtype):
    rng, count = np.random.default_rng(0), 80_000 // int(np.prod(row))
    target = np.asarray(rng.integers(-99, 99, (7, *row)), order=order)
    indices, values = rng.integers(1, 7, count), rng.integers(-9999, 9999, (count, *row), dtype)
    expected = target.copy()
    for slot in range(1, 7):
        members = np.concatenate([target[slot : slot + 1], values[indices == slot]])
        expected[slot] = members[-1] if reduce == "set" else UFUNCS[reduce].reduce(members)
    np.testing.assert_array_equal(kernel(target, indices, values, reduce), expected)


def test_a_huge_row_index_does_not_wrap_into_range():
    with pytest.raises(IndexError):
        scatter.scatter_into(np.zeros((2, 4)), np.array([2**62]), np.ones((1, 4)), "sum")


@pytest.mark.parametrize("value", [2**62 + 1, 0.1, 1 - 2j])
def test_one_value_fills_whole_rows(xp, device, value):
    x, rows = np.zeros((6, 30), type(value)), [4, 1, 4, -1]
    written = xops.at(xp.asarray(x, device=device), xp.asarray(rows, device=device)).set(value)
    x[rows] = value
    np.testing.assert_array_equal(xops.to_numpy(written), x, strict=True)
