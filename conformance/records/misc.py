"""Ops from PyTorch, SciPy and array-api-extra that belong to no larger family."""

import itertools
import math

import mpmath
import numpy as np
from numpy.exceptions import AxisError

from ..suite import (
    DEFAULT_FLOAT,
    INTEGERS,
    ORDERED,
    Bad,
    Record,
    Sample,
    floating_dtype,
    promoted_dtype,
    typed,
)
from ._calls import MATRIX, SCALAR, VECTOR, calls


def unflatten_reference(x, axis, shape):
    axis %= x.ndim
    lengths = np.empty(x.shape[axis]).reshape(shape).shape
    return x.reshape(*x.shape[:axis], *lengths, *x.shape[axis + 1 :])


def one_hot_samples(data):
    yield Sample(data.plain(5, low=0, high=3), 4)
    yield Sample(data.plain(2, 3, low=0, high=2), 3, axis=1, dtype="bool")
    yield Sample(data.plain(2, low=120, high=127), 300, axis=0, dtype=data.name)
    yield Sample(data.plain(low=0, high=1), 2, dtype="complex64")
    yield Sample(data.plain(0, 2), 0)


def one_hot_reference(x, num_classes, dtype=DEFAULT_FLOAT, axis=-1):
    return typed(np.moveaxis(np.eye(num_classes)[x.astype(int)], -1, axis), dtype)


def of_shapes(*groups):
    def samples(data):
        yield from (Sample(*[data.extreme(*shape) for shape in shapes]) for shapes in groups)
        yield Sample(data.plain(2), np.array([3, -4], "int8"), [0.5])

    return samples


def block_diag_reference(*xs):
    blocks = [np.atleast_2d(x) for x in xs]
    stack = np.broadcast_shapes(*(x.shape[:-2] for x in blocks))
    out = np.zeros((*stack, *np.sum([x.shape[-2:] for x in blocks], axis=0)), promoted_dtype(*xs))
    top = left = 0
    for x in blocks:
        out[..., top : (top := top + x.shape[-2]), left : (left := left + x.shape[-1])] = x
    return out


def cartesian_prod_reference(*xs):
    dtype = promoted_dtype(*xs)
    rows = np.array(list(itertools.product(*(np.asarray(x, dtype) for x in xs))), dtype)
    return rows.reshape(-1, len(xs)) if len(xs) > 1 else xs[0]


def cdist_samples(data):
    for p in (2, 1, 0.5, 1.5, 3, math.inf):
        yield Sample(data.plain(3, 4), data.plain(2, 4), p)
    yield Sample(data.ties(3, 4), data.ties(2, 4), p=0).kinked()
    yield Sample(data.plain(2, 1, 2, 3), data.plain(3, 1, 3))
    yield Sample(data.plain(0, 3), data.plain(2, 3))
    yield Sample(data.plain(2, 0), data.plain(3, 0), math.inf)
    yield Sample(data.plain(2, 2), [[0.5, 1]])
    yield Sample(data.wide(3, 2), data.wide(3, 2))
    yield from (Sample(data.extreme(4, 2), data.extreme(4, 2), p) for p in (1, 2, math.inf))
    # Enough pairs for the kernels, some of them equal.
    points = data.plain(70, 3)
    yield from (Sample(points, points[:30], p) for p in (1, 2, math.inf))


def cdist_reference(x1, x2, p=2.0):
    dtype = floating_dtype(x1, x2)
    x1, x2 = (np.asarray(x, np.float64) for x in (x1, x2))
    gaps = np.abs(x1[..., :, None, :] - x2[..., None, :, :])

    def norm(row):
        if any(map(math.isnan, row)):
            return math.nan
        if p in (0, math.inf):
            return sum(map(bool, row)) if p == 0 else max(row, default=0)
        if p in (1, 2):
            return sum(row) if p == 1 else math.hypot(*row)
        with mpmath.workdps(30):
            return sum(mpmath.mpf(gap) ** p for gap in row) ** (1 / mpmath.mpf(p))

    shape = gaps.shape[:-1]
    return typed([norm(gaps[index].tolist()) for index in np.ndindex(shape)], dtype, shape)


def first(x, *others, **named):
    return x


def apply_where_samples(data):
    yield Sample(data.mask(2, 3), (data.extreme(2, 3), data.extreme(3)), first, lambda x, y: y)
    yield Sample(data.mask(3), data.extreme(2, 1), first, fill_value=data.extreme(3))
    yield Sample(data.mask(4), data.plain(4), first, fill_value=0.5)
    yield Sample(data.mask(4), (), lambda y: y, lambda y: y != y, kwargs={"y": data.plain(4)})
    yield from (
        Sample(np.full(2, flag), data.plain(2), first, fill_value=1) for flag in (False, True)
    )
    yield from (Sample(data.mask(*s), data.plain(*s), first, first) for s in [(), (0, 2)])


