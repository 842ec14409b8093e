"""Elementwise functions with options: clip and round."""

import builtins
from typing import Any

from .. import _primitives as prims
from .._args import as_array, as_integer
from .._backends import Backend
from .._call import Call, op
from .._types import Array, ArrayLike
from ._operands import operand_beside
from ._precision import beside_scalar, narrowed, widened


@op
def clip(
    call: Call,
    x: ArrayLike,
    /,
    min: ArrayLike | None = None,
    max: ArrayLike | None = None,
    *,
    a_min: ArrayLike | None = None,
    a_max: ArrayLike | None = None,
) -> Array:
    """Limit each element of `x` to the range from `min` to `max`.

    A bound of None leaves that side open. `a_min` and `a_max` are NumPy's names for the bounds. The
    result has the dtype of `x`, unless a bound is of a higher kind, such as a float for integer
    `x`.

    Notes
    -----
    An integer bound need not fit the dtype of `x`. On PyTorch and JAX, an element that lies on a
    bound gets the whole gradient. On PyTorch, xops adds bools and the unsigned dtypes wider than 8
    bits.
    """
    if (a_min is not None and min is not None) or (a_max is not None and max is not None):
        raise call.type_error(
            "give min or a_min, and max or a_max, but not both names of one bound"
        )
    backend, x = as_array(call, "x", x)
    min, max = min if a_min is None else a_min, max if a_max is None else a_max
    min = operand_beside(call, x, "min", min)
    max = operand_beside(call, x, "max", max)
    if backend.traits[x.dtype].kind != "f":
        x = _raised_to_kind(backend, _raised_to_kind(backend, x, min), max)
    return backend.xp.clip(x, min, max)


def _raised_to_kind(backend: Backend, x: Array, bound: Any) -> Array:
    if bound is None:
        return x
    if backend.traits[x.dtype].kind != "b" and (
        isinstance(bound, int)
        or not (isinstance(bound, (float, complex)) or backend.traits[bound.dtype].is_inexact)
    ):
        return x
    x = beside_scalar(backend, x, bound)
    return backend.cast(x, backend.xp.result_type(x, bound))


@op
def round(call: Call, x: ArrayLike, /, decimals: int = 0) -> Array:
    """Round each element of `x` to `decimals` decimal places, with ties going to the even digit.

    A negative `decimals` rounds to tens, hundreds and so on. The result has the dtype of `x`.

    Notes
    -----
    On PyTorch, xops adds complex numbers, whose two parts are rounded separately.
    """
    backend, x = as_array(call, "x", x)
    decimals = as_integer(call, "decimals", decimals)
    if not backend.traits[x.dtype].is_inexact:
        return _round_integers(backend, x, decimals)
    if decimals == 0:
        return backend.xp.round(x)
    x, dtype = widened(backend, x)
    return narrowed(backend, prims.round_decimals(backend, x, decimals), dtype)


def _round_integers(backend: Backend, x: Array, decimals: int) -> Array:
    xp = backend.xp
    if decimals >= 0:
        return xp.asarray(x, copy=True)
    unit = 10 ** builtins.min(-decimals, 20)
    if unit > backend.traits[x.dtype].bounds[1]:
        return xp.zeros_like(x)
    units = xp.floor_divide(x, unit)
    # Adding 1 where `units` is odd makes a tie round up to the even multiple.
    rest = xp.add(xp.remainder(x, unit), xp.bitwise_and(units, 1))
    return xp.multiply(xp.add(units, backend.cast(xp.greater(rest, unit // 2), x.dtype)), unit)
