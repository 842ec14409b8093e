from typing import Any

import numpy as np

from ... import _primitives as prims
from ..._args import (
    Place,
    as_axis,
    as_count,
    broadcast_shape,
    check_allocatable,
    locate,
)
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.powers import spaced_exponents
from ..._types import Array, ArrayLike, Device, DType, DTypeLike, Namespace
from .._spacing import in_widest, sample_dtype, snapped_to_integers


@op
def logspace(
    call: Call,
    start: ArrayLike,
    stop: ArrayLike,
    num: int | Array = 50,
    endpoint: bool = True,
    base: ArrayLike = 10.0,
    dtype: DTypeLike | None = None,
    axis: int = 0,
    *,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Raise `base` to evenly spaced exponents.

    The ends, and every whole exponent ``k``, give ``base**k`` itself at any `num`.

    Parameters
    ----------
    start, stop : array_like
        The first and last exponent. They broadcast with each other and with `base`.
    num : int or integer array of one element
        The number of samples. An array is read at once, so it cannot be traced.
    endpoint : bool
        Whether `stop` is the last sample, or the one after it.
    base : array_like
    dtype : dtype, optional
        By default the floating dtype of the array arguments, or else the backend's default. An
        integer dtype truncates the true value, and raises if that does not fit: a check that
        waits for a GPU. Under tracing, such values are clamped instead.
    axis : int
        Where the samples go in the result.
    device, xp, like : optional
        The device and library of the result, or an array that has both. By default those of the
        array arguments, or else NumPy.

    Returns
    -------
    array
        The broadcast shape of the arguments, with an axis of length `num` inserted.

    Examples
    --------
    >>> xops.logspace(0, 3, 4)
    array([   1.,   10.,  100., 1000.])
    >>> xops.logspace(0, 1, 4, base=1000, dtype="int64")
    array([   1,   10,  100, 1000])
    """
    num = as_count(call, "num", num)
    if type(endpoint) is not bool and not isinstance(endpoint, np.bool):
        raise call.type_error(
            f"endpoint must be True or False, got {describe(endpoint)}; pass a base as base="
        )
    divisions = max(num - 1 if endpoint else num, 1)
    given = {"base": base, "start": start, "stop": stop}
    backend, _ = place = locate(call, given, like=like, xp=xp, device=device)
    operands = {
        name: x if type(x) in PYTHON_TYPES else convert(call, name, x, place)
        for name, x in given.items()
    }
    dtype = sample_dtype(call, place, list(operands.values()), dtype)
    wide = {name: in_widest(place, x) for name, x in operands.items()}
    shape = broadcast_shape(call, **wide)
    axis = as_axis(call, axis, len(shape) + 1)
    check_allocatable(call, "num", (num, *shape))

    base, start, stop = wide.values()
    if (traits := backend.traits[dtype]).is_inexact:
        samples = prims.geometric_series(backend, base, start, stop, num, divisions, traits.name)
    else:
        with backend.quiet():
            exponents = spaced_exponents(backend, start, stop, num, divisions, len(shape))
            samples = _integer_powers(call, place, operands["base"], wide, exponents, dtype)
    return backend.xp.moveaxis(samples, 0, axis) if axis else samples


def _integer_powers(
    call: Call,
    place: Place,
    given_base: Any,
    wide: dict[str, Array],
    exponents: Array,
    dtype: DType,
) -> Array:
    backend, device = place
    xp = backend.xp
    base, exponents = backend.detach(wide["base"]), backend.detach(exponents)
    powers = xp.pow(base, exponents)
    # An exponent's rounding error grows with the ends, and the power magnifies it.
    reach = backend.detach(xp.abs(wide["start"]) + xp.abs(wide["stop"]))
    error = 2 + reach * (1 + xp.abs(xp.log(xp.abs(base))))
    slack = backend.traits[base.dtype].eps * error * xp.abs(powers)
    integers = snapped_to_integers(call, backend, powers, slack, dtype)

    # Floats run out of digits before integers do, so whole powers are taken again as integers.
    signed = backend.dtype("int64", device)
    limit = backend.traits[signed].bounds[1]
    base_is_whole = (xp.trunc(base) == base) & (xp.abs(base) < float(limit + 1))
    whole_base = backend.cast(xp.where(base_is_whole, base, 0.0), signed)
    if type(given_base) is int and abs(given_base) <= limit:
        whole_base = backend.scalar(given_base, signed, device)
    elif type(given_base) not in PYTHON_TYPES and backend.traits[given_base.dtype].is_integer:
        whole_base = backend.cast(given_base, signed)
    least, greatest = backend.traits[dtype].bounds
    is_exact = base_is_whole & (xp.trunc(exponents) == exponents) & (exponents >= 0)
    is_exact = (
        is_exact & (exponents <= 64) & (powers >= float(least)) & (powers < float(greatest + 1))
    )
    exact = xp.pow(whole_base, backend.cast(xp.where(is_exact, exponents, 0.0), signed))
    return xp.where(is_exact, backend.cast(exact, dtype), integers)
