"""Updates, beside a copy that the native function then changes."""

import numpy as np

from ..data import ints_below, mask, normal, of_size, uniform
from ..row import Row

permutation = of_size(lambda n: np.random.default_rng(0).permutation(n))
square_picks = of_size(lambda n: np.random.default_rng(0).integers(0, int(n**0.5), (2, n)))


def copied(x):
    return x.copy() if isinstance(x, np.ndarray) else x.clone()


def assigned(_, x, index, values):
    x = copied(x)
    x[index] = values
    return x


def added(_, x, index, values):
    x = copied(x)
    x[index] += values
    return x


def in_place(name):
    def native(np, x, *args):
        x = x.copy()
        function = getattr(np, name)
        getattr(function, "at", function)(x, *args)
        return x

    return native


def at(method, label, *args, **options):
    def call(xp, x, index, *values):
        return getattr(xp.at(x, index), method)(*values)

    default = {"get": lambda _, x, index: x[index], "set": assigned, "add": added}.get(method)

    def on_jax(_, x, index, *values):
        return getattr(x.at[index], method)(*values)

    natives = {"native": default, "jax": None if "mask" in label else on_jax}
    return Row("at", f"{method}, {label}", *args, call=call, **natives, **options)


def reduction(reduce, ufunc, label, x, indices, values):
    def on_torch(torch, x, indices, values):
        if reduce == "sum":
            return x.index_add(0, indices, values)
        if x.ndim > 1:
            indices = indices[:, None].expand(values.shape)
        return x.scatter_reduce(0, indices, values, reduce.replace("m", "am", 1))

    def on_jax(_, x, indices, values):
        return getattr(x.at[indices], reduce.replace("sum", "add"))(values)

    natives = {"numpy": in_place(ufunc), "torch": on_torch, "jax": on_jax}
    return Row("scatter", f"{reduce}, {label}", x, indices, values, reduce=reduce, **natives)


many_rows = (normal().rows_of(30), ints_below(1 / 30, 1 / 30), normal().rows_of(30))
wide_rows = (normal((1000, 30)), ints_below(1000, 1 / 30), normal().rows_of(30))
ANY_WINNER = {"torch": "any one of the rows for a repeated index may win"}

ROWS = [
    at("get", "integers", normal(), ints_below()),
    at("get", "two arrays", normal().square(), square_picks.map(tuple)),
    at("get", "columns", normal().rows_of(100), ints_below(100, 50).map(lambda i: np.s_[:, i])),
    at("get", "mask", normal(), mask()),
    at("set", "permutation", normal(), permutation, normal()),
    at("set", "rows", normal().rows_of(30), permutation.map(lambda p: p[p < len(p) // 60]), 1.0),
    at("set", "rows from rows", *many_rows, differs=ANY_WINNER),
    at("set", "mask", normal(), mask(), 0.0),
    at("set", "sparse mask", normal(), mask(0.01), 0.0),
    at("set", "slice", normal(), np.s_[1::2], 0.0),
    at("add", "slice", normal(), np.s_[10:], 1.0),
    at("add", "mask", normal(), mask(), 1.0),
    at("add", "sparse mask", normal(), mask(0.01), 1.0),
    at(
        "add",
        "two arrays",
        normal().square(),
        square_picks.map(tuple),
        normal(),
        numpy=in_place("add"),
        torch=lambda torch, x, index, values: x.index_put(index, values, accumulate=True),
    ),
    at("divide", "integers", normal(), ints_below(), uniform(1.0, 1, 2), numpy=in_place("divide")),
    reduction("sum", "add", "1000 slots", normal(1000), ints_below(1000), normal()),
    reduction("sum", "add", "n slots", normal(), ints_below(), normal()),
    reduction("sum", "add", "float32", normal().float32(), ints_below(), normal().float32()),
    reduction("sum", "add", "rows of 30", *wide_rows),
    reduction("max", "maximum", "1000 slots", normal(1000), ints_below(1000), normal()),
    reduction("max", "maximum", "rows of 30", *wide_rows),
    Row(
        "put_along_axis",
        "rows of 100",
        normal().rows_of(100),
        normal().rows_of(100).map(np.argsort),
        normal().rows_of(100),
        1,
        inplace=False,
        numpy=in_place("put_along_axis"),
        jax="put_along_axis",
        torch=lambda torch, x, indices, values, axis: x.scatter(axis, indices, values),
    ),
    Row(
        "fill_diagonal",
        "square",
        normal().square(),
        1.0,
        inplace=False,
        numpy=in_place("fill_diagonal"),
        jax="fill_diagonal",
        torch=lambda torch, x, value: x.clone().fill_diagonal_(value),
    ),
    Row(
        "diagonal_scatter",
        "square",
        normal().square(),
        normal().square().map(lambda x: x[0]),
        numpy=in_place("fill_diagonal"),
    ),
    Row(
        "diagonal_scatter",
        "transposed",
        normal().square().map(np.transpose),
        normal().square().map(lambda x: x[0]),
        numpy=in_place("fill_diagonal"),
    ),
    Row("diag_embed", "vector", normal().square().map(lambda x: x[0]), numpy="diag"),
    Row("diag_embed", "rows of 8", normal(1 / 8).rows_of(8), numpy=None),
]