def apply_where_reference(cond, args, f1, f2=None, fill_value=None, kwargs=None):
    args, kwargs = args if isinstance(args, tuple) else (args,), kwargs or {}
    return np.where(cond, f1(*args, **kwargs), f2(*args, **kwargs) if f2 else fill_value)


RECORDS = [
    Record(
        "atleast_nd",
        calls([(), 0], [(), 2], [(2, 0), 4], [(2, 3), 1]),
        lambda x, ndim: np.array(x, ndmin=ndim),
        bad=[
            Bad(ValueError, "ndim must not be negative", Sample(VECTOR, -1)),
            Bad(ValueError, "at most 64", Sample(VECTOR, 10**9)),
        ],
    ),
    Record(
        "unflatten",
        calls([(2, 6), -1, (3, 2)], [(6, 0), 0, [2, -1, 1]], [(0,), 0, (-1, 3)], [(4,), 0, 4]),
        unflatten_reference,
        bad=[
            *(
                Bad(ValueError, "cannot be split", Sample(VECTOR, 0, s))
                for s in [(3, -1), (-1, -1), (-2, -2), (0, -1)]
            ),
            Bad(AxisError, "axis 0", Sample(SCALAR, 0, (1,))),
        ],
    ),
    Record(
        "one_hot",
        one_hot_samples,
        one_hot_reference,
        dtypes=INTEGERS,
        differentiable=False,
        checks_values=True,
        bad=[
            Bad(IndexError, "x holds 3", Sample(VECTOR, 3)),
            Bad(IndexError, "x holds -1", Sample(VECTOR - 1, 3)),
            Bad(TypeError, "integer", Sample(np.ones(2), 3)),
            Bad(AxisError, "axis 2", Sample(VECTOR, 4, axis=2)),
            Bad(MemoryError, "num_classes", Sample(VECTOR, 10**14)),
        ],
    ),
    Record(
        "block_diag",
        of_shapes(
            [(2, 3), (), (2,)],
            [(2, 0), (0, 1), (0,), (1, 1)],
            [(2, 2)],
            [(2, 1, 2, 1), (3, 1, 2), (2,)],
        ),
        block_diag_reference,
        bad=[Bad(ValueError, "broadcast", Sample(np.ones((2, 1, 1)), np.ones((3, 1, 1))))],
    ),
    Record(
        "cartesian_prod",
        of_shapes([(2,), (3,)], [(2,), (1,), (3,)], [(3,)], [(2,), (0,)]),
        cartesian_prod_reference,
        bad=[
            Bad(ValueError, "xs[1] must have 1 dimension", Sample(VECTOR, MATRIX)),
            Bad(ValueError, "at least one", Sample()),
            Bad(MemoryError, "xs", Sample(*[VECTOR] * 30)),
        ],
    ),
    Record(
        "cdist",
        cdist_samples,
        cdist_reference,
        dtypes=ORDERED,
        ulps=24,  # the matrix product may cancel up to five bits
        bad=[
            Bad(ValueError, "x2 must have 2 or more", Sample(MATRIX, VECTOR)),
            Bad(ValueError, "(2, 3) and (3, 2)", Sample(MATRIX, MATRIX.T)),
            Bad(ValueError, "broadcast", Sample(np.ones((2, 1, 1)), np.ones((3, 1, 1)))),
            Bad(ValueError, "p must be from 0", Sample(MATRIX, MATRIX, math.nan)),
            Bad(TypeError, "p must be a real number", Sample(MATRIX, MATRIX, "cosine")),
            Bad(TypeError, "real floating", Sample(MATRIX * 1j, MATRIX)),
        ],
    ),
    Record(
        "apply_where",
        apply_where_samples,
        apply_where_reference,
        bad=[
            Bad(TypeError, "exactly one", Sample(VECTOR > 0, VECTOR, first)),
            Bad(TypeError, "exactly one", Sample(VECTOR > 0, VECTOR, first, first, fill_value=0)),
            Bad(TypeError, "cond must be bool", Sample(VECTOR, VECTOR, first, first)),
            Bad(TypeError, "f2 must be callable", Sample(VECTOR > 0, VECTOR, first, 0)),
            Bad(ValueError, "broadcast", Sample(VECTOR > 0, MATRIX, first, first)),
            Bad(ValueError, "elementwise", Sample(VECTOR > 0, VECTOR, lambda x: x[1:], first)),
        ],
    ),
]
