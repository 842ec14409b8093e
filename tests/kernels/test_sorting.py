"""Every route through the sort and argsort kernels, against NumPy's plain stable sort."""

import numpy as np
import pytest
from sorting_inputs import INPUTS, stable_order

import xops
from xops import _primitives as prims
from xops._backends import NUMPY
from xops._host import packing


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_stable_to_the_last_bit(name, descending):
    backend = NUMPY
    for shape, axis in [((6000,), 0), ((3, 2000), 1), ((2, 300, 10), 1), ((1200, 5), 1)]:
        x = INPUTS[name].reshape(shape)
        order = stable_order(x, axis, descending)
        assert np.array_equal(prims.argsort(backend, x, axis, descending=descending), order)
        ordered = prims.sort(backend, x, axis, descending=descending)
        assert ordered.tobytes() == np.take_along_axis(x, order, axis).tobytes()


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_rows_of_several_blocks(name, descending):
    long = np.tile(INPUTS[name], 14)
    for x in (long, long[::-1], long.reshape(2, -1), long.reshape(-1, 2).T):
        found = prims.argsort(NUMPY, x, x.ndim - 1, descending=descending)
        assert np.array_equal(found, stable_order(x, -1, descending))


@pytest.mark.parametrize("shape", [(5000,), (10, 500)])
@pytest.mark.parametrize("clusters", [2, 2000, 50_000])
def test_keys_that_tie_in_the_bits_that_fit(shape, clusters):
    rng = np.random.default_rng(clusters)
    centres = rng.integers(-(2**63), 2**63 - 64, clusters)
    keys = rng.choice(centres, shape) + rng.integers(0, 64, shape)
    order, repeats = packing.by_packing(keys, find_repeats=True)
    assert np.array_equal(order, np.argsort(keys, stable=True))
    ordered = np.sort(keys)
    assert np.array_equal(repeats[..., 1:], ordered[..., 1:] == ordered[..., :-1])
    assert not repeats[..., 0].any()


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_many_short_rows_that_are_nearly_in_order(name, descending):
    rows = np.sort(np.tile(INPUTS[name], 8).reshape(-1, 40), stable=True)
    rows[1::97] = np.roll(rows[1::97], 7, axis=1)
    for x in (rows, rows[:, ::-1], rows.reshape(3, -1, 40)):
        order, axis = stable_order(x, -1, descending), x.ndim - 1
        assert np.array_equal(prims.argsort(NUMPY, x, axis, descending=descending), order)
        ordered = prims.sort(NUMPY, x, axis, descending=descending)
        assert ordered.tobytes() == np.take_along_axis(x, order, axis).tobytes()


@pytest.mark.parametrize("shape", [(40_000,), (40, 1000)])
def test_selecting_from_mostly_zeros(shape):
    rng = np.random.default_rng(0)
    x = np.where(rng.random(shape) < 0.8, 0, rng.standard_normal(shape))
    ordered, ranks = np.sort(x), [3, shape[-1] // 2, shape[-1] - 9]
    assert np.array_equal(xops.partition(x, ranks)[..., ranks], ordered[..., ranks])
    assert np.array_equal(xops.kthvalue(x, 4).values, ordered[..., 3])
    assert np.array_equal(xops.topk(x, 300).indices, stable_order(x, -1, True)[..., :300])
