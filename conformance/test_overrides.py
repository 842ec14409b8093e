"""What backends register on the primitives, and the log that says which path answered."""

import logging

import numpy as np
import pytest

import xops
from xops._backends import NUMPY
from xops._primitives.primitive import PRIMITIVES, Primitive
from xops._primitives.tuning import disabled


@pytest.fixture
def doubled():
    @Primitive
    def doubled(backend, x):
        return 2 * x

    yield doubled
    del PRIMITIVES["doubled"]


def test_kernels_are_tried_in_order_on_their_device_and_may_decline(doubled):
    doubled.kernel("torch")(lambda backend, x: "another backend's")
    doubled.kernel("numpy", device="cuda")(lambda backend, x: "another device's")
    doubled.kernel("numpy", device="cpu")(lambda backend, x: "first" if x == 1 else None)
    doubled.kernel("numpy")(lambda backend, x: "second" if x <= 2 else None)
    assert [doubled(NUMPY, x) for x in (1, 2, 3)] == ["first", "second", 6]


def test_the_log_names_the_path(caplog):
    with caplog.at_level(logging.DEBUG, "xops"):
        xops.gcd(np.array([4]), np.array([6]))
        with disabled("kernels"):
            xops.gcd(np.array([4]), np.array([6]))
    assert (
        caplog.messages[0] == "gcd on numpy: answered by a kernel in xops._backends.numpy.kernels"
    )
    assert "gcd on numpy: answered by its portable form" in caplog.messages
