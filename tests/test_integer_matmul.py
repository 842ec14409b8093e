"""The integer matrix product that a GPU runs, checked on the CPU."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from xops._backends.torch.standard._integers import matmul_by_limbs  # noqa: E402

SHAPES = [
    ((3, 5), (5, 2)),
    ((5,), (5,)),
    ((2, 1, 3, 5), (4, 5, 1)),
    ((3, 0), (0, 2)),
    ((3, 5), (5,)),
]


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "int32", "int64"])
@pytest.mark.parametrize("shapes", SHAPES)
def test_wraps_as_numpy_does(dtype, shapes):
    info, rng = np.iinfo(dtype), np.random.default_rng(0)
    x1, x2 = (rng.integers(info.min, info.max, shape, dtype, endpoint=True) for shape in shapes)
    got = matmul_by_limbs(torch.asarray(x1), torch.asarray(x2))
    np.testing.assert_array_equal(got.numpy(), x1 @ x2, strict=True)


def test_more_terms_than_float64_adds_exactly():
    count = 2**22 + 1
    x = torch.full((count,), -1, dtype=torch.int32)
    assert matmul_by_limbs(x, x) == count
