"""Random numbers from a key, which gives the same ones on every backend and device."""

from ._ops.random.choices import choice, permutation
from ._ops.random.generator import default_rng
from ._ops.random.keys import key, split
from ._ops.random.reals import exponential, gamma, normal, uniform
from ._ops.random.wholes import integers

__all__ = [
    "choice",
    "default_rng",
    "exponential",
    "gamma",
    "integers",
    "key",
    "normal",
    "permutation",
    "split",
    "uniform",
]
