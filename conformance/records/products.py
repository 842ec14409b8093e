"""Products, against NumPy."""

from functools import partial

import numpy as np
from numpy.exceptions import AxisError

from ..suite import NUMERIC, Bad, Record, Sample, like_numpy, promoted_dtype
from ._ufuncs import PAIR, TRIPLE

MATRIX = np.arange(6).reshape(2, 3)
MISALIGNED = [
    Bad(ValueError, "same length", Sample(MATRIX, PAIR)),
    Bad(TypeError, "None", Sample(PAIR, None)),
]


def of_shapes(*pairs):
    """Samples of two operands with these shapes, and the first pair again in other dtypes."""

    def samples(data):
        for first, second in pairs:
            yield Sample(data.plain(*first), data.plain(*second))
        first, second = pairs[0]
        yield Sample(data.plain(*first), data.indices(5, *second).astype("int8"))
        if data.kind in "iu":
            yield Sample(data.extreme(*first), data.extreme(*second))

    return samples


def _matvec(matrices, vectors):
    return (matrices @ vectors[..., None])[..., 0]


def _vecmat(vectors, matrices):
    return _matvec(matrices.mT, vectors.conj())


def cross_samples(data):
    yield from of_shapes(((3,), (3,)), ((2, 1, 3), (4, 3)), ((0, 3), (3,)))(data)
    yield Sample(data.plain(3, 2), data.plain(2, 3), 0, 1, 0)
    yield Sample(data.plain(2, 3, 4), data.plain(1, 3, 1), axis=-2)


def trace_samples(data):
    yield Sample(data.plain(4, 4))
    yield Sample(data.plain(3, 4, 2), 1)
    yield Sample(data.plain(2, 3, 4), -1, axis1=-1, axis2=1)
    yield Sample(data.plain(2, 3), offset=9)
    yield Sample(data.plain(0, 3, 2))
    yield Sample(data.plain(3, 3), dtype="complex128")
    if data.kind in "biu":
        yield Sample(data.extreme(5, 5), dtype="int8")
        yield Sample(data.extreme(5, 5), dtype=bool)


EQUATIONS = [
    ("ij,jk->ik", (2, 3), (3, 4)),
    ("ba", (2, 3)),
    ("Ba, aA", (2, 3), (3, 4)),
    ("ii", (3, 3)),
    ("ijii->ji", (2, 3, 2, 2)),
    ("i...i->...i", (2, 3, 2)),
    ("...ij,...jk", (2, 1, 2, 3), (3, 3, 2)),
    ("ij,ij->i", (3, 1), (1, 4)),
    ("i,j", (2,), (3,)),
    (",i->", (), (3,)),
    ("", ()),
    ("ij,jk", (2, 0), (0, 3)),
    ("ij,ij->ji", (0, 1), (1, 2)),
    ("ab,bc,cd,a->d", (2, 3), (3, 2), (2, 3), (2,)),
]


def einsum_samples(data):
    def small(*shape):
        return data.plain(*shape, low=-2, high=2)

    for equation, *shapes in EQUATIONS:
        yield Sample(equation, *[small(*shape) for shape in shapes])
    yield Sample(small(2, 3), [0, 30], small(4, 3), [..., 30], [..., 0])
    yield Sample(small(2, 3), (27, 1))
    yield Sample("i,i", small(3), small(3), dtype="complex128")
    for optimize in (True, "optimal", ("greedy", 100), ["einsum_path", (1, 2), (0, 1)]):
        yield Sample("ij,jk,kl", small(2, 3), small(3, 2), small(2, 2), optimize=optimize)


def einsum_reference(*operands, optimize=False, **options):
    return like_numpy(np.einsum)(*operands, **options)


def dot_samples(data):
    shapes = [((2, 3), (3, 4)), ((3,), (3,)), ((2, 2, 3), (3,)), ((3,), (2, 3, 2)), ((), (2,))]
    yield from of_shapes(*shapes, ((2, 1, 3), (2, 3, 2)), ((2, 0), (0, 3)))(data)
    yield Sample(data.plain(3), 2)


