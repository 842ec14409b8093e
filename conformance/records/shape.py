"""Ops that inspect or change the shape of one array."""

import math
from fractions import Fraction

import numpy as np
from numpy.exceptions import AxisError
from numpy.lib.stride_tricks import sliding_window_view

import xops

from ..suite import Bad, Record, Sample, exact, like_numpy, typed
from ._calls import MATRIX, SCALAR, VECTOR, calls, tabulate

any_rank = calls([()], [(3,)], [(0,)], [(2, 3)], [(2, 0)], [(2, 1, 3, 2)])


def moving(name, samples, *bad):
    """An op that only moves elements, so that NumPy's answer is exact."""
    return Record(name, samples, getattr(np, name), bad=bad)


def inquiring(name, samples, answer_for, *bad):
    """An op that returns ints, which go into an array since transforms return nothing else."""

    def invoke(function, x, *args):
        answer = function(x, *args)
        xp = xops.namespace(x)
        return xp.asarray(answer, dtype=int, device=xops.device(x))

    def reference(*args):
        return np.array(answer_for(*args), "int64")

    return Record(name, samples, reference, bad=bad, invoke=invoke, differentiable=False)


def at_least_samples(data):
    yield from any_rank(data)
    yield Sample(data.plain(), data.plain(2), [[1.5]], 2)


def pad_samples(data):
    yield Sample(data.extreme(3), 2)
    yield Sample(data.plain(), 1)
    yield Sample(data.extreme(2, 3), 0, "wrap")
    yield Sample(data.plain(2, 3), [(1, 0), (2, 3)], constant_values=data.extreme(2, 2))
    yield Sample(data.plain(0, 2), (1, 2), constant_values=(1, 2.75))
    yield Sample(data.plain(2, 3), np.array([[1], [2]]), "empty").eager()
    yield Sample(data.plain(2, 0), {0: 2}, "reflect")
    for mode in ("edge", "wrap", "reflect", "symmetric"):
        yield Sample(data.extreme(3, 1, 4), [(1, 2), (2, 0), (9, 14)], mode)
    for mode in ("reflect", "symmetric"):
        yield Sample(data.plain(4), 2, mode, reflect_type="odd")
    yield Sample(data.extreme(2, 5), {-1: (2, 1)}, "maximum", stat_length=(2, 9))
    yield Sample(data.plain(3, 2), 1, "minimum")
    if data.kind in "iu":
        for mode in ("mean", "median"):
            yield Sample(data.extreme(6, 4), (1, 2), mode, stat_length=[(6, 3), (2, 4)])
        yield Sample(data.extreme(3, 2), (7, 3), "linear_ramp", end_values=data.extreme(2))
    else:
        for mode in ("mean", "median"):
            yield Sample(data.with_nans(4, 3, share=0 if data.smooth else 0.1), {0: 2}, mode)
            yield Sample(data.plain(5), (1, 2), mode, stat_length=(3, 2))
        yield Sample(data.plain(3), (4, 3), "linear_ramp", end_values=data.plain(2))
    yield Sample(data.plain(2, 2), {1: (0, 4)}, "linear_ramp", end_values=0.5)
    yield Sample(data.plain(2, 3), (1, 2), rotated)


def rotated(line, widths, axis, options):
    return xops.namespace(line).roll(line, widths[1] + axis)


def pad_reference(x, pad_width, mode="constant", **options):
    if mode is rotated:
        return np.roll(np.pad(x, pad_width), pad_width[1] + np.arange(x.ndim), range(x.ndim))
    if isinstance(pad_width, dict):
        given = {axis % x.ndim: np.broadcast_to(width, 2) for axis, width in pad_width.items()}
        pad_width = [given.get(axis, (0, 0)) for axis in range(x.ndim)]
    is_rounded = mode in ("mean", "median", "linear_ramp") and x.dtype.kind in "iu"
    if is_rounded and not isinstance(options.get("end_values"), float):
        return typed(exact_integer_pad(x, pad_width, mode, **options), x.dtype)
    return like_numpy(np.pad)(x, pad_width, "constant" if mode == "empty" else mode, **options)


