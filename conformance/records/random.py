"""Draws, against their definitions in Python's own numbers."""

import math

import numpy as np

from ..suite import FLOATS, INTEGERS, Bad, Record, Sample, typed
from . import _philox

KEY = np.array([1, 2], "uint32")
BAD_KEY = "key must come from"
_DIGITS = {"float16": 11, "float32": 24, "float64": 53}
_NAMED_FLOATS = FLOATS[1:]  # the stand-in for bfloat16 would be taken at its word


def _key(data):
    return data.rng.integers(0, 2**32, 2, "uint32")


def _shape(shape, *parameters):
    own = np.broadcast_shapes(*map(np.shape, parameters))
    return own if shape is None else np.broadcast_shapes(shape)


def _drawn(function, key, shape, *args, **options):
    return np.reshape(function(key, math.prod(shape), *args, **options), shape)


def key_samples(data):
    yield Sample(data.plain(low=0, high=99))
    yield Sample(2**63 + 5)


def key_reference(seed):
    return np.array(divmod(int(seed), 2**32)[::-1], "uint32")


def split_samples(data):
    yield Sample(_key(data))
    yield Sample(_key(data), 5)
    yield Sample(_key(data), 0)


def split_reference(key, n=2):
    return np.array(_philox.words(key, 2 * n, 2**32 - 1), "uint32").reshape(n, 2)


def uniform_samples(data):
    yield Sample(_key(data), shape=(3, 5), dtype=data.name)
    yield Sample(_key(data), dtype=data.name)
    yield Sample(_key(data), data.plain(3, high=0), 2, shape=(2, 3), dtype=data.name)
    yield Sample(_key(data), data.plain(2, high=-1), data.positive(3, 1), dtype=data.name)
    yield Sample(_key(data), shape=(0, 2), dtype=data.name)


def uniform_reference(key, low=0, high=1, shape=None, dtype=None):
    digits = 53 if np.ndim(low) else _DIGITS[dtype]
    units = _drawn(_philox.uniforms, key, _shape(shape, low, high), digits=digits)
    return typed(np.asarray(low + (high - np.float64(1) * low) * units), dtype)


def normal_samples(data):
    yield Sample(_key(data), (3, 7), dtype=data.name)
    yield Sample(_key(data), 4)
    yield Sample(_key(data), dtype=data.name)


def normal_reference(key, shape=(), dtype="float64"):
    return typed(_drawn(_philox.normals, key, _shape(shape)), dtype)


def exponential_samples(data):
    yield Sample(_key(data), shape=(3, 3), dtype=data.name)
    yield Sample(_key(data), data.positive(2, 2))


def exponential_reference(key, scale=1, shape=None, dtype="float64"):
    return typed(scale * _drawn(_philox.exponentials, key, _shape(shape, scale)), dtype)


def gamma_samples(data):
    yield Sample(_key(data), 3, shape=(2, 5), dtype=data.name)
    yield Sample(_key(data), [0, 0.5, 1, 40], data.positive(2, 1))


def gamma_reference(key, a, scale=1, shape=None, dtype="float64"):
    """The last of eight candidates that passes Marsaglia and Tsang's test."""
    shape, a = _shape(shape, a, scale), np.asarray(a)
    d, out = a + (a < 1) - 1 / 3, np.nan
    for n in range(8):
        z = _drawn(_philox.normals, key, shape, 2 * n + 1)
        u = _drawn(_philox.uniforms, key, shape, 2 * n + 2)
        v = (1 + z / np.sqrt(9 * d)) ** 3
        out = np.where(np.log(u) < z * z / 2 + d - d * v + d * np.log(v), d * v, out)
    boost = np.where(a < 1, _drawn(_philox.uniforms, key, shape) ** (1 / a), 1)
    return typed(scale * (out * boost), dtype)


def integer_samples(data):
    limits = np.iinfo(data.dtype)
    yield Sample(_key(data), 7, shape=(3, 4))
    yield Sample(_key(data), int(limits.min), int(limits.max) + 1, 9, dtype=data.name)
    yield Sample(_key(data), int(limits.min) + 1, int(limits.max), 9, dtype=data.name)
    yield Sample(_key(data), data.plain(3, high=4), data.plain(2, 1, low=4), endpoint=True)


def integer_reference(key, low, high=None, shape=None, dtype="int64", endpoint=False):
    low, high = [np.asarray(x).astype(object) for x in ((0, low) if high is None else (low, high))]
    shape = _shape(shape, low, high)
    fractions = np.array(_philox.wholes(key, math.prod(shape), 4), object).reshape(shape)
    return typed(low + (fractions * (high - low + endpoint) >> 128), dtype)


def _order(key, count):
    """The top word is signed."""
    ranks = [whole ^ 2**63 for whole in _philox.wholes(key, count, 2)]
    return np.array(sorted(range(count), key=ranks.__getitem__), np.int64)


def permutation_samples(data):
    yield Sample(_key(data), 9)
    yield Sample(_key(data), data.plain(5, 2))
    yield Sample(_key(data), data.plain(2, 6), axis=-1)
    yield Sample(_key(data), 0)