def dot_reference(a, b):
    return like_numpy(np.dot)(a, np.asarray(b, promoted_dtype(a, b)))


record = partial(Record, ulps=16, cancels=True)

RECORDS = [
    record("dot", dot_samples, dot_reference, MISALIGNED),
    record(
        "vdot",
        of_shapes(((5,), (5,)), ((2, 3), (3, 2)), ((), (1,)), ((0,), (2, 0))),
        like_numpy(np.vdot),
        MISALIGNED,
    ),
    record(
        "inner",
        of_shapes(((2, 3), (4, 3)), ((3,), (3,)), ((2, 1, 3), (2, 3)), ((2,), ()), ((2, 0), (0,))),
        like_numpy(np.inner),
        MISALIGNED,
    ),
    record(
        "outer",
        of_shapes(((3,), (4,)), ((2, 2), (1, 3)), ((), ()), ((0,), (2,))),
        like_numpy(np.outer),
        MISALIGNED[1:],
    ),
    record(
        "kron",
        of_shapes(((2, 3), (3, 2)), ((2,), (2, 1, 3)), ((1, 2), ()), ((), ()), ((0, 2), (2,))),
        like_numpy(np.kron),
        MISALIGNED[1:],
    ),
    record(
        "matvec",
        of_shapes(((2, 3), (3,)), ((2, 3), (4, 3)), ((2, 1, 2, 3), (4, 3)), ((2, 0), (0,))),
        like_numpy(_matvec),
        [
            *MISALIGNED,
            Bad(ValueError, "x1", Sample(PAIR, PAIR)),
            Bad(ValueError, "broadcast", Sample(np.ones((4, 2, 3)), MATRIX)),
        ],
    ),
    record(
        "vecmat",
        of_shapes(((3,), (3, 2)), ((4, 3), (3, 2)), ((4, 3), (2, 1, 3, 2)), ((0,), (0, 2))),
        like_numpy(_vecmat),
        [Bad(ValueError, "same length", Sample(TRIPLE, MATRIX))],
    ),
    record(
        "cross",
        cross_samples,
        like_numpy(np.cross),
        [
            Bad(ValueError, "length 3", Sample(PAIR, PAIR)),
            Bad(ValueError, "broadcast", Sample(MATRIX, np.ones((4, 3)))),
            Bad(AxisError, "axisb", Sample(TRIPLE, TRIPLE, axisb=1)),
            Bad(TypeError, "bool", Sample(TRIPLE > 1, TRIPLE > 2)),
        ],
        NUMERIC,
    ),
    record(
        "trace",
        trace_samples,
        like_numpy(np.trace),
        [
            Bad(ValueError, "dimensions", Sample(PAIR)),
            Bad(ValueError, "different", Sample(MATRIX, 0, 1, -1)),
            Bad(AxisError, "axis2", Sample(MATRIX, axis2=2)),
        ],
    ),
    record(
        "einsum",
        einsum_samples,
        einsum_reference,
        [
            Bad(ValueError, "operand", Sample("i")),
            Bad(ValueError, "2 operands", Sample("i,j", PAIR)),
            Bad(ValueError, "do not fit", Sample("i", MATRIX)),
            Bad(ValueError, "letters", Sample("i..", PAIR)),
            Bad(ValueError, "letters", Sample("i->i->i", PAIR)),
            Bad(ValueError, "unequal", Sample("i,i", PAIR, TRIPLE)),
            Bad(ValueError, "unequal", Sample("ii", MATRIX[:1])),
            Bad(ValueError, "'j'", Sample("i->j", PAIR)),
            Bad(ValueError, "once", Sample("i->ii", PAIR)),
            Bad(ValueError, "...", Sample("...i->i", MATRIX)),
            Bad(ValueError, "52", Sample(PAIR, [52])),
            Bad(TypeError, "subscripts", Sample(PAIR, 0)),
            Bad(ValueError, "optimize", Sample("i", PAIR, optimize="best")),
            Bad(ValueError, "optimize", Sample("i", PAIR, optimize=["einsum_path", (0, 1)])),
        ],
    ),
]
