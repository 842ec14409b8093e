import math

import pytest
from orbits import kepler, position

import xops
from xops.testing import assert_close, check

# `check` takes arrays in the host's memory, which is where a list goes.
(ANGLES, ECCENTRICITIES) = xops.promote([[0.3, 2.0, -4.0], [1.0, 9.0, 3.0]], [0.1, 0.5, 0.8])


def by_bisection(angles, eccentricities):
    def root(m, e):
        low, high = m - 1, m + 1
        for _ in range(60):
            middle = (low + high) / 2
            low, high = (middle, high) if middle - e * math.sin(middle) < m else (low, middle)
        return low

    return [list(map(root, row, eccentricities.tolist())) for row in angles.tolist()]


@pytest.mark.xops_case(op="kepler")
def test_kepler():
    options = {"grad": 2, "vmap": True, "compile": True, "dtypes": ["float32"]}
    check(kepler, ANGLES, ECCENTRICITIES, reference=by_bisection, **options)


@pytest.mark.xops_case(op="position")
def test_position():
    check(position, ANGLES / 10, ECCENTRICITIES, grad=True, compile="dynamic")


@pytest.mark.xops_case(op="position")
def test_the_ends_of_an_orbit(xp, device):
    times = xp.asarray([0.0, 0.5], device=device)
    assert_close(position(times, 0.25), [[0.75, 0.0], [-1.25, 0.0]])
