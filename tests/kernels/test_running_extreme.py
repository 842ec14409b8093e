"""The NumPy kernel on series long enough for it to skip blocks."""

import numpy as np
import pytest

import xops

LENGTH = 70_000
NOISE = np.random.default_rng(0).standard_normal(LENGTH)
SERIES = {
    "noise": NOISE,
    "ties": np.sign(NOISE).astype("int8"),
    "rising": np.arange(LENGTH),
    "late NaNs": np.where(np.isin(np.arange(LENGTH), [20_000, 60_000]), np.nan, NOISE),
    "rare bools": NOISE > 4,
}


@pytest.mark.parametrize("name", SERIES)
@pytest.mark.parametrize(("op", "sign"), [(xops.cummax, 1), (xops.cummin, -1)])
def test_long_series(name, op, sign):
    x = SERIES[name]
    keys, holders = (sign * x).tolist(), [0]
    for position, key in enumerate(keys[1:], 1):
        holders.append(position if key != key or key >= keys[holders[-1]] else holders[-1])
    values, indices = op(x)
    np.testing.assert_array_equal(indices, holders)
    np.testing.assert_array_equal(values, x[holders], strict=True)
