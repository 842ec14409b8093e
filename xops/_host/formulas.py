"""Formulas that the build has compiled into the core, from their Python source."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._primitives.formulas import Special
from .._primitives.philox import Draw
from .._types import Shape
from . import core
from .keys import Values

_WORK = 8  # a formula costs about as much as this many simple passes over the data


def long_formula(function: Special[...], *arrays: Values) -> Values | None:
    return _of_floats(function.name, *arrays) if holds(function.name) else None


def formula_gradients(name: str, wanted: Sequence[int], g: Values, y: Any, *args: Values) -> Any:
    """The gradients of the arguments at the positions `wanted`, each in the shape of `g`.

    `y` is the formula's result, or None if its derivative rule does not need that.
    """
    names = [f"{name}_gradient_{position}" for position in wanted]
    if not all(map(holds, names)):
        return None
    return tuple([_of_floats(each, g, g if y is None else y, *args) for each in names])


def _of_floats(name: str, *arrays: Values) -> Values:
    """Run a formula on floating arrays that broadcast. The result has the dtype of the first."""
    shapes, dtype = {x.shape for x in arrays if x.ndim}, arrays[0].dtype
    shape = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    # A half-precision result is computed in float64, so that it is rounded only once.
    out = _run(name, arrays, shape, dtype if dtype in core.FLOATS else np.float64)
    return out.astype(dtype, copy=False)


def draws(key: Values, draw: Draw, shape: Shape, dtype: Any) -> Values | None:
    name = "coarse" if draw.kind == "uniform" and dtype == np.float32 else draw.kind
    if not holds(name):
        return None
    size, (first, skipped) = math.prod(shape), divmod(draw.start, draw.share)
    length = -(-(skipped + size) // draw.share) * draw.share
    out = core.empty(shape if length == size else (length,), dtype)
    inputs = [*_words(key), np.array(first, np.int64), np.array(draw.stream, np.int32)]
    _fill(name, inputs, list(out.reshape(-1, draw.share).T))
    return out if length == size else out[skipped : skipped + size].reshape(shape)


def draws_between(key: Values, first: Values, last: Values, shape: Shape) -> Values | None:
    if not holds("draws_between"):
        return None
    ends = [np.asarray(end).astype(np.int64) for end in (first, last)]
    return _run("draws_between", [*_words(key), *ends], shape, np.int64)


def standard_gamma(key: Values, a: Values, shape: Shape) -> Values | None:
    if not holds("standard_gamma"):
        return None
    return _run("standard_gamma", [*_words(key), a], shape, a.dtype)


def holds(name: str) -> bool:
    return core.is_on() and name in core.compiled.formulas


def _words(key: Values) -> list[Values]:
    return [key[0, ...], key[1, ...]]


def _run(name: str, arrays: Sequence[Values], shape: Shape, dtype: Any) -> Values:
    out = core.empty(shape, dtype)
    _fill(name, [_line(x, shape) for x in arrays], [out.reshape(-1)])
    return out


def _line(x: Values, shape: Shape) -> Values:
    if x.size == 1:
        return core.ready(np.asarray(x).reshape(()))
    return core.flat(x if x.shape == shape else np.broadcast_to(x, shape))


def _fill(name: str, inputs: list[Values], outputs: list[Values]) -> None:
    threads = core.threads_for(_WORK * outputs[0].size)
    core.compiled.formulas[name](inputs, outputs, threads)
