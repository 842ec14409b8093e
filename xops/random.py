"""Random numbers from a key, which gives the same ones on every backend and device."""

from ._call import pickle_under as _pickle_under
from ._ops.random.choices import choice, permutation
from ._ops.random.generator import Generator as Generator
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

_pickle_under(__name__, Generator)
