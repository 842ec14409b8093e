"""Ops that find, make or convert indices. NumPy is right about all of them."""

import itertools
from functools import partial

import numpy as np
from numpy.exceptions import AxisError

from ..suite import DEFAULT_FLOAT, INTEGERS, Bad, Record, Sample, promoted_dtype, typed
from ._calls import MATRIX, VECTOR, of_shapes

index_record = partial(Record, differentiable=False)


def sized(function, axis_of=lambda *args, **kwargs: 0):
    """NumPy's function, with the result cut or padded to `size`."""

    def reference(*args, size=None, fill_value=0, **kwargs):
        found = function(*args, **kwargs)
        if size is None:
            return found
        axis = axis_of(*args, **kwargs)
        found = np.moveaxis(found, axis, 0)[:size]
        padding = np.full((size - len(found), *found.shape[1:]), fill_value, found.dtype)
        return np.moveaxis(np.concatenate([found, padding]), 0, axis)

    return reference


def nonzero_samples(data):
    for shape in [(9,), (3, 4), (2, 3, 2), (), (2, 0)]:
        x = np.where(data.mask(*shape), data.extreme(*shape), data.of(0))
        yield Sample(x).eager()
        yield Sample(x, size=2)
        yield Sample(x, size=13, fill_value=-5)


def compress_samples(data):
    yield Sample(data.mask(12), data.extreme(3, 4)).eager()
    yield Sample(data.mask(4), data.extreme(3, 4), -1).eager()
    yield Sample([0, 2.5], data.plain(3, 2), axis=0).eager()
    yield Sample([True, False, False], data.plain()).eager()
    yield Sample([], data.plain(2, 2), axis=1).eager()
    yield Sample(data.mask(3), data.plain(2, 4, 2), 1, size=4, fill_value=1)
    yield Sample(data.indices(2, 6), data.plain(6), size=2)
    yield Sample(data.mask(0), data.plain(0), size=2)


def extract_samples(data):
    yield Sample(data.mask(3, 4), data.extreme(3, 4)).eager()
    yield Sample(data.indices(3, 2, 2), data.plain(6)).eager()
    yield Sample(True, data.plain()).eager()
    yield Sample(data.mask(2, 3), data.plain(3, 2), size=7, fill_value=1)


def choose_samples(data):
    yield Sample(data.indices(3, 2, 4), [data.extreme(2, 4), data.extreme(4), data.plain()])
    yield Sample(data.indices(4, 3, 1), data.plain(4, 2))
    yield Sample(data.indices(5, 2, 3), data.plain(5))
    yield Sample(data.mask(4), (data.plain(4), 1))
    yield Sample(data.indices(2), [data.plain(3), np.array([1], "int8")])
    yield Sample(data.indices(2, 0), data.plain(2, 3, 1))
    for mode in ("wrap", "clip"):
        yield Sample(data.indices(9, 8, low=-9).astype("int8"), data.plain(3, 8), mode=mode)


def select_samples(data):
    yield Sample([data.mask(6), data.mask(6)], [data.extreme(6), data.extreme(6)])
    yield Sample([data.mask(2, 1), True], [True, data.plain(3)], default=data.plain(2, 1, 1))
    yield Sample(data.mask(3, 4), data.plain(3, 4), 0.5)
    yield Sample([data.mask()], [data.plain()], np.array(3, "int8"))
    yield Sample([data.mask(0)], [data.plain(2, 1)])


def indices_samples(data):
    for dimensions in [(2, 3), [4], (2, 0, 1), ()]:
        yield Sample(dimensions, data.name)
        yield Sample(dimensions, dtype=data.name, sparse=True) if dimensions else Sample((1, 2))


def ix_samples(data):
    yield Sample(data.plain(3), data.plain(2), [1])
    yield Sample(data.plain(2), [], range(3))
    yield Sample(data.mask(5), data.plain(0)).eager()


def triangle_samples(data):
    for arguments in [(4,), (3, 1), (5, -2, 2), (2, 1, 6), (3, 9), (3, -9), (0,), (2, 0, 0)]:
        yield Sample(*arguments)
    yield Sample(n=3, m=4, k=-1)


def triangle_from_samples(data):
    yield Sample(data.plain(3, 3))
    yield Sample(data.plain(2, 4), k=1)
    yield Sample(data.plain(4, 2), -1)
    yield Sample(data.plain(0, 2))


def ravel_samples(data):
    yield Sample(
        (data.plain(2, 1, low=0, high=99), data.plain(3, low=0, high=9), 1), (100, 10, 2**40)
    )
    yield Sample(data.plain(2, 5), (3, 4), "wrap")
    yield Sample([data.plain(5), data.plain(5)], [3, 4], mode=("clip", "wrap"))
    yield Sample([data.plain(low=0, high=4)], 5)
    yield Sample(data.plain(2, 0), (0, 3))


def unravel_samples(data):
    yield Sample(data.plain(2, 3, low=0, high=119), (4, 5, 6))
    yield Sample(data.plain(4, low=0, high=2**40), [2**20, 3, 2**20])
    yield Sample(data.plain(low=0, high=6), shape=7)
    yield Sample(data.plain(0), (0, 3))


BAD_SIZE = [Bad(ValueError, "size", Sample(MATRIX, size=-1))]
BAD_TRIANGLES = [
    Bad(ValueError, "n", Sample(-1)),
    Bad(TypeError, "k", Sample(2, 0.5)),
    Bad(MemoryError, "triangle", Sample(10**9)),
]


