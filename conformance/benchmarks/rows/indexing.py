"""Ops that find, make or convert indices."""

import math

import numpy as np

import xops

from ..data import N, ints_below, mask, normal, of_size
from ..row import Row

side = of_size(math.isqrt)
square = normal().square()
three = [normal(), normal(), normal()]


def clipping(name):
    """JAX will not trace the default mode, which raises."""
    return {"torch": None, "jax": lambda jnp, *args: getattr(jnp, name)(*args, mode="clip")}


def triangle(name):
    def on_torch(torch, n):
        return tuple(getattr(torch, name)(n, n))

    return [
        Row(name, "square", side, torch=on_torch),
        Row(f"{name}_from", "square", square, torch=lambda torch, x: on_torch(torch, len(x))),
    ]


def exp(x):
    return xops.compat_namespace(x).exp(x)


def by_mask(library, cond, x, function, fill_value):
    result = library.full_like(x, fill_value)
    result[cond] = function(x[cond])
    return result


def numpy_product(_, *xs):
    return np.stack(np.meshgrid(*xs, indexing="ij", copy=False), axis=-1).reshape(-1, len(xs))


ROWS = [
    Row("flatnonzero", "mask", mask(), torch=lambda torch, x: x.nonzero()[:, 0]),
    Row("flatnonzero", "float64", normal(), torch=lambda torch, x: x.nonzero()[:, 0]),
    Row("argwhere", "square mask", mask().square()),
    Row("argwhere", "sparse square mask", mask(0.01).square()),
    Row("compress", "1-d", mask(), normal(), torch=lambda torch, keep, x: x[keep]),
    Row(
        "compress",
        "columns",
        mask(0.5, 100),
        normal().rows_of(100),
        axis=1,
        torch=lambda torch, keep, x: x[:, keep],
    ),
    Row("extract", "square", mask().square(), square, torch=lambda torch, keep, x: x[keep]),
    Row("choose", "three arrays", ints_below(3), three, **clipping("choose")),
    Row("choose", "table of 20", ints_below(20), normal(20), **clipping("choose")),
    Row("select", "three arrays", [mask(0.2), mask(0.5), mask(0.7)], three, torch=None),
    Row("indices", "square", side.map(lambda n: (n, n)), torch=None),
    Row("ix_", "two arrays", ints_below(), ints_below(), torch=None, view=True),
    Row("diag_indices", "", N, torch=None),
    Row("diag_indices_from", "square", square, torch=None),
    *triangle("tril_indices"),
    *triangle("triu_indices"),
    Row(
        "ravel_multi_index",
        "2-d",
        (ints_below(999), ints_below(99)),
        (999, 999),
        **clipping("ravel_multi_index"),
    ),
    Row("unravel_index", "3-d", ints_below(10**6), (100, 100, 100)),
    Row(
        "one_hot",
        "10 classes",
        ints_below(10, 0.1),
        10,
        dtype="int64",
        numpy=lambda _, x, count, dtype: np.eye(count, dtype=dtype)[x],
        torch=lambda torch, x, count: torch.nn.functional.one_hot(x, count),
    ),
    Row("cartesian_prod", "", normal(0.005), normal(100), numpy=numpy_product),
    Row("apply_where", "", mask(), normal(), exp, fill_value=0.0, native=by_mask),
]
