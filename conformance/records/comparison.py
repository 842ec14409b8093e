"""Comparisons and predicates. The references of the comparisons use exact numbers."""

import cmath

import numpy as np

from ..suite import ORDERED, Bad, Record, Sample, exact, like_numpy, typed
from ._ufuncs import COMPLEX_REFUSED, PAIR, PAIR_REFUSED, TRIPLE, unary

BIG = np.array([2**53 + 1, 2**63 - 1, -(2**63), -1])


def closeness_samples(data):
    x = data.extreme(12)
    yield Sample(x, x.copy())
    yield Sample(x[:, None], x.copy(), equal_nan=True)
    yield Sample(data.plain(4, 1), data.plain(5), 0.2617, 1.013)
    yield Sample(data.plain(3), data.plain(3), rtol=np.array([[0.0], [0.51]]), atol=[0, 2.1, 20])
    yield Sample(data.plain(0, 2), data.plain())
    yield Sample(data.extreme(8, 1), BIG, rtol=0, atol=1.5)
    yield Sample(BIG, BIG.astype("float64"), rtol=0, atol=0)
    yield Sample(data.plain(3), 2**70, rtol=2)
    yield Sample(data.of([0, 1]), 1e-60, atol=0).eager()
    yield Sample(data.of([0, 1]), [1e-60, 1.0])
    if data.kind in "iu":
        edges = data.extreme(10)
        yield Sample(edges, edges ^ data.of(1), rtol=0, atol=0.5)


def numbers(*operands):
    """Operands broadcast together, as exact Python numbers."""
    return np.broadcast_arrays(*[exact(x) for x in operands])


def isclose_reference(a, b, rtol=1e-5, atol=1e-8, equal_nan=False):
    def is_close(a, b, rtol, atol):
        if not (cmath.isfinite(a) and cmath.isfinite(b)):
            return a == b or (equal_nan and a != a and b != b)
        return abs(a - b) <= atol + rtol * abs(b)

    operands = numbers(a, b, rtol, atol)
    return typed(list(map(is_close, *[x.flat for x in operands])), "bool", operands[0].shape)


def allclose_reference(*args, **kwargs):
    return np.bool(all(isclose_reference(*args, **kwargs).values.flat))


def array_equal_samples(data):
    x = data.extreme(3, 4)
    yield Sample(x, x.copy())
    yield Sample(x, x.copy(), equal_nan=True)
    yield Sample(data.plain(5), data.plain(5))
    yield Sample(data.of([1, 1]), data.of([1]))
    yield Sample(data.of([1, 1]), 1)
    yield Sample(data.plain(0, 2), np.zeros((0, 2)))
    yield Sample(data.of([0, 1]), np.array([-0.0, 1.0]), True)
    yield Sample(data.of([0, 1]), [0, 257])
    yield Sample(data.of(BIG), BIG)
    yield Sample(BIG, data.of(BIG))


def array_equal_reference(a1, a2, equal_nan=False):
    if np.shape(a1) != np.shape(a2):
        return np.False_
    pairs = zip(*[x.flat for x in numbers(a1, a2)], strict=True)
    return np.bool(all(a == b or (equal_nan and a != a and b != b) for a, b in pairs))


def predicate_samples(data):
    yield from unary(data)
    yield Sample(data.extreme(16))


def real_if_close_samples(data):
    yield Sample(data.plain(2, 3))
    yield Sample(data.plain(0))
    if data.kind == "c":
        nearly_real = data.of(data.plain(4).real + 50j * np.finfo(data.dtype).eps)
        yield Sample(nearly_real).kinked()
        yield Sample(nearly_real, tol=10).kinked()
        yield Sample(data.plain(3) / 100, 0.5)


def chkfinite_samples(data):
    yield Sample(data.wide(2, 3))
    yield Sample(data.plain(0))
    yield Sample(data.plain(), dtype="complex128")
    if data.kind != "c":
        yield Sample(data.positive(3), "int16")


def predicate(name, **options):
    return Record(name, predicate_samples, getattr(np, name), differentiable=False, **options)


CLOSENESS_REFUSED = [
    *PAIR_REFUSED,
    Bad(ValueError, "atol", Sample(PAIR, PAIR, atol=TRIPLE)),
    Bad(TypeError, "rtol", Sample(PAIR, PAIR, rtol=1j)),
    Bad(TypeError, "equal_nan", Sample(PAIR, PAIR, equal_nan="yes")),
]

RECORDS = [
    Record(
        "isclose", closeness_samples, isclose_reference, CLOSENESS_REFUSED, differentiable=False
    ),
    Record(
        "allclose", closeness_samples, allclose_reference, CLOSENESS_REFUSED, differentiable=False
    ),
    Record(
        "array_equal",
        array_equal_samples,
        array_equal_reference,
        PAIR_REFUSED[1:],
        differentiable=False,
    ),
    predicate("isposinf", dtypes=ORDERED, bad=[COMPLEX_REFUSED]),
    predicate("isneginf", dtypes=ORDERED, bad=[COMPLEX_REFUSED]),
    predicate("isreal"),
    predicate("iscomplex"),
    # vmap and jit give back arrays only, and these give Python bools.
    predicate("iscomplexobj", static=False),
    predicate("isrealobj", static=False),
    Record(
        "real_if_close",
        real_if_close_samples,
        np.real_if_close,
        bad=[Bad(TypeError, "tol", Sample(PAIR, tol="small"))],
        static=False,
    ),
    Record(
        "asarray_chkfinite",
        chkfinite_samples,
        like_numpy(np.asarray_chkfinite),
        bad=[
            Bad(ValueError, "NaN", Sample(np.array([1, np.nan]))),
            Bad(ValueError, "NaN", Sample(np.array([np.inf]), dtype=int)),
            Bad(ValueError, "infinities", Sample(np.array([1e300]), dtype="float32")),
            Bad(ValueError, "300", Sample([300], dtype="int8")),
            Bad(TypeError, "complex128", Sample(np.array([1j]), dtype=float)),
        ],
        checks_values=True,
    ),
]