def exact_integer_pad(x, pad_width, mode, stat_length=None, end_values=0):
    """NumPy goes through float64 for these modes."""

    def side(line, width, option):
        """Given a line from its edge inwards, the border from the outside inwards."""
        if mode == "linear_ramp":
            return [option + (line[0] - option) * i // width for i in range(width)]
        near = sorted(line[:option])
        if mode == "median":
            near = [near[(len(near) - 1) // 2], near[len(near) // 2]]
        return [round(Fraction(sum(near), len(near)))] * width

    def padded(line, widths, options):
        line = line.tolist()
        before, after = map(side, (line, line[::-1]), widths, options)
        return np.array(before + line + after[::-1], object)

    given = end_values if mode == "linear_ramp" else stat_length
    options, widths = (np.broadcast_to(each, (x.ndim, 2)).tolist() for each in (given, pad_width))
    x = exact(x)
    for axis in range(x.ndim):
        x = np.apply_along_axis(padded, axis, x, widths[axis], options[axis])
    return x


def trim_samples(data):
    framed = np.pad(data.extreme(3, 2), [(1, 2), (2, 1)])
    yield from (Sample(framed, trim).kinked() for trim in ("fb", "F", "b"))
    yield from (Sample(framed, axis=axis).kinked() for axis in (0, -1, (1, 0), ()))
    yield Sample(data.of(np.zeros((2, 3))), "f", 1).kinked()
    yield from (Sample(data.positive(*shape)) for shape in [(), (4,), (0,), (2, 0)])


def trim_reference(x, trim="fb", axis=None):
    key = [slice(None)] * x.ndim
    for each in range(x.ndim) if axis is None else np.ravel(axis).tolist():
        used = np.argwhere(x)[:, each].tolist()
        start = min(used, default=0) if "f" in trim.lower() else 0
        stop = max(used, default=-1) + 1 if "b" in trim.lower() or not used else None
        key[each] = slice(start, stop)
    return x[(*key, ...)]


def along_samples(data):
    yield Sample(lambda line: line[0], 1, data.extreme(2, 3, 4))
    yield Sample(lambda line, count: line[:count], 0, data.extreme(3, 2), 2)
    yield Sample(lambda line, *, key: line[key], -2, data.plain(2, 3, 2), key=(None, ...))
    yield Sample(lambda line: [line[1], line[0]], 0, data.plain(3))
    yield Sample(lambda line: line, 1, data.plain(2, 0))


def flip_samples(data):
    for axis in (None, 0, -1, (0, 2), [0, 1], [-1, -3], ()):
        yield Sample(data.extreme(3, 2, 2), axis)
    yield Sample(data.plain())
    yield Sample(data.plain(2, 0, 3), axis=(0, 1))


def flip_reference(x, axis=None):
    axes = range(x.ndim) if axis is None else [a % x.ndim for a in np.ravel(axis).tolist()]

    def element(index):
        return x.item(tuple(x.shape[a] - 1 - i if a in axes else i for a, i in enumerate(index)))

    return tabulate(x.shape, element, x.dtype)


def diagonal_samples(data):
    for offset in (0, 1, -2, 4, -3, -(2**31), 2**70):
        yield Sample(data.extreme(3, 4), offset)
    yield Sample(data.plain(2, 3, 4))
    yield Sample(data.plain(2, 3, 4), 1, -1, -2)
    yield Sample(data.plain(3, 2, 4, 2), offset=-1, axis1=2, axis2=0)
    yield Sample(data.plain(0, 3, 3), axis1=1, axis2=2)
    yield Sample(data.plain(0, 3))


def diagonal_reference(x, offset=0, axis1=0, axis2=1):
    axis1, axis2 = axis1 % x.ndim, axis2 % x.ndim
    others = [axis for axis in range(x.ndim) if axis not in (axis1, axis2)]
    rows = [row for row in range(x.shape[axis1]) if 0 <= row + offset < x.shape[axis2]]

    def element(index):
        row = rows[index[-1]]
        source = {**dict(zip(others, index[:-1], strict=True)), axis1: row, axis2: row + offset}
        return x.item(tuple(source[axis] for axis in range(x.ndim)))

    return tabulate((*(x.shape[axis] for axis in others), len(rows)), element, x.dtype)


def unflatten_reference(x, axis, shape):
    axis %= x.ndim
    lengths = np.empty(x.shape[axis]).reshape(shape).shape
    return x.reshape(*x.shape[:axis], *lengths, *x.shape[axis + 1 :])


RECORDS = [
    inquiring("ndim", any_rank, np.ndim),
    inquiring("shape", any_rank, np.shape),
    inquiring(
        "size",
        calls([()], [(2, 0)], [(2, 3), -1], [(2, 3, 4), (0, 2)], [(2,), ()]),
        lambda x, axis=None: (
            x.size if axis is None else math.prod(x.shape[a] for a in np.ravel(axis))
        ),
        Bad(AxisError, "axis 2", Sample(MATRIX, 2)),
    ),
    *(moving(f"atleast_{ndim}d", at_least_samples) for ndim in (1, 2, 3)),
    moving("ravel", any_rank),
    moving(
        "swapaxes",
        calls([(2, 3, 4), 0, -1], [(3,), 0, 0], [(0, 2), 1, 0]),
        Bad(AxisError, "axis2", Sample(MATRIX, 0, 2)),
    ),
    moving(
        "transpose",
        calls([()], [(2, 3, 4)], [(2, 3, 4), (1, -1, 0)], [(0, 2), [0, 1]]),
        Bad(ValueError, "all 2 axes", Sample(MATRIX, (0,))),
        Bad(ValueError, "repeat", Sample(MATRIX, (0, 0))),
    ),
    moving(
        "rollaxis",
        calls([(2, 3, 4), 2], [(2, 3, 4), 0, 3], [(2, 3, 4), 0, -1], [(2, 0), -1, 1]),
        Bad(AxisError, "start", Sample(MATRIX, 0, 3)),
    ),
    moving(
        "fliplr",
        calls([(2, 3)], [(2, 3, 2)], [(2, 0)]),
        Bad(ValueError, "2 or more", Sample(VECTOR)),
    ),
    moving(
        "flipud", calls([(3,)], [(2, 3, 2)], [(0, 2)]), Bad(ValueError, "1 or more", Sample(SCALAR))
    ),
    moving(
        "rot90",
        calls([(2, 3)], [(0, 2)], *([(2, 3, 2), k, (-1, 1)] for k in (-1, 0, 1, 6))),
        Bad(ValueError, "two axes", Sample(MATRIX, 1, (0,))),
        Bad(ValueError, "repeat", Sample(MATRIX, 1, (0, -2))),
        Bad(TypeError, "k must be an integer", Sample(MATRIX, 1.5)),
    ),
    Record(
        "sliding_window_view",
        calls(
            [(5,), 3],
            [(3, 4), (2, 4)],
            [(2, 6), (2, 3), (1, -1)],
            [(3, 0), 2, 0],
            [(3,), 0],
            [(), ()],
        ),
        sliding_window_view,
        bad=[
            Bad(ValueError, "which has 4", Sample(VECTOR, 5)),
            Bad(ValueError, "each of 2 axes", Sample(MATRIX, 2)),
            Bad(ValueError, "negative", Sample(VECTOR, -1)),
            Bad(ValueError, "writeable", Sample(VECTOR, 2, writeable=True)),
        ],
    ),
    moving(
        "resize",
        calls([(2, 2), (3, 3)], [(5,), 2], [(), (2, 1)], [(0,), (2,)], [(3,), (0, 2)], [(3,), ()]),
        Bad(ValueError, "negative", Sample(VECTOR, (2, -1))),
        Bad(MemoryError, "new_shape", Sample(VECTOR, 10**15)),
    ),
    Record(
        "trim_zeros",
        trim_samples,
        trim_reference,
        static=False,
        bad=[
            Bad(ValueError, "trim", Sample(VECTOR, "x")),
            Bad(AxisError, "axis 1", Sample(VECTOR, axis=1)),
        ],
    ),
    Record(
        "apply_along_axis",
        along_samples,
        np.apply_along_axis,
        bad=[
            Bad(ValueError, "no slice", Sample(abs, 1, np.ones((0, 2)))),
            Bad(ValueError, "ragged", Sample(lambda line: line[: int(line[0])], 0, MATRIX[:, :2])),
            Bad(TypeError, "output", Sample(lambda line: None, 0, MATRIX)),
            Bad(TypeError, "callable", Sample(0, 0, MATRIX)),
        ],
    ),
    Record(
        "pad",
        pad_samples,
        pad_reference,
        ulps=2,
        cancels=True,
        bad=[
            Bad(ValueError, "pad_width must not be negative", Sample(VECTOR, (1, -1))),
            Bad(TypeError, "pad_width must be an integer", Sample(VECTOR, 1.5)),
            Bad(ValueError, "each of 2 axes", Sample(MATRIX, (1, 2, 3))),
            Bad(ValueError, "each of 2 axes", Sample(MATRIX, 1, constant_values=[[1]] * 3)),
            Bad(AxisError, "pad_width", Sample(MATRIX, {2: 1})),
            Bad(MemoryError, "pad_width", Sample(MATRIX, 10**8)),
            Bad(ValueError, "mode must be one of", Sample(VECTOR, 1, "mirror")),
            Bad(ValueError, "end_values is not an option", Sample(VECTOR, 1, end_values=1)),
            Bad(ValueError, "reflect_type", Sample(VECTOR, 1, "reflect", reflect_type="Odd")),
            Bad(ValueError, "stat_length", Sample(VECTOR, 1, "maximum", stat_length=0)),
            Bad(ValueError, "axis 0, which is empty", Sample(VECTOR[:0], 1, "edge")),
            Bad(ValueError, "holds nan", Sample(VECTOR, 1, constant_values=np.nan)),
            Bad(TypeError, "complex", Sample(VECTOR, 1, "linear_ramp", end_values=1j)),
            Bad(ValueError, "mode must return", Sample(VECTOR, 1, lambda line, *_: line[1:])),
        ],
    ),
    Record(
        "flip",
        flip_samples,
        flip_reference,
        bad=[
            Bad(AxisError, "axis -3", Sample(MATRIX, -3)),
            Bad(AxisError, "axis 0", Sample(np.array(1), 0)),
            Bad(ValueError, "axis must not repeat", Sample(MATRIX, (1, -1))),
            Bad(TypeError, "axis must be an integer", Sample(MATRIX, 1.0)),
        ],
    ),
    Record(
        "diagonal",
        diagonal_samples,
        diagonal_reference,
        bad=[
            Bad(ValueError, "x must have 2 or more dimensions", Sample(np.arange(3))),
            Bad(AxisError, "axis1", Sample(MATRIX, axis1=-4)),
            Bad(ValueError, "axis1 and axis2", Sample(MATRIX, 0, 1, -1)),
            Bad(TypeError, "offset", Sample(MATRIX, 0.5)),
        ],
    ),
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
]
