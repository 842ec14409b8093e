"""Updates. The references number the elements, and then apply one update at a time."""

import operator

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, typed

MATRIX = np.arange(6).reshape(2, 3)
METHODS = {
    "set": lambda old, new: new,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "min": np.minimum,
    "max": np.maximum,
}
REDUCTIONS = {"set": "set", "sum": "add", "prod": "multiply", "min": "min", "max": "max"}
_REFUSED = {
    "b": ("subtract", "divide", "power"),
    "i": ("divide",),
    "u": ("divide",),
    "c": ("min", "max"),
}


def methods_for(kind):
    return [method for method in METHODS if method not in _REFUSED.get(kind, ())]


def numbered(x):
    return np.arange(x.size).reshape(x.shape)


def one_by_one(x, targets, values, method="set"):
    """`x`, with each value applied in turn to the element whose number is in `targets`."""
    wide = np.result_type(x, np.float64) if x.dtype.kind in "fc" else x.dtype
    result = x.astype(wide).reshape(-1)
    spread = np.empty(np.shape(targets), x.dtype)
    spread[...] = values
    for target, value in zip(np.ravel(targets), spread.astype(wide).flat, strict=True):
        result[target] = METHODS[method](result[target], value)
    return typed(result, x.dtype, x.shape)


def invoke_at(at, x, index, method, *values, **options):
    return getattr(at(x)[index], method)(*values, **options)


def at_reference(x, index, method, values=None):
    if method == "get":
        return np.asarray(x[index])
    return one_by_one(x, numbered(x)[index], values, method)


def at_samples(data):
    s = np.s_
    pairs = (data.indices(3, 2, 1, low=-3), s[::-1], data.indices(2, 3))
    for index in (s[-1, None, 1::2], s[..., ::-2, 1], s[5:], pairs, (s[:], [3, 0, 3], 1), True):
        x = data.extreme(3, 4, 2)
        yield Sample(x, index, "get")
        yield Sample(x, index, "set", data.extreme(*x[index].shape))
    yield Sample(data.plain(), (), "set", data.plain())
    yield Sample(data.plain(0, 2), [], "set", 1)
    yield Sample(data.plain(3, 4), data.mask(3, 4), "get").eager()
    yield Sample(data.plain(3, 4), (data.mask(3), [1]), "set", 1).eager()
    yield Sample(data.plain(3, 4), (..., np.array([0, 1, 1, 0], bool)), "set", data.plain(3, 2))
    yield Sample(data.extreme(3, 4), data.mask(3, 4), "set", data.plain())
    yield Sample(data.plain(3, 4), (s[1:], data.mask(4)), "set", data.plain(2, 1))
    yield Sample(data.plain(4), np.array([3, 1], "uint8"), "set", np.array([1.5, 2], "float32"))
    for method in methods_for(data.kind)[1:]:
        draw = (
            data.extreme
            if method in ("min", "max")
            else lambda *shape: data.plain(*shape, low=1, high=2)
        )
        yield Sample(draw(3, 4), s[::-1, 1::2], method, draw(3, 1))
        yield Sample(draw(3, 4), data.mask(3), method, draw(4))
        yield Sample(draw(4, 2), np.array([0, 2, -4, 3]), method, draw(4, 2))


def scatter_reference(x, indices, values, axis=0, reduce="set"):
    take = np.take if np.ndim(indices) == 1 else np.take_along_axis
    targets = take(numbered(x), np.asarray(indices, int), axis)
    return one_by_one(x, targets, values, REDUCTIONS[reduce])


def scatter_samples(data):
    for reduce, method in REDUCTIONS.items():
        if method not in methods_for(data.kind):
            continue
        inexact = data.kind in "fc" and reduce in ("sum", "prod")
        draw = (lambda *shape: data.plain(*shape, low=-1, high=1)) if inexact else data.extreme
        yield Sample(draw(5), data.indices(4, 9, low=-2), draw(9), reduce=reduce)
        yield Sample(draw(5), data.indices(4, 9), draw(9), reduce=reduce)
        yield Sample(draw(2, 3), data.indices(2, 12), draw(12, 3), reduce=reduce)
        yield Sample(draw(2, 4, 2), data.indices(4, 3), draw(3, 1), axis=-2, reduce=reduce)
        yield Sample(draw(3, 4), data.indices(4, 3, 5), draw(3, 5), axis=1, reduce=reduce)
    yield Sample(data.plain(3, 2), data.indices(3, 4, 1, low=-3), True, reduce="sum")
    yield Sample(data.plain(3), np.array([], "int8"), data.plain(0), reduce="prod")
    yield Sample(data.plain(3, 0), [2, 0], 1)


