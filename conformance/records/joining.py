"""Ops that put arrays together, take them apart, and add or remove slices."""

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, promoted_dtype
from ._calls import MATRIX, SCALAR, VECTOR, calls, of_shapes

NARROW = np.array([3, -4], "int8")
MISMATCH = Bad(
    ValueError, "must match on every axis but", Sample([np.ones((2, 3, 2)), np.ones((3, 2, 3))])
)
NO_ARRAYS = Bad(ValueError, "at least one", Sample([]))
LOWER_KIND = Bad(TypeError, "lower kind", Sample([np.ones(2)], dtype="int64"))


def stacking(name, *groups, has_dtype=False):
    def samples(data):
        for shapes in [[(3,), (3,)], [(), ()], [(0,), (0,)], [(2, 2)], *groups]:
            yield Sample([data.extreme(*shape) for shape in shapes])
        yield Sample((data.plain(2), NARROW, [0.5, 1]))
        yield Sample(data.plain(3, 2, 2))
        if has_dtype:
            yield Sample([data.plain(2), NARROW], dtype="complex128")

    bad = [MISMATCH, NO_ARRAYS, *[LOWER_KIND] * has_dtype]
    return Record(name, samples, getattr(np, name), bad=bad)


def append_samples(data):
    yield Sample(data.extreme(2, 3), data.extreme(2))
    yield Sample(data.extreme(2, 3), data.extreme(2, 1), axis=-1)
    yield Sample(data.plain(0, 2), data.plain(1, 2), 0)
    yield Sample(data.plain(), NARROW)
    yield from (Sample(data.plain(2), values) for values in (1, 0.5, [], [[1, 2]]))


def append_reference(arr, values, axis=None):
    return np.append(arr, values, axis).astype(promoted_dtype(arr, values))


def block_samples(data):
    yield Sample([[0, 1], [2]], data.extreme(2, 2), data.extreme(2, 1), data.extreme(3))
    yield Sample([[[0], [1]], [[2]]], data.plain(), data.plain(2, 1), data.plain(2, 3, 1))
    yield Sample([0, 1], data.plain(2, 0), data.plain(2, 3))
    yield Sample([0, 1, 2], data.plain(2), NARROW, True)
    yield Sample(0, data.plain(2))


def nested(plan, blocks):
    """The plan, with blocks for its numbers. A block given as a list would be one more level."""
    if isinstance(plan, int):
        return np.asarray(blocks[plan]) if isinstance(blocks[plan], list) else blocks[plan]
    return type(plan)([nested(item, blocks) for item in plan])


def splitting(name, *cases, bad):
    def samples(data):
        yield from calls(*cases)(data)
        yield Sample(data.plain(4, 4, 4), np.array([1, 3])).eager()

    shared = [
        Bad(ValueError, "at least 1 part", Sample(np.ones((2, 2, 2)), 0)),
        Bad(TypeError, "indices_or_sections", Sample(np.ones((2, 2, 2)), [0.5])),
    ]
    return Record(name, samples, getattr(np, name), bad=[bad, *shared])


def insert_samples(data):
    yield Sample(data.extreme(2, 3), -1, data.extreme(2))
    yield Sample(data.extreme(2, 3), 1, data.extreme(2), axis=1)
    yield Sample(data.plain(2, 3), [3], data.plain(2, 2), axis=-1)
    yield Sample(data.plain(3, 2, 2), np.array(1), data.plain(2, 3, 1), 1)
    yield Sample(data.extreme(4), [4, 0, -2, 2, 0], data.extreme(5))
    yield Sample(data.plain(2, 3), np.array([2, -3, 2], "int8"), data.plain(3), 1)
    yield Sample(data.plain(5, 2), slice(None, None, -2), 2.75, 0)
    yield Sample(data.plain(3), np.array([True, False, True]), [[1, 0]]).eager()
    yield Sample(data.plain(0), [0, 0], np.array([3, 4], "int8"))
    yield Sample(data.plain(3), [], [])
    yield Sample(data.plain(), 1, data.plain())


def delete_samples(data):
    for obj in (
        -1,
        [],
        [2, 1, 1],
        [[4, 0], [-2, 0]],
        slice(1, 3),
        slice(None, None, -2),
        slice(3, 1),
    ):
        yield Sample(data.extreme(2, 5), obj, 1)
    yield Sample(data.extreme(2, 3), [True, False, True, False, False, True])
    yield Sample(data.plain(3, 2), np.array(-2), axis=0)
    yield Sample(data.plain(4, 2), np.array([3, 0, -1], "int8"), axis=0).eager()
    yield Sample(data.plain(2, 3), np.array([True, False, True]), axis=-1).eager()
    yield Sample(data.plain(0, 3), [0, 2], 1)
    yield Sample(data.plain(), 0)


