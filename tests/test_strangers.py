"""Arrays of libraries that are not backends, and memory that a backend cannot describe."""

import numpy as np
import pytest

import xops.numpy


class Stranger:
    """Like a Paddle tensor, it has a gradient and a device, and NumPy can read it."""

    stop_gradient = False
    place = "cpu"

    def __array__(self, dtype=None, copy=None):
        return np.array([1.0, 2.0], dtype)


@pytest.mark.parametrize(
    "call",
    [
        xops.nansum,
        xops.numpy.sin,
        lambda x: xops.isin(np.ones(2), x),
        lambda x: xops.vstack([x, x]),
    ],
)
def test_a_stranger_is_refused(call):
    with pytest.raises(TypeError, match=r"Stranger.*xops\.move"):
        call(Stranger())


def test_a_stranger_can_be_moved():
    assert xops.move(Stranger(), xp=np).tolist() == xops.to_numpy(Stranger()).tolist() == [1, 2]


def test_negative_strides_cross_to_torch():
    xp = pytest.importorskip("xops.torch")
    assert xp.from_dlpack(np.arange(3.0)[::-1]).tolist() == [2, 1, 0]
