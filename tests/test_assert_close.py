"""What `assert_close` accepts, and what it says of the rest."""

import re

import numpy as np
import pytest

import xops
from xops.testing import assert_close

inf, nan = np.inf, np.nan
a = np.asarray


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (a([0.1 + 0.2, nan, inf, -0.0]), a([0.3, nan, inf, 0.0])),
        (a([1 + 1e-6], "float32"), a([1], "float32")),
        (a([1j + 1e-13]), a([1j])),
        (np.float64(2), a(2.0)),
        (a([1.0], ">f8"), a([1.0])),
        (np.empty((0, 3)), np.empty((0, 3))),
        ((a(1), {"p": 0.1 + 0.2, "q": None}), [a(1), {"q": None, "p": 0.3}]),
    ],
)
def test_agreement(actual, expected):
    assert_close(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected", "message"),
    [
        (a([[1.0, 2.5], [3, 5]]), a([[1.0, 2], [3, 4]]), "2 of 4 differ, most at [1, 1]: got 5.0"),
        (a([nan]), a([1.0]), "got nan, expected 1.0"),
        (a([1.0]), a([inf]), "got 1.0, expected inf"),
        (a([-inf]), a([inf]), "got -inf, expected inf"),
        (a([1 + 1e-8]), a([1.0]), "rtol=1e-09"),
        (a([2**62 + 1]), a([2**62]), f"got {2**62 + 1}"),
        (a([-128], "int8"), a([127], "int8"), "got -128, expected 127"),
        (a(True), a(False), "values: got True, expected False"),
        (a([1.0], "float32"), a([1.0]), "dtype: got float32, expected float64"),
        (a([1.0]), a(1.0), "shape: got (1,), expected ()"),
        ([1], a([1]), "type: got list, expected an array"),
        (a([1, 1]), 1, "shape: got (2,), expected ()"),
        (a([1]), [1.5], "got 1, expected 1.5"),
        ((a(1),), (a(1), a(2)), "length: got 1, expected 2"),
        ({"p": 1}, {"q": 1}, "keys: got ['p'], expected ['q']"),
        ((0, {"p": a(1)}), (0, {"p": a(2)}), "in item [1]['p'], got 1, expected 2"),
        (2**80, 2**80 + 1, "values"),
    ],
)
def test_difference(actual, expected, message):
    with pytest.raises(AssertionError, match=re.escape(message)):
        assert_close(actual, expected)


def test_tolerances():
    assert_close(a([101.0]), a([100.0]), rtol=0.02)
    assert_close(a([0], "uint8"), a([1], "uint8"), atol=1)
    with pytest.raises(AssertionError):
        assert_close(a([0.1 + 0.2]), a([0.3]), rtol=0, atol=0)
    with pytest.raises(ValueError, match="rtol"):
        assert_close(a(1), a(1), rtol=-1)


def test_on_each_backend(xp, device):
    x = xp.arange(3.0, device=device)
    assert_close(x, x + 0)
    with pytest.raises(AssertionError, match="3 of 3 differ"):
        assert_close(x, x + 1)
    assert_close(x, xops.to_numpy(x))
    assert_close((x, xp.sum(x) / 30), ([0, 1, 2], 0.1))
    if xops.backend_name(xp) != "numpy":
        with pytest.raises(AssertionError, match=r"backend: got numpy, expected \w+"):
            assert_close(xops.to_numpy(x), x)


def test_devices_and_bfloat16():
    torch = pytest.importorskip("torch")
    with pytest.raises(AssertionError, match="device: got meta, expected cpu"):
        assert_close(torch.ones(2, device="meta"), torch.ones(2))
    assert_close(torch.tensor([1.01]).bfloat16(), torch.ones(1, requires_grad=True).bfloat16())
    with pytest.raises(AssertionError, match="dtype: got bfloat16, expected float32"):
        assert_close(torch.ones(1).bfloat16(), torch.ones(1))