def put_samples(data):
    yield Sample(data.extreme(3, 4), data.indices(3, 5, 4), data.extreme(5, 4), 0, inplace=False)
    yield Sample(data.plain(2, 3, 2), data.indices(3, 1, 2, 2, low=-3), 1, axis=-2, inplace=False)
    yield Sample(data.plain(1, 3), data.indices(3, 2, 2), data.plain(2, 2), 1, inplace=False)
    yield Sample(data.plain(2, 3), data.indices(3, 2, 4), data.extreme(2, 4), -1, inplace=False)
    yield Sample(data.plain(2, 3), data.indices(6, 4), data.plain(4), axis=None, inplace=False)
    yield Sample(data.plain(2, 3), data.indices(3, 2, 0), data.plain(), axis=1, inplace=False)


def put_reference(x, indices, values, axis, inplace):
    return one_by_one(x, np.take_along_axis(numbered(x), indices, axis), values)


def fill_samples(data):
    for shape in [(3, 3), (2, 5), (7, 2), (6, 2), (4, 1), (2, 2, 2), (0, 3), (3, 0)]:
        yield Sample(data.extreme(*shape), data.extreme(), inplace=False)
        yield Sample(data.plain(*shape), data.plain(2, 1), True, inplace=False)
    yield Sample(data.plain(3, 3), 2.5, inplace=False)
    yield Sample(data.plain(2, 2), [1, 0, 1], inplace=False)
    yield Sample(data.plain(2, 2), data.plain(0), inplace=False)


def fill_reference(x, value, wrap=False, *, inplace):
    np.fill_diagonal(x, value, wrap)
    return x


def diagonal_scatter_samples(data):
    for arguments in [(), (1,), (-2, 2, 0), (1, -1, 1), (4,), (-(10**6), 0, 2)]:
        x = data.extreme(3, 4, 2)
        yield Sample(x, data.extreme(*x.diagonal(*arguments).shape), *arguments)
    yield Sample(data.plain(4, 2), 1, offset=-1)
    yield Sample(data.plain(0, 2, 2), data.plain(2), axis1=1, axis2=2)


def diagonal_scatter_reference(x, values, *args, **kwargs):
    return one_by_one(x, numbered(x).diagonal(*args, **kwargs), values)


def diag_embed_samples(data):
    yield Sample(data.extreme(3))
    yield Sample(data.extreme(2, 3), -2)
    yield Sample(data.plain(2, 3, 2), offset=1, axis1=2, axis2=0)
    yield Sample(data.plain(2, 0), 1)
    yield Sample(data.plain(0, 2))


def diag_embed_reference(x, offset=0, axis1=-2, axis2=-1):
    side = x.shape[-1] + abs(offset)
    planes = np.zeros((*x.shape[:-1], side, side), x.dtype)
    for batch in np.ndindex(x.shape[:-1]):
        planes[batch] = np.diag(x[batch], offset)
    return np.moveaxis(planes, (-2, -1), (axis1, axis2))


