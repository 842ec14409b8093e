"""Samples and references that the records of elementwise ops share."""

import mpmath
import numpy as np

from ..suite import Bad, Record, Sample, floating_dtype, like_numpy, typed

PAIR, TRIPLE = np.array([1, 2]), np.array([1, 2, 3])
COMPLEX_REFUSED = Bad(TypeError, "complex128", Sample(np.array([1j])))
PAIR_REFUSED = [
    Bad(ValueError, "broadcast", Sample(PAIR, TRIPLE)),
    Bad(TypeError, "None", Sample(PAIR, None)),
]
REAL_PAIR_REFUSED = [*PAIR_REFUSED, Bad(TypeError, "complex128", Sample(PAIR, 1j))]


def tiny(data, *shape):
    """Subnormal values, where the dtype has them and no derivative is wanted."""
    if data.kind != "f" or data.smooth or data.name == "bfloat16":
        return data.plain(*shape)
    return data.of(data.plain(*shape) * (40 * float(np.finfo(data.dtype).smallest_subnormal)))


def unary(data):
    yield Sample(data.plain(3, 7))
    yield Sample(data.plain())
    yield Sample(data.plain(0, 2))
    if data.kind != "c":
        yield Sample(np.concatenate([data.extreme(24), data.wide(16)]))
        yield Sample(tiny(data, 8))


def binary(data):
    yield Sample(data.plain(3, 1), data.positive(5))
    yield Sample(data.plain(), data.positive())
    yield Sample(data.plain(2, 0), data.plain(1))
    yield Sample(data.plain(6), 3)
    yield Sample(2, data.positive(4))
    yield Sample(data.plain(2), np.array([2, 7], "uint8"))
    if data.kind != "c":
        yield Sample(data.extreme(7, 1), data.extreme(9)).eager()
        yield Sample(data.wide(20), data.wide(20)).eager()


def floated(*operands):
    """Operands as arrays of the floating dtype that they promote to."""
    dtype = floating_dtype(*operands)
    return [np.asarray(x).astype(dtype) for x in operands]


def in_floats(function):
    """A reference from a ufunc, which is given floats as wide as xops gives integers."""
    return lambda *operands: like_numpy(function)(*floated(*operands))


def precisely(function, otherwise):
    """A reference that uses mpmath on finite values, and a ufunc where it has no finite answer."""

    def reference(*operands):
        operands = np.broadcast_arrays(*floated(*operands))
        values = np.array(like_numpy(otherwise)(*operands).values)
        with mpmath.workprec(150):
            for index in np.ndindex(values.shape):
                point = [x[index].item() for x in operands]
                if np.isfinite(point).all():
                    value = function(*map(mpmath.mpmathify, point))
                    if mpmath.isfinite(value) and (values.dtype.kind == "c" or value.imag == 0):
                        values[index] = complex(value) if values.dtype.kind == "c" else value.real
        return typed(values, operands[0].dtype)

    return reference


def ufunc(name, samples, reference=None, **options):
    """The record of an op that gives floats, by default against NumPy's of the same name."""
    return Record(name, samples, reference or in_floats(getattr(np, name)), **options)
