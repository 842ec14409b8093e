"""Faults that were found in the source of a GPU's library."""

import numpy as np
import pytest

import xops

from .checking import assert_same, case


@case(op="floor_divide")
@pytest.mark.parametrize(("dtype", "size"), [("float32", 1e30), ("float64", 1e200)])
def test_a_negative_quotient_that_underflows_is_floored(xp, array, dtype, size):
    x1 = array([-1 / size, 1 / size, 1 / size, -1 / size], dtype)
    x2 = array([size, -size, size, -size], dtype)
    assert_same(xp.floor_divide(x1, x2), array([-1, -1, 0, 0], dtype))
    assert_same(xp.remainder(x1, x2), array([size, -size, 1 / size, -1 / size], dtype))


@pytest.fixture
def as_on_metal(monkeypatch):
    """MLX goes on computing on the CPU, but names the GPU, and refuses to scatter as that does."""
    import mlx.core as mx

    at = mx.array.at

    def narrow_at(x):
        if x.itemsize == 8:
            raise ValueError(f"[scatter] GPU scatter does not yet support {x.dtype}")
        return at.__get__(x)

    monkeypatch.setattr(mx, "default_device", lambda: mx.Device(mx.gpu))
    monkeypatch.setattr(mx.array, "at", property(narrow_at))


@pytest.mark.xops_only("mlx")
@case(op="(64-bit scatter)")
def test_counts_and_updates_on_metal(xp, array, as_on_metal):
    ids, big = array([2, 0, 2], "int64"), 2**62
    x, edges = array([0.5, 2.5, 2.5], "float32"), array([0, 1, 2, 3], "float32")
    values, zeros = array([big, -5, 1], "int64"), array([0, 0, 0], "int64")
    for result, expected in [
        (xp.bincount(ids), [1, 0, 2]),
        (xp.histogram(x, edges)[0], [1, 0, 2]),
        (xp.histogram(x, 3, range=(0, 3))[0], [1, 0, 2]),
        (xp.histogram2d(x, x, [edges, edges])[0], np.diag([1, 0, 2]).tolist()),
        (xp.unique_counts(ids).counts, [1, 2]),
        (xp.at(zeros, ids).add(values), [-5, 0, big + 1]),
        (xp.at(zeros, ids).max(values), [0, 0, big]),
        (xp.at(xp.astype(zeros, "uint64"), ids).add(1), [1, 0, 2]),
        (xp.at(xp.astype(zeros, "int32"), ids).add(1), [1, 0, 2]),
    ]:
        assert xops.to_numpy(result).tolist() == expected
