"""Arrays that are hard to sort, and their order found without a kernel."""

import numpy as np

RNG = np.random.default_rng(0)
SPECIAL = [0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, 1.0, -1.0]
NORMAL = RNG.standard_normal(6000)

INPUTS = {
    "normal": NORMAL,
    "ascending": np.sort(NORMAL.round(1)),
    "descending": np.sort(NORMAL)[::-1],
    "descending with ties": np.sort(NORMAL.round(3))[::-1],
    "descending but for a NaN": np.append(np.sort(NORMAL[1:])[::-1], np.nan),
    "two runs": np.sort(NORMAL.reshape(2, -1)).ravel(),
    "ascending at first": np.concatenate([np.arange(3000.0), NORMAL[:3000]]),
    "a last bit apart": RNG.choice([-1e300, 1, 3], 6000) * (1 + RNG.integers(0, 99, 6000) / 2**52),
    "beside zero": RNG.choice([-3, -1, -0.0, 0.0, 1, 1 + 2**-52, 2], 6000) * 2.0**-40,
    "subnormal": RNG.integers(-3, 4, 6000) * 5e-324,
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
