"""Every route through the sort and argsort kernels, against NumPy's plain stable sort."""

import numpy as np
import pytest

from xops._backends import numpy_backend
from xops._backends.numpy.kernels.argsort import by_packing

RNG = np.random.default_rng(0)
SPECIAL = [0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, 1.0, -1.0]
NORMAL = RNG.standard_normal(6000)

INPUTS = {
    "normal": NORMAL,
    "ascending": np.sort(NORMAL.round(1)),
    "descending": np.sort(NORMAL)[::-1],
    "two runs": np.sort(NORMAL.reshape(2, -1)).ravel(),
    "ascending at first": np.concatenate([np.arange(3000.0), NORMAL[:3000]]),
    "a last bit apart": RNG.choice([-1e300, 1, 3], 6000) * (1 + RNG.integers(0, 99, 6000) / 2**52),
    "bool": NORMAL > 0,
    **{f"special {name}": RNG.choice(SPECIAL, 6000).astype(name) for name in ("f2", "f4", "f8")},
    **{
        name: RNG.integers(np.iinfo(name).min, np.iinfo(name).max, 6000, name, endpoint=True)
        for name in ("int8", "uint16", "int32", "int64", "uint64")
    },
}


def stable_order(x, axis, descending):
    _, ranks = np.unique(x, return_inverse=True)
    return np.argsort(-ranks if descending else ranks, axis, stable=True)


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("name", INPUTS)
def test_stable_to_the_last_bit(name, descending):
    backend = numpy_backend()
    for shape, axis in [((6000,), 0), ((3, 2000), 1), ((2, 300, 10), 1), ((1200, 5), 1)]:
        x = INPUTS[name].reshape(shape)
        order = stable_order(x, axis, descending)
        assert np.array_equal(backend.argsort(x, axis, descending=descending), order)
        ordered = backend.sort(x, axis, descending=descending)
        assert ordered.tobytes() == np.take_along_axis(x, order, axis).tobytes()


@pytest.mark.parametrize("shape", [(5000,), (10, 500)])
@pytest.mark.parametrize("clusters", [2, 2000, 50_000])
def test_keys_that_tie_in_the_bits_that_fit(shape, clusters):
    rng = np.random.default_rng(clusters)
    centres = rng.integers(-(2**63), 2**63 - 64, clusters)
    keys = rng.choice(centres, shape) + rng.integers(0, 64, shape)
    assert np.array_equal(by_packing(keys), np.argsort(keys, stable=True))
