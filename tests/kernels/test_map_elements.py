"""Formulas give the same answer block by block as on whole arrays."""

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled

LONG = np.random.default_rng(0).standard_normal((3, 50_001))

OPERANDS = {
    "one shape": (LONG, LONG[::-1].copy()),
    "0-d": (np.array(0.5), LONG),
    "broadcast": (LONG, LONG[0]),
    "transposed": (LONG.T, LONG.T),
    "half": (LONG.astype("float16"), np.array(1, "float16")),
}


@pytest.mark.parametrize("name", OPERANDS)
@pytest.mark.parametrize("op", [xops.isclose, xops.heaviside, xops.fmod])
@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_blocks_agree_with_whole_arrays(library, op, name):
    operands = [xops.move(x, xp=pytest.importorskip(library)) for x in OPERANDS[name]]
    with disabled("kernels"):
        in_blocks = op(*operands)
        with disabled("kernels"):
            whole = op(*operands)
    np.testing.assert_array_equal(xops.to_numpy(in_blocks), xops.to_numpy(whole), strict=True)