def one_hot_samples(data):
    yield Sample(data.plain(5, low=0, high=3), 4)
    yield Sample(data.plain(2, 3, low=0, high=2), 3, axis=1, dtype="bool")
    yield Sample(data.plain(2, low=120, high=127), 300, axis=0, dtype=data.name)
    yield Sample(data.plain(low=0, high=1), 2, dtype="complex64")
    yield Sample(data.plain(0, 2), 0)


def one_hot_reference(x, num_classes, dtype=DEFAULT_FLOAT, axis=-1):
    return typed(np.moveaxis(np.eye(num_classes)[x.astype(int)], -1, axis), dtype)


def cartesian_prod_reference(*xs):
    dtype = promoted_dtype(*xs)
    rows = np.array(list(itertools.product(*(np.asarray(x, dtype) for x in xs))), dtype)
    return rows.reshape(-1, len(xs)) if len(xs) > 1 else xs[0]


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
    index_record("flatnonzero", nonzero_samples, sized(np.flatnonzero), BAD_SIZE),
    index_record("argwhere", nonzero_samples, sized(np.argwhere), BAD_SIZE),
    Record(
        "compress",
        compress_samples,
        sized(np.compress, lambda condition, a, axis=0: axis),
        bad=[
            Bad(IndexError, "beyond", Sample([0, 0, 1], MATRIX, 0)),
            Bad(ValueError, "condition", Sample(MATRIX, MATRIX)),
            Bad(AxisError, "2", Sample([1], MATRIX, 2)),
        ],
    ),
    Record(
        "extract",
        extract_samples,
        sized(np.extract),
        bad=[Bad(IndexError, "beyond", Sample(MATRIX, MATRIX[0]))],
    ),
    Record(
        "choose",
        choose_samples,
        np.choose,
        bad=[
            Bad(ValueError, "holds -1", Sample(np.array([-1]), MATRIX)),
            Bad(ValueError, "holds 2", Sample(np.array([2]), [MATRIX, MATRIX])),
            Bad(ValueError, "broadcast", Sample([0, 1], MATRIX)),
            Bad(ValueError, "choices", Sample(MATRIX, [])),
            Bad(ValueError, "mode", Sample([0], MATRIX, mode="fill")),
            Bad(TypeError, "float64", Sample([0.0], MATRIX)),
        ],
    ),
    Record(
        "select",
        select_samples,
        np.select,
        bad=[
            Bad(ValueError, "equally long", Sample([MATRIX > 1], [1, 2])),
            Bad(ValueError, "broadcast", Sample([MATRIX > 1], [[1, 2]])),
            Bad(ValueError, "condlist", Sample([], [])),
            Bad(TypeError, "condlist[0]", Sample([MATRIX], [1])),
        ],
    ),
    index_record(
        "indices",
        indices_samples,
        np.indices,
        [
            Bad(ValueError, "dimensions", Sample((2, -1))),
            Bad(MemoryError, "shape", Sample((10**8,) * 2)),
        ],
        (*INTEGERS, "float32", "float64"),
        creates=True,
    ),
    index_record("ix_", ix_samples, np.ix_, [Bad(ValueError, "1-d", Sample(MATRIX))], INTEGERS),
    index_record(
        "diag_indices",
        lambda data: [Sample(3), Sample(2, ndim=3), Sample(0)],
        np.diag_indices,
        [Bad(ValueError, "n", Sample(-1))],
        ["int64"],
        creates=True,
    ),
    index_record(
        "diag_indices_from",
        lambda data: [Sample(data.plain(*shape)) for shape in [(3, 3), (2, 2, 2), (0, 0)]],
        np.diag_indices_from,
        [Bad(ValueError, "(2, 3)", Sample(MATRIX)), Bad(ValueError, "(3,)", Sample(MATRIX[0]))],
        ["float64", "bool"],
    ),
    *(
        index_record(
            name, triangle_samples, getattr(np, name), BAD_TRIANGLES, ["int64"], creates=True
        )
        for name in ("tril_indices", "triu_indices")
    ),
    *(
        index_record(
            name,
            triangle_from_samples,
            getattr(np, name),
            [Bad(ValueError, "(1, 2, 3)", Sample(MATRIX[None]))],
            ["float64", "bool"],
        )
        for name in ("tril_indices_from", "triu_indices_from")
    ),
    index_record(
        "ravel_multi_index",
        ravel_samples,
        np.ravel_multi_index,
        [
            Bad(ValueError, "holds 5", Sample(MATRIX, (3, 5))),
            Bad(ValueError, "holds -2", Sample(-MATRIX, (9, 9))),
            Bad(ValueError, "multi_index", Sample(MATRIX, (9,))),
            Bad(ValueError, "mode", Sample(MATRIX, (9, 9), ["clip"])),
            Bad(ValueError, "count", Sample(MATRIX, (2**40, 2**40))),
            Bad(ValueError, "length 0", Sample(MATRIX, (0, 9), "wrap")),
            Bad(TypeError, "float64", Sample(MATRIX / 2, (9, 9))),
        ],
        INTEGERS,
    ),
    index_record(
        "unravel_index",
        unravel_samples,
        np.unravel_index,
        [
            Bad(ValueError, "holds 5", Sample(MATRIX, (2, 2))),
            Bad(ValueError, "holds -5", Sample(-MATRIX, (3, 3))),
            Bad(ValueError, "0-d", Sample(np.array([0]), ())),
            Bad(TypeError, "float64", Sample(MATRIX / 2, (9, 9))),
        ],
        INTEGERS,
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
