"""The ops that make, join and reshape arrays, on seeded random calls."""

import math

import numpy as np
import pytest

from ..suite import Sample
from ._seeded import array, axis_of, cases, check_draws, integer, lengths, one_of


def whole(min_ndim=0):
    return lambda data: Sample(array(data, min_ndim))


def with_two_axes(data):
    x = array(data, 1)
    return Sample(x, axis_of(data, x), axis_of(data, x))


def transpose(data):
    x = array(data, max_ndim=4)
    return Sample(x, data.rng.permutation(x.ndim).tolist())


def rot90(data):
    x = array(data, 2)
    return Sample(x, integer(data, -5, 5), data.rng.permutation(x.ndim)[:2].tolist())


def windows(data):
    x = array(data, 1)
    axes = data.rng.permutation(x.ndim)[: integer(data, 0, x.ndim)].tolist()
    return Sample(x, [integer(data, 0, x.shape[axis]) for axis in axes], axes)


def trim_zeros(data):
    x = array(data, 1)
    x[data.rng.random(x.shape) < 0.8] = 0
    return Sample(x, one_of(data, "f", "b", "fb"), one_of(data, None, axis_of(data, x)))


def pad(data):
    x = data.plain(*lengths(data, integer(data, 1, 3), least=1))

    def pairs(least, most):
        shape = one_of(data, (), (1,), (2,), (1, 2), (x.ndim, 1), (x.ndim, 2))
        return data.indices(most, *shape, low=least).tolist()

    # Between bools NumPy's odd image is not a mirror image, so it depends on how it is built.
    parity = "even" if data.kind == "b" else one_of(data, "even", "odd")
    statistics = ["maximum", "minimum", "mean", "median"]
    mode, options = one_of(
        data,
        ("constant", {"constant_values": pairs(0, 9)}),
        (one_of(data, "edge", "wrap"), {}),
        (one_of(data, "reflect", "symmetric"), {"reflect_type": parity}),
        (one_of(data, *statistics), {"stat_length": one_of(data, None, pairs(1, 6))}),
        ("linear_ramp", {"end_values": pairs(0, 9)}),
    )
    if options.get("reflect_type") == "odd" and data.kind in "fc":
        x = np.round(x)  # so that long images gather no rounding error
    return Sample(x, pairs(0, 11), mode, **options)


def joined_along(axis, min_ndim):
    def draw(data):
        shape = lengths(data, integer(data, min_ndim, 4))
        counts = lengths(data, integer(data, 1, 3))
        return Sample([data.extreme(*shape[:axis], n, *shape[axis + 1 :]) for n in counts])

    return draw


def block(data):
    heights, widths = lengths(data, integer(data, 1, 3)), lengths(data, 3)
    plan = np.arange(3 * len(heights)).reshape(-1, 3).tolist()
    stack = lengths(data, integer(data, 0, 1))
    blocks = [data.extreme(*stack, h, w) for h in heights for w in data.rng.permutation(widths)]
    return Sample(plan, *blocks)


def array_split(data):
    x = array(data, 1)
    cuts = one_of(data, integer(data, 1, 6), data.indices(7, integer(data, 0, 3), low=-6).tolist())
    return Sample(x, cuts, axis_of(data, x))


def positions(data, length, greatest):
    """Any form of the `obj` of insert and delete."""
    bounds = [one_of(data, None, integer(data, -6, 6)) for _ in range(2)]
    forms = [slice(*bounds, one_of(data, None, 2, -1, -3)), data.mask(length), []]
    if greatest >= 0:
        indices = data.indices(greatest + 1, integer(data, 1, 5), low=-length)
        forms += [indices, indices.tolist(), int(indices[0]), indices[0], indices[:1].reshape(())]
    return one_of(data, *forms)


def insert(data):
    x = array(data, 1)
    axis = axis_of(data, x) % x.ndim
    obj = positions(data, x.shape[axis], x.shape[axis])
    count = np.insert(np.zeros(x.shape[axis]), obj, 0).size - x.shape[axis]
    others = [*x.shape[:axis], *x.shape[axis + 1 :]]
    if count == 1:
        count = integer(data, 0, 3)
    others.insert(0 if not isinstance(obj, slice) and np.ndim(obj) == 0 else axis, count)
    return Sample(x, obj, data.extreme(*one_of(data, others, others, ())), axis)


def delete(data):
    x = array(data, 1)
    axis = one_of(data, None, axis_of(data, x))
    length = np.size(x, axis)
    return Sample(x, positions(data, length, length - 1), axis)


def geomspace(data):
    ends = [data.positive(*one_of(data, (), (2,), (3, 1))) for _ in range(2)]
    return Sample(*ends, integer(data, 0, 9), one_of(data, True, False), axis=one_of(data, 0, -1))


def one_hot(data):
    x = data.plain(*lengths(data, integer(data, 0, 3)), low=0, high=3)
    return Sample(x, integer(data, 4, 6), axis=integer(data, -x.ndim - 1, x.ndim))


def cdist(data):
    stack, length = lengths(data, integer(data, 0, 1), most=2), integer(data, 0, 5)
    x1, x2 = (data.wide(*axes, integer(data, 0, 4), length) for axes in (stack, ()))
    return Sample(x1, x2, one_of(data, 0, 1, 1.5, 2, 2, 7, math.inf))


DRAWS = {
    "shape": {
        **dict.fromkeys(["atleast_1d", "atleast_2d", "atleast_3d", "ravel"], whole()),
        **dict.fromkeys(["swapaxes", "rollaxis"], with_two_axes),
        "fliplr": whole(2),
        "flipud": whole(1),
        "transpose": transpose,
        "rot90": rot90,
        "sliding_window_view": windows,
        "resize": lambda data: Sample(array(data), lengths(data, integer(data, 0, 3))),
        "trim_zeros": trim_zeros,
        "apply_along_axis": lambda data: Sample(
            lambda line: line[None, 1:], -1, array(data, 1, least=1)
        ),
        "pad": pad,
    },
    "joining": {
        "block_diag": lambda data: Sample(*[array(data, 0, 2) for _ in range(3)]),
        "append": lambda data: Sample(array(data), array(data)),
        "vstack": joined_along(0, 2),
        "hstack": joined_along(1, 2),
        "column_stack": joined_along(1, 2),
        "dstack": joined_along(2, 3),
        "block": block,
        "array_split": array_split,
        "insert": insert,
        "delete": delete,
    },
    "creation": {
        "tri": lambda data: Sample(*lengths(data, 2), integer(data, -5, 5), data.name),
        "diag": lambda data: Sample(array(data, 1, 2), integer(data, -5, 5)),
        "diagflat": lambda data: Sample(array(data, 0, 2), integer(data, -5, 5)),
        "vander": lambda data: Sample(
            data.plain(3), integer(data, 0, 9), one_of(data, True, False)
        ),
        "geomspace": geomspace,
    },
    "indexing": {
        "one_hot": one_hot,
        "cartesian_prod": lambda data: Sample(*[array(data, 1, 1) for _ in range(3)]),
    },
    "distances": {"cdist": cdist},
}
MORE_TURNS = {"pad": 260, "insert": 130, "delete": 130, "cdist": 66}


@cases(DRAWS)
def test_random_calls(record, draw, target, xops_seed, xops_backend):
    if xops_backend == "dask" and record.name in ("trim_zeros", "insert", "delete"):
        pytest.skip("a shape that depends on values is unknown until it is computed")
    check_draws(record, draw, target, xops_seed, MORE_TURNS.get(record.name, 26))
