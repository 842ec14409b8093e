"""The window kernels give views, with the values of the portable form."""

import numpy as np
import pytest

import xops
from xops import _primitives as prims
from xops._backends import backend_of
from xops._primitives.tuning import disabled


@pytest.mark.parametrize("library", ["numpy", "torch"])
@pytest.mark.parametrize(("length", "axis"), [(1, 0), (3, 0), (2, 1)])
def test_windows_follow_their_source(library, length, axis):
    x = pytest.importorskip(library).arange(24).reshape(3, 8)[:, 1::2]
    backend = backend_of(x)
    windows = prims.window_view(backend, x, length, axis)
    x += 100
    with disabled("kernels"):
        expected = prims.window_view(backend, x, length, axis)
    np.testing.assert_array_equal(xops.to_numpy(windows), xops.to_numpy(expected), strict=True)


def test_numpy_windows_are_read_only():
    assert not xops.sliding_window_view(np.arange(3), 2).flags.writeable