def permutation_reference(key, x, axis=0):
    x = np.arange(x) if isinstance(x, int) else x
    return x.take(_order(key, x.shape[axis]), axis)


def choice_samples(data):
    p = [0.5, 0, 0.125, 0.375]
    yield Sample(_key(data), 6, (2, 3))
    yield Sample(_key(data), data.plain(4))
    yield Sample(_key(data), data.plain(2, 5), 3, False, axis=1)
    yield Sample(_key(data), data.plain(4), 9, p=p)
    yield Sample(_key(data), 4, 3, replace=False, p=np.array(p)).kinked()


def choice_reference(key, a, shape=(), replace=True, p=None, axis=0):
    a, shape = np.arange(a) if isinstance(a, int) else a, _shape(shape)
    count, size = a.shape[axis], math.prod(shape)
    if p is None:
        picks = [f * count >> 128 for f in _philox.wholes(key, size, 4)]
        picks = picks if replace else _order(key, count)[:size]
    elif replace:
        picks = np.searchsorted(np.cumsum(p), _philox.uniforms(key, size), "right")
    else:
        picks = np.argsort(np.divide(_philox.exponentials(key, count), p))[:size]
    return np.asarray(a.take(np.reshape(picks, shape), axis))


def _two_draws(default_rng, key):
    rng = default_rng(key)
    return rng.normal(1, 2, size=3), rng.integers(5, size=(2, 2))


def generator_samples(data):
    yield Sample(_key(data))


def generator_reference(key):
    first, second = split_reference(key)
    return 1 + 2 * np.array(_philox.normals(first, 3)), integer_reference(second, 5, shape=(2, 2))


def _record(name, samples, reference, bad, dtypes=("uint32",), **options):
    options = {"checks_values": True, "slow": True} | options
    return Record(f"random.{name}", samples, reference, bad, dtypes, **options)


def _of_floats(name, samples, reference, *bad, ulps=16, **options):
    return _record(
        name,
        samples,
        reference,
        bad,
        _NAMED_FLOATS,
        ulps=ulps,
        cancels=True,
        relative_to_inputs=False,
        **options,
    )


RECORDS = [
    _record(
        "key",
        key_samples,
        key_reference,
        [Bad(ValueError, "negative", Sample(-1)), Bad(TypeError, "seed", Sample(0.5))],
        INTEGERS,
        creates=True,
        differentiable=False,
    ),
    _record(
        "split",
        split_samples,
        split_reference,
        [Bad(TypeError, BAD_KEY, Sample(7))],
        differentiable=False,
    ),
    _of_floats(
        "uniform",
        uniform_samples,
        uniform_reference,
        Bad(ValueError, "below low", Sample(KEY, 2, 1)),
        Bad(TypeError, "a tuple", Sample(KEY, (0, 1), (2, 3))),
        Bad(ValueError, "broadcast to shape", Sample(KEY, [0, 0], 1, (3,))),
        ulps=1,
    ),
    _of_floats(
        "normal",
        normal_samples,
        normal_reference,
        Bad(TypeError, "real floating", Sample(KEY, 3, dtype=int)),
        Bad(MemoryError, "shape", Sample(KEY, 10**15)),
        differentiable=False,
    ),
    _of_floats(
        "exponential",
        exponential_samples,
        exponential_reference,
        Bad(ValueError, "scale must not be negative", Sample(KEY, -1)),
    ),
    _of_floats(
        "gamma",
        gamma_samples,
        gamma_reference,
        Bad(ValueError, "a must not be negative", Sample(KEY, np.array([-1.0]))),
    ),
    _record(
        "integers",
        integer_samples,
        integer_reference,
        [
            Bad(ValueError, "low must be below high", Sample(KEY, 3, 3)),
            Bad(ValueError, "out of bounds for int8", Sample(KEY, 200, dtype="int8")),
            Bad(TypeError, "integer", Sample(KEY, 2.5)),
        ],
        INTEGERS,
        differentiable=False,
    ),
    _record(
        "permutation",
        permutation_samples,
        permutation_reference,
        [Bad(ValueError, "negative", Sample(KEY, -1)), Bad(MemoryError, "x", Sample(KEY, 10**12))],
        Record.dtypes,
    ),
    _record(
        "choice",
        choice_samples,
        choice_reference,
        [
            Bad(ValueError, "cannot draw 4 from 3", Sample(KEY, 3, 4, False)),
            Bad(ValueError, "out of bounds", Sample(KEY, 2**70, 4, False)),
            Bad(MemoryError, "shape", Sample(KEY, 10**13, 10**12, False)),
            Bad(ValueError, "sum to 1", Sample(KEY, 2, p=[1.0, 1.0])),
            Bad(ValueError, "above 0 in 2", Sample(KEY, 2, 2, False, p=[1.0, 0.0])),
        ],
        Record.dtypes,
    ),
    _record(
        "default_rng",
        generator_samples,
        generator_reference,
        [Bad(TypeError, BAD_KEY, Sample(np.arange(3)))],
        invoke=_two_draws,
        static=False,
        differentiable=False,
        ulps=16,
        cancels=True,
        relative_to_inputs=False,
    ),
]
