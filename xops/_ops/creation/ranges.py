"""Geometric sequences."""

import math
from typing import Any

import numpy as np

from ... import _primitives as prims
from ..._args import (
    Place,
    as_axis,
    as_count,
    as_flag,
    broadcast_shape,
    check_allocatable,
    locate,
)
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._dtypes import PYTHON_TYPES
from ..._primitives.powers import spaced_exponents, steps
from ..._types import Array, ArrayLike, Device, DType, DTypeLike, Namespace
from .._spacing import in_widest, sample_dtype, snapped_to_integers


@op
def geomspace(
    call: Call,
    start: ArrayLike,
    stop: ArrayLike,
    num: int | Array = 50,
    endpoint: bool = True,
    dtype: DTypeLike | None = None,
    axis: int = 0,
    *,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a geometric progression from `start` to `stop`, evenly spaced on a log scale.

    Between real ends of opposite signs, the inner samples are NaN. Complex samples take the shorter
    way round zero.

    Parameters
    ----------
    start, stop : array_like
        The first and last sample, which broadcast together. They must not be zero. For arrays,
        checking that waits for a GPU.
    num : int or array, default 50
        The number of samples. An array must hold one integer, and cannot be traced.
    endpoint : bool, default True
        Whether the last sample is at `stop`. Otherwise it is one step short of it.
    dtype : dtype, optional
        By default, the floating dtype of the array arguments, or the backend's default if there are
        none. An integer dtype truncates the true value, where NumPy truncates a rounded one.
        Checking that the values fit it waits for a GPU; under tracing they are clamped.
    axis : int, default 0
        The axis of the result along which the samples lie.
    device : device, optional
        The device of the result. By default, that of `like` or of the array arguments.
    xp : namespace, optional
        The library of the result. By default, that of `like`, of the array arguments or of the
        namespace that this function came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The broadcast shape of the arguments, with an axis of length `num` inserted, in `dtype`.

    Raises
    ------
    TypeError
        If `num` is not an integer, or `dtype` is bool, or is real while an end is complex.
    ValueError
        If an end is zero, the ends do not broadcast, `num` is negative, or a sample does not fit an
        integer `dtype`.
    numpy.exceptions.AxisError
        If `axis` is out of range.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.logspace : Takes the exponents of the ends instead.
    xops.numpy.linspace : Spaces samples by a constant difference.

    Examples
    --------
    >>> xops.geomspace(1, 1000, 4)
    array([   1.,   10.,  100., 1000.])
    >>> xops.geomspace(-1, -256, 9, dtype=int)
    array([  -1,   -2,   -4,   -8,  -16,  -32,  -64, -128, -256])
    """
    num, endpoint = as_count(call, "num", num), as_flag(call, "endpoint", endpoint)
    given = {"start": start, "stop": stop}
    place = locate(call, given, like=like, xp=xp, device=device)
    backend = place.backend
    given = {
        name: x if type(x) in PYTHON_TYPES else convert(call, name, x, place)
        for name, x in given.items()
    }
    dtype = sample_dtype(call, place, list(given.values()), dtype)
    ends = {
        name: _nonzero(call, name, backend, x, in_widest(place, x)) for name, x in given.items()
    }
    shape = broadcast_shape(call, **ends)
    axis = as_axis(call, axis, len(shape) + 1)
    check_allocatable(call, "num", (num, *shape))

    traits = backend.traits[dtype]
    start, stop = backend.xp.broadcast_arrays(*ends.values())
    with backend.quiet():
        if traits.kind == "c":
            samples = _spiral(backend, start, stop, num, endpoint, dtype)
        else:
            samples = _line(
                backend, start, stop, num, endpoint, dtype if traits.kind == "f" else None
            )
        samples = _with_ends(backend, samples, start, stop, endpoint)
        if traits.is_integer:
            samples = _as_integers(call, backend, samples, start, stop, dtype)
            # Integer ends are put back as given, since even the widest float may round them.
            first, last = [_integer_end(place, x, dtype) for x in given.values()]
            samples = _with_ends(backend, samples, first, last, endpoint)
    return backend.xp.moveaxis(samples, 0, axis) if axis else samples


def _nonzero(call: Call, name: str, backend: Backend, given: ArrayLike, end: Array) -> Array:
    def error() -> Exception:
        return call.value_error(f"{name} must not be zero, which no geometric sequence reaches")

    if type(given) not in PYTHON_TYPES:
        return backend.require(end, end != 0, error)
    if given == 0:
        raise error()
    return end


def _line(
    backend: Backend, start: Array, stop: Array, num: int, endpoint: bool, dtype: DType | None
) -> Array:
    xp = backend.xp
    sign = xp.sign(start)
    # Ends of opposite signs give NaN. It is filled in last, to keep it out of the ends' gradients.
    is_real = stop * sign > 0
    first, last = xp.log10(start * sign), xp.log10(xp.where(is_real, stop * sign, 1.0))
    # `logspace` makes powers of ten exact, but is too slow to use for many series at once.
    if start.ndim == 0:
        sizes = logspace(first, last, num, endpoint, dtype=dtype)
    else:
        offsets = (
            steps(backend, num, first, first.ndim) * (last - first) / max(num - int(endpoint), 1)
        )
        sizes = 10.0 ** (first + offsets)
        sizes = sizes if dtype is None else backend.cast(sizes, dtype)
    return xp.where(is_real, sizes * backend.cast(sign, sizes.dtype), math.nan)


def _spiral(
    backend: Backend, start: Array, stop: Array, num: int, endpoint: bool, dtype: DType
) -> Array:
    xp = backend.xp
    wide = backend.dtype("complex128", backend.device(start))
    start, stop = backend.cast(start, wide), backend.cast(stop, wide)
    turn = xp.imag(xp.log(stop) - xp.log(start))
    turn = xp.where(xp.abs(turn) > math.pi, turn - 2 * math.pi * xp.sign(turn), turn)
    angles = steps(backend, num, turn, turn.ndim) * turn / max(num - int(endpoint), 1)
    sizes = _line(backend, xp.abs(start), xp.abs(stop), num, endpoint, None)
    directions = start / xp.abs(start) * xp.exp(1j * backend.cast(angles, wide))
    return backend.cast(sizes * directions, dtype)


def _with_ends(
    backend: Backend, samples: Array, start: Array | None, stop: Array | None, endpoint: bool
) -> Array:
    """The samples, with the first and last replaced by any ends that are given."""
    xp, num = backend.xp, samples.shape[0]

    def row(end: Array) -> Array:
        return xp.broadcast_to(backend.cast(end, samples.dtype), (1, *samples.shape[1:]))

    first = [row(start)] if start is not None and num > 0 else []
    last = [row(stop)] if stop is not None and endpoint and num > 1 else []
    return xp.concat([*first, samples[len(first) : num - len(last), ...], *last])


def _as_integers(
    call: Call, backend: Backend, samples: Array, start: Array, stop: Array, dtype: DType
) -> Array:
    xp = backend.xp
    # An exponent's rounding error grows with the ends, and the power magnifies it.
    error = 2 + 2 * (xp.abs(xp.log(xp.abs(start))) + xp.abs(xp.log(xp.abs(stop))))
    slack = backend.traits[samples.dtype].eps * error * xp.abs(samples)
    return snapped_to_integers(call, backend, backend.detach(samples), backend.detach(slack), dtype)


def _integer_end(place: Place, end: ArrayLike, dtype: DType) -> Array | None:
    backend, device = place
    if type(end) not in PYTHON_TYPES:
        return end if backend.traits[end.dtype].is_integer else None
    least, greatest = backend.traits[dtype].bounds
    fits = type(end) is int and least <= end <= greatest
    return backend.scalar(end, dtype, device) if fits else None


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
    """Raise `base` to evenly spaced exponents, which gives samples on a log scale.

    The ends, and every whole exponent ``k``, give ``base**k`` itself at any `num`.

    Parameters
    ----------
    start, stop : array_like
        The first and last exponent. They broadcast with each other and with `base`.
    num : int or array, default 50
        The number of samples. An array must hold one integer, and cannot be traced.
    endpoint : bool, default True
        Whether the last sample is at `stop`. Otherwise it is one step short of it.
    base : array_like, default 10.0
        The number that is raised to each exponent.
    dtype : dtype, optional
        By default, the floating dtype of the array arguments, or the backend's default if there are
        none. An integer dtype truncates the true value, where NumPy truncates a rounded one.
        Checking that the values fit it waits for a GPU; under tracing they are clamped.
    axis : int, default 0
        The axis of the result along which the samples lie.
    device : device, optional
        The device of the result. By default, that of `like` or of the array arguments.
    xp : namespace, optional
        The library of the result. By default, that of `like`, of the array arguments or of the
        namespace that this function came from, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The broadcast shape of the arguments, with an axis of length `num` inserted, in `dtype`.

    Raises
    ------
    TypeError
        If `num` is not an integer, `endpoint` is not a bool, or `dtype` is bool, or is real while
        an argument is complex.
    ValueError
        If the arguments do not broadcast, `num` is negative, or a sample does not fit an integer
        `dtype`.
    numpy.exceptions.AxisError
        If `axis` is out of range.
    MemoryError
        If the result would be too large.

    See Also
    --------
    xops.geomspace : Takes the ends themselves instead of their exponents.
    xops.numpy.linspace : Spaces samples by a constant difference.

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

    # Floats would round large whole powers, so those are computed again in integers.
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
