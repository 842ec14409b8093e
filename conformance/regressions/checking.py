from functools import partial

import numpy as np
import pytest

import xops

case = partial(pytest.mark.xops_case.with_args, check="edge cases")


def computed(result):
    """Results as NumPy arrays. A lazy backend raises only now."""
    return [xops.to_numpy(part) for part in (result if isinstance(result, tuple) else [result])]


def assert_same(result, expected, rtol=0):
    assert xops.backend_name(result) == xops.backend_name(expected)
    assert xops.device(result) in (xops.device(expected), None)  # JAX commits no empty array
    for got, wanted in zip(computed(result), computed(expected), strict=True):
        if rtol:
            np.testing.assert_allclose(got, wanted, rtol, strict=True)
        else:
            np.testing.assert_array_equal(got, wanted, strict=True)
