from typing import Any

import numpy as np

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
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._types import Array, ArrayLike, Device, DType, DTypeLike, Namespace
from .._spacing import corrected, in_widest, sample_dtype, snapped_to_integers, steps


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
    operands = {"base": base, "start": start, "stop": stop}
    are_reals = {type(base), type(start), type(stop)} <= {int, float}
    place = locate(call, {} if are_reals else operands, like=like, xp=xp, device=device)
    backend, device = place
    if not are_reals:
        operands = {
            name: x if type(x) in PYTHON_TYPES else convert(call, name, x, place)
            for name, x in operands.items()
        }
    dtype = sample_dtype(call, place, list(operands.values()), dtype, are_reals)
    kind = backend.traits[dtype].kind

    if are_reals and kind == "f":
        as_axis(call, axis, 1)
        check_allocatable(call, "num", (num,))
        floats = float(base), float(start), float(stop)
        samples = backend.shortcut("logspace", *floats, num, divisions, dtype, device)
        if samples is not None:
            return samples

    wide = {name: in_widest(place, x) for name, x in operands.items()}
    shape = broadcast_shape(call, **wide)
    axis = as_axis(call, axis, len(shape) + 1)
    check_allocatable(call, "num", (num, *shape))
    samples = None
    if kind == "f" and not are_reals:
        samples = backend.shortcut("logspace", *wide.values(), num, divisions, dtype, device)
    if samples is None:
        with backend.quiet():
            exponents = _exponents(backend, wide["start"], wide["stop"], num, divisions, len(shape))
            if kind in "iu":
                samples = _integer_powers(call, place, operands["base"], wide, exponents, dtype)
            else:
                samples = backend.cast(_powers(backend, wide["base"], exponents), dtype)
    return backend.xp.moveaxis(samples, 0, axis) if axis else samples


def _exponents(
    backend: Backend, start: Array, stop: Array, num: int, divisions: int, ndim: int
) -> Array:
    """Evenly spaced values with exact ends, made whole where only rounding says otherwise."""
    xp = backend.xp
    position = steps(backend, num, start, ndim)
    offset = xp.divide(position * (stop - start), divisions)
    exponents = start + offset
    whole = xp.round(xp.real(exponents))
    slack = 2 * backend.traits[position.dtype].eps * (xp.abs(start) + xp.abs(offset))
    exponents = corrected(backend, exponents, xp.abs(exponents - whole) <= slack, whole)
    return xp.where(position == 0, start, xp.where(position == divisions, stop, exponents))


def _powers(backend: Backend, base: Array, exponents: Array) -> Array:
    xp = backend.xp
    if all(backend.traits[x.dtype].kind == "f" for x in (base, exponents)):
        return _real_powers(backend, base, exponents)
    dtype = xp.result_type(base.dtype, exponents.dtype)
    base, exponents = backend.cast(base, dtype), backend.cast(exponents, dtype)
    powers = xp.pow(base, exponents)
    # A complex power goes through logarithms, and so misses even 10**2.
    reals = _real_powers(backend, xp.real(base), xp.real(exponents))
    is_real = (xp.imag(base) == 0) & (xp.imag(exponents) == 0) & xp.isfinite(reals)
    return xp.where(
        is_real & ~xp.isfinite(powers), reals, corrected(backend, powers, is_real, reals)
    )


def _real_powers(backend: Backend, base: Array, exponents: Array) -> Array:
    """Vectorised `pow` can be one unit off, even at 10**-5: go by the nearest integer instead."""
    xp = backend.xp
    powers = xp.pow(base, exponents)
    is_reciprocal = exponents < 0
    integers = xp.round(xp.where(is_reciprocal, 1 / powers, powers))
    is_whole = (xp.round(exponents) == exponents) & (xp.round(base) == base) & (base != 0)
    is_resolved = xp.abs(integers) < 1 / (4 * backend.traits[powers.dtype].eps)
    exact = xp.where(is_reciprocal, 1 / integers, integers)
    return corrected(backend, powers, is_whole & is_resolved, exact)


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