RECORDS = [
    Record(
        "at",
        at_samples,
        at_reference,
        invoke=invoke_at,
        ulps=16,
        bad=[
            Bad(IndexError, "holds 2", Sample(MATRIX, 2, "get")),
            Bad(IndexError, "holds -3", Sample(MATRIX, np.array([0, -3]), "get")),
            Bad(IndexError, "holds 3", Sample(MATRIX, ([0, 0], [1, 3]), "add", 1)),
            Bad(IndexError, "holds 2", Sample(MATRIX, np.array([0, 2]), "set", 9, copy=None)),
            Bad(IndexError, "range", Sample(MATRIX, np.array([2**64 - 1], "uint64"), "get")),
            Bad(IndexError, "3 axes", Sample(MATRIX, (0, 0, 0), "get")),
            Bad(IndexError, "Ellipsis", Sample(MATRIX, (..., ...), "get")),
            Bad(IndexError, "mask", Sample(MATRIX, [True], "set", 0)),
            Bad(TypeError, "index", Sample(MATRIX, 0.5, "get")),
            Bad(TypeError, "index", Sample(MATRIX, np.array([0.0]), "get")),
            Bad(ValueError, "step", Sample(MATRIX, np.s_[::0], "get")),
            Bad(ValueError, "broadcast", Sample(MATRIX, ([0, 1], [0, 1, 2]), "get")),
            Bad(ValueError, "values", Sample(MATRIX, 0, "set", [1, 2])),
            Bad(ValueError, "values", Sample(MATRIX, MATRIX > 2, "set", MATRIX.ravel())),
            Bad(ValueError, "nan", Sample(MATRIX, 0, "set", np.nan)),
            Bad(ValueError, "negative", Sample(MATRIX, 0, "power", -1)),
            Bad(ValueError, "copy", Sample(MATRIX, 0, "set", 1, copy=False)),
            Bad(TypeError, "float64", Sample(MATRIX, 0, "add", 0.5)),
            Bad(TypeError, "complex", Sample(MATRIX, 0, "set", 1j)),
            Bad(TypeError, "int64", Sample(MATRIX, 0, "divide", 2)),
        ],
    ),
    Record(
        "scatter",
        scatter_samples,
        scatter_reference,
        ulps=8,
        cancels=True,
        bad=[
            Bad(IndexError, "holds 2", Sample(MATRIX, np.array([2]), 1, reduce="sum")),
            Bad(IndexError, "range", Sample(MATRIX[:, :2], np.array([-(2**63)]), 1, reduce="max")),
            Bad(IndexError, "holds 3", Sample(MATRIX, np.array([[3], [0]]), 1, axis=1)),
            Bad(ValueError, "indices", Sample(MATRIX, np.zeros((1, 2), int), 1)),
            Bad(ValueError, "reduce", Sample(MATRIX, [0], 1, reduce="mean")),
            Bad(ValueError, "values", Sample(MATRIX, [0], [1, 2])),
            Bad(TypeError, "indices", Sample(MATRIX, [True], 1)),
            Bad(TypeError, "complex", Sample(MATRIX * 1j, [0], 1, reduce="max")),
            Bad(AxisError, "2", Sample(MATRIX, [0], 1, axis=2)),
        ],
    ),
    Record(
        "put_along_axis",
        put_samples,
        put_reference,
        bad=[
            Bad(ValueError, "inplace", Sample(MATRIX, [[0]], 1, 0, inplace=True)),
            Bad(TypeError, "inplace", Sample(MATRIX, [[0]], 1, 0)),
            Bad(ValueError, "indices", Sample(MATRIX, [0], 1, 0, inplace=False)),
            Bad(IndexError, "holds 6", Sample(MATRIX, [6], 1, None, inplace=False)),
        ],
    ),
    Record(
        "fill_diagonal",
        fill_samples,
        fill_reference,
        bad=[
            Bad(ValueError, "inplace", Sample(MATRIX, 1, inplace=True)),
            Bad(ValueError, "(3,)", Sample(MATRIX[0], 1, inplace=False)),
            Bad(ValueError, "(1, 2, 3)", Sample(MATRIX[None], 1, inplace=False)),
        ],
    ),
    Record(
        "diagonal_scatter",
        diagonal_scatter_samples,
        diagonal_scatter_reference,
        bad=[
            Bad(ValueError, "values", Sample(MATRIX, [1, 2, 3])),
            Bad(ValueError, "different", Sample(MATRIX, 1, axis1=1)),
            Bad(ValueError, "dimensions", Sample(MATRIX[0], 1)),
        ],
    ),
    Record(
        "diag_embed",
        diag_embed_samples,
        diag_embed_reference,
        bad=[
            Bad(ValueError, "dimensions", Sample(np.array(1))),
            Bad(AxisError, "axis1", Sample(MATRIX, axis1=3)),
            Bad(MemoryError, "offset", Sample(MATRIX, 10**9)),
        ],
    ),
]
