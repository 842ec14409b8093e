"""The numbers that a key gave in the first release. Users have saved results that rest on them.

The file beside this one was written once, by that release. Never write it again from newer code.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import xops

pytestmark = pytest.mark.xops_case(op="(random)", check="released numbers")

RELEASED = json.loads(Path(__file__).with_name("released_draws.json").read_text())
SEED = 2**40 + 2026
CHANCES = [0.125, 0, 0.25, 0.0625, 0.5, 0.0625]
FLOATS = ("float16", "bfloat16", "float32", "float64")
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


def whole_range(random, key, dtype):
    limits = np.iinfo(dtype)
    return random.integers(key, int(limits.min), int(limits.max), (3,), dtype=dtype, endpoint=True)


def of_floats(dtype):
    return {
        "uniform": lambda random, key: random.uniform(key, (5,), dtype=dtype),
        "uniform between": lambda random, key: random.uniform(key, -3, 7.5, (5,), dtype=dtype),
        "normal": lambda random, key: random.normal(key, (5,), dtype=dtype),
        "exponential": lambda random, key: random.exponential(key, 2.5, (5,), dtype=dtype),
        "gamma": lambda random, key: random.gamma(key, [0.5, 1, 3, 40], 2, dtype=dtype),
    }


def generated(method, *args, **options):
    """From a generator's second call, so that its counting is pinned too."""

    def draw(random, key):
        generator = random.default_rng(key)
        generator.spawn(0)
        return getattr(generator, method)(*args, **options)

    return draw


DRAWS = {
    "key": lambda random, key: key,
    "key of a long seed": lambda random, key: random.key(2**200, like=key),
    "split": lambda random, key: random.split(key, 3),
    **{f"{name} {dtype}": draw for dtype in FLOATS for name, draw in of_floats(dtype).items()},
    **{f"integers {d}": lambda random, key, d=d: whole_range(random, key, d) for d in INTEGERS},
    "integers between": lambda random, key: random.integers(key, [-5, 0, 7], 1000, (2, 3)),
    "permutation": lambda random, key: random.permutation(key, 12),
    "choice": lambda random, key: random.choice(key, 10**9, 5),
    "choice of distinct": lambda random, key: random.choice(key, 12, 5, False),
    "choice of few distinct": lambda random, key: random.choice(key, 300_000, 4, False),
    "choice by chances": lambda random, key: random.choice(key, 6, 12, p=CHANCES),
    "choice of distinct by chances": lambda random, key: random.choice(key, 6, 4, False, CHANCES),
    "Generator.random": generated("random", 3),
    "Generator.uniform": generated("uniform", -1, 4, 3),
    "Generator.standard_normal": generated("standard_normal", 3),
    "Generator.normal": generated("normal", 5, 2, 3),
    "Generator.standard_exponential": generated("standard_exponential", 3),
    "Generator.exponential": generated("exponential", 4, 3),
    "Generator.standard_gamma": generated("standard_gamma", 2, 3),
    "Generator.gamma": generated("gamma", 2, 3, 3),
    "Generator.integers": generated("integers", 100, size=5),
    "Generator.permutation": generated("permutation", 7),
    "Generator.choice": generated("choice", 50, 4, False),
    "Generator.spawn": lambda random, key: random.default_rng(key).spawn(2)[1].random(3),
}


@pytest.mark.parametrize("name", DRAWS)
def test_a_key_gives_its_released_numbers(xp, device, name):
    dtype, numbers = RELEASED[name]
    if dtype not in xp.__array_namespace_info__().dtypes(device=device) and not (
        dtype in FLOATS[:2] and hasattr(xp, dtype)
    ):
        pytest.skip(f"{xops.backend_name(xp)} has no {dtype}")
    result = DRAWS[name](xp.random, xp.random.key(SEED, device=device))
    assert result.dtype == getattr(xp, dtype)
    if dtype not in FLOATS:
        assert xops.to_numpy(result).tolist() == numbers
        return
    # Only draws from 0 to 1 are promised to the bit. The others are promised to rounding.
    is_exact = name in (f"uniform {dtype}", "Generator.random", "Generator.spawn")
    rtol = 0 if is_exact else (16 if dtype == "float64" else 1) * float(xp.finfo(result.dtype).eps)
    wide = xp.astype(result, xp.float64 if dtype == "float64" else xp.float32)
    np.testing.assert_allclose(xops.to_numpy(wide), numbers, rtol)
