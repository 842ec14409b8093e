"""Every route through the sort and argsort kernels, against NumPy's plain stable sort."""

import numpy as np
import pytest
from sorting_inputs import INPUTS, stable_order

from xops._backends import numpy_backend
from xops._backends.numpy import packed_sort


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_stable_to_the_last_bit(name, descending):
    backend = numpy_backend()
    for shape, axis in [((6000,), 0), ((3, 2000), 1), ((2, 300, 10), 1), ((1200, 5), 1)]:
        x = INPUTS[name].reshape(shape)
        order = stable_order(x, axis, descending)
        assert np.array_equal(backend.argsort(x, axis, descending=descending), order)
        ordered = backend.sort(x, axis, descending=descending)
        assert ordered.tobytes() == np.take_along_axis(x, order, axis).tobytes()


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_crowded_rows_of_several_blocks(name, descending, monkeypatch):
    monkeypatch.setattr(packed_sort, "_CROWDED_BITS", 0)
    long = np.tile(INPUTS[name], 14)
    for x in (long, long[::-1], long.reshape(2, -1), long.reshape(-1, 2).T):
        found = numpy_backend().argsort(x, x.ndim - 1, descending=descending)
        assert np.array_equal(found, stable_order(x, -1, descending))


@pytest.mark.parametrize("shape", [(5000,), (10, 500)])
@pytest.mark.parametrize("clusters", [2, 2000, 50_000])
def test_keys_that_tie_in_the_bits_that_fit(shape, clusters):
    rng = np.random.default_rng(clusters)
    centres = rng.integers(-(2**63), 2**63 - 64, clusters)
    keys = rng.choice(centres, shape) + rng.integers(0, 64, shape)
    order, repeats = packed_sort.by_packing(keys, find_repeats=True)
    assert np.array_equal(order, np.argsort(keys, stable=True))
    ordered = np.sort(keys)
    assert np.array_equal(repeats[..., 1:], ordered[..., 1:] == ordered[..., :-1])
    assert not repeats[..., 0].any()
