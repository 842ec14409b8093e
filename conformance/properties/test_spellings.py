"""NumPy's older spellings that are plain aliases mean what they mean in NumPy."""

import numpy as np
import pytest

import xops

SHARES, COUNTS = np.array([[0.25, -0.5], [0.75, 0.125]]), np.array([[1, 2], [7, 3]])
ALIASES = {
    "absolute amax amin arccos arcsin arcsinh arctan arctanh asanyarray degrees radians": [SHARES],
    "arccosh": [SHARES + 2],
    "conjugate": [SHARES * 1j],
    "arctan2 mod true_divide": [SHARES, SHARES.T],
    "invert": [COUNTS],
    "left_shift right_shift power": [COUNTS, COUNTS.T],
}


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        pytest.param(name, arguments, id=name, marks=pytest.mark.xops_case(op=name, check="alias"))
        for names, arguments in ALIASES.items()
        for name in names.split()
    ],
)
def test_alias(xp, device, name, arguments):
    result = getattr(xp, name)(*(xops.move(x, xp=xp, device=device) for x in arguments))
    expected = getattr(np, name)(*arguments)
    np.testing.assert_allclose(xops.to_numpy(result), expected, rtol=1e-14, strict=True)


@pytest.mark.xops_case(op="concatenate", check="alias")
def test_concatenate(xp, device):
    x = xops.move(COUNTS, xp=xp, device=device)
    assert xops.to_numpy(xp.concatenate((x, x), 1)).tolist() == [[1, 2, 1, 2], [7, 3, 7, 3]]


@pytest.mark.xops_case(op="array", check="copies")
@pytest.mark.xops_only("numpy", "torch", "strict")
def test_array_copies(xp, device):
    x = xp.zeros(2, device=device)
    xp.array(x)[0] = 1
    assert not xp.any(x)
