"""Index arithmetic against NumPy, over every small case."""

import itertools

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled


@pytest.mark.xops_case(op="tril_indices", check="properties")
@pytest.mark.parametrize("parts", [(), ("kernels",)])
@pytest.mark.parametrize("name", ["tril_indices", "triu_indices"])
def test_every_small_triangle(xp, device, name, parts):
    for n, k, m in itertools.product((0, 1, 3), range(-4, 6), (0, 2, 4)):
        with disabled(*parts):
            got = getattr(xp, name)(n, k, m, device=device)
        np.testing.assert_array_equal(list(map(xops.to_numpy, got)), getattr(np, name)(n, k, m))


@pytest.mark.xops_case(op="unravel_index", check="properties")
@pytest.mark.parametrize("shape", [(7,), (1, 5), (3, 1, 4), (2, 3, 2, 2)])
def test_unravelling_visits_the_grid_in_order(xp, target, shape):
    positions = np.arange(np.prod(shape))
    coordinates = xp.unravel_index(target.array(positions), shape)
    visited = zip(*(xops.to_numpy(x).tolist() for x in coordinates), strict=True)
    assert list(visited) == list(np.ndindex(shape))
    assert xops.to_numpy(xp.ravel_multi_index(coordinates, shape)).tolist() == positions.tolist()


@pytest.mark.xops_case(op="choose", check="properties")
def test_choose_has_no_limit_on_choices(xp, target):
    chosen = xp.choose(target.array(np.array([199, 0, 70])), list(range(0, 400, 2)))
    assert xops.to_numpy(chosen).tolist() == [398, 0, 140]