def block_diag_reference(*xs):
    blocks = [np.atleast_2d(x) for x in xs]
    stack = np.broadcast_shapes(*(x.shape[:-2] for x in blocks))
    out = np.zeros((*stack, *np.sum([x.shape[-2:] for x in blocks], axis=0)), promoted_dtype(*xs))
    top = left = 0
    for x in blocks:
        out[..., top : (top := top + x.shape[-2]), left : (left := left + x.shape[-1])] = x
    return out


RECORDS = [
    stacking("hstack", [(2,), (), (0,)], [(2, 1, 2), (2, 3, 2)], has_dtype=True),
    stacking("vstack", [(2,), (3, 2)], [(1, 2, 2), (0, 2, 2)], has_dtype=True),
    stacking("dstack", [(2, 3), (2, 3, 2)], [(2,), (1, 2)]),
    stacking("column_stack", [(2,), (2, 3)], [(2, 1, 2), (2, 3, 2)]),
    Record(
        "append",
        append_samples,
        append_reference,
        bad=[
            Bad(ValueError, "(2, 3) and (4,)", Sample(MATRIX, VECTOR, 0)),
            Bad(AxisError, "axis 0", Sample(SCALAR, SCALAR, 0)),
            Bad(TypeError, "values", Sample(VECTOR, None)),
        ],
    ),
    Record(
        "block",
        block_samples,
        lambda plan, *blocks: np.block(nested(plan, blocks)),
        invoke=lambda block, plan, *blocks: block(nested(plan, blocks)),
        bad=[
            Bad(ValueError, "equally deep", Sample([[0], 0], VECTOR)),
            Bad(ValueError, "arrays[1] must not be an empty list", Sample([[0], []], VECTOR)),
            Bad(ValueError, "(2, 3) and (1, 4)", Sample([[0], [1]], MATRIX, VECTOR)),
            Bad(TypeError, "arrays[0] must be a list", Sample([(0, 0)], VECTOR)),
        ],
    ),
    splitting(
        "split",
        [(6,), 3],
        [(2, 5), [1, 4, 2, -1, 9], -1],
        [(0, 2), 2],
        [(3,), []],
        [(4,), 2.0],
        bad=Bad(ValueError, "3 equal parts", Sample(VECTOR, 3)),
    ),
    splitting(
        "array_split",
        [(7,), 3],
        [(2, 2), 4, 1],
        [(5,), (-9, 2)],
        bad=Bad(AxisError, "axis 0", Sample(SCALAR, 1)),
    ),
    splitting(
        "hsplit",
        [(4,), 2],
        [(2, 3), [1]],
        [(0, 2), 2],
        bad=Bad(ValueError, "1 or more", Sample(SCALAR, 1)),
    ),
    splitting(
        "vsplit", [(4, 2), 2], [(3, 0), [1]], bad=Bad(ValueError, "2 or more", Sample(VECTOR, 1))
    ),
    splitting(
        "dsplit",
        [(1, 2, 4), 2],
        [(2, 0, 3), [1]],
        bad=Bad(ValueError, "3 or more", Sample(MATRIX, 1)),
    ),
    Record(
        "insert",
        insert_samples,
        np.insert,
        bad=[
            Bad(IndexError, "obj holds 5", Sample(VECTOR, 5, 0)),
            Bad(IndexError, "obj holds -5", Sample(VECTOR, np.array([0, -5]), 0)),
            Bad(IndexError, "obj holds 5", Sample(VECTOR, np.ones(6, bool), 0)),
            Bad(TypeError, "obj", Sample(VECTOR, [1.0], 0)),
            Bad(ValueError, "got shape (1, 1)", Sample(VECTOR, [[1]], 0)),
            Bad(ValueError, "values must broadcast", Sample(VECTOR, [0, 1], [1, 2, 3])),
            Bad(TypeError, "complex", Sample(VECTOR, 0, 1j)),
            Bad(AxisError, "axis 0", Sample(SCALAR, 0, 0, axis=0)),
        ],
    ),
    Record(
        "delete",
        delete_samples,
        np.delete,
        bad=[
            Bad(IndexError, "obj holds 4", Sample(VECTOR, [0, 4])),
            Bad(IndexError, "obj holds -5", Sample(VECTOR, np.array([0, -5]))),
            Bad(ValueError, "shape (4,)", Sample(VECTOR, np.array([True]))),
            Bad(ValueError, "is a mask", Sample(VECTOR, True)),
            Bad(ValueError, "step of zero", Sample(VECTOR, slice(0, 2, 0))),
            Bad(TypeError, "obj", Sample(VECTOR, np.array([1.0]))),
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
]
