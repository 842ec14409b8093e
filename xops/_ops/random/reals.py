"""Draws of floats."""

import math
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_dtype, check_kind
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.philox import Draw
from ..._primitives.precision import widest, working_dtype
from ..._types import Array, ArrayLike, DType, DTypeLike, Shape
from .keys import as_key, shape_of_draw, tuple_is_shape


def _as_float_dtype(call: Call, place: Place, dtype: DTypeLike) -> DType:
    found = as_dtype(call, *place, float if dtype is None else dtype)
    if place.backend.traits[found].kind != "f":
        raise call.type_error(f"dtype must be real floating, got {describe(dtype)}")
    return found


def as_parameter(call: Call, name: str, value: ArrayLike, place: Place) -> Array:
    x = convert(call, name, value, place)
    check_kind(call, name, place.backend, x, "biuf")
    return widest(place.backend, x)


def not_negative(call: Call, name: str, value: ArrayLike, place: Place) -> Array:
    x, problem = as_parameter(call, name, value, place), f"{name} must not be negative"
    if isinstance(value, (int, float)) and value < 0:  # unlike `require`, this works under tracing
        raise call.value_error(problem)
    return place.backend.require(x, ~(x < 0), lambda: call.value_error(problem))


def _drawn(backend: Backend, key: Array, draw: Draw, shape: Shape, dtype: DType) -> Array:
    return prims.draws(backend, key, draw, shape, working_dtype(backend, dtype))


def _is_number(value: Any, number: int) -> bool:
    return isinstance(value, (int, float)) and value == number


@op
@tuple_is_shape
def uniform(
    call: Call,
    key: ArrayLike,
    /,
    low: ArrayLike = 0.0,
    high: ArrayLike = 1.0,
    shape: Any = None,
    *,
    dtype: DTypeLike = None,
) -> Array:
    """Draw random floats uniformly from `low` up to but not including `high`.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    low, high : array_like, default 0.0 and 1.0
        The finite ends of the range, which broadcast together. If they are equal, that value is
        drawn.
    shape : int or tuple of int, optional
        The shape of the result, to which the parameters must broadcast; by default, their own. A
        tuple as the last positional argument is always taken as `shape`, so give parameters as
        lists or arrays.
    dtype : dtype, optional
        A real floating dtype; by default float64, or the device's widest. A narrower one gets the
        same numbers, to its precision.

    Returns
    -------
    array
        The samples, with the given `shape` and `dtype`.

    Raises
    ------
    TypeError
        If `key` is not a key, a parameter is complex or a tuple, or `dtype` is not real floating.
    ValueError
        If `high` is below `low`, either is not finite, or they do not broadcast to `shape`.

    See Also
    --------
    xops.random.integers : Draws integers uniformly.
    xops.random.normal : Draws from a Gaussian.

    Examples
    --------
    >>> xops.random.uniform(xops.random.key(0), (2,))
    array([0.39904647, 0.73571278])
    """
    place, words = as_key(call, key, low=low, high=high)
    backend, dtype = place.backend, _as_float_dtype(call, place, dtype)
    if _is_number(low, 0) and _is_number(high, 1):
        shape = shape_of_draw(call, shape)
        units, traits = _drawn(backend, words, Draw("uniform"), shape, dtype), backend.traits[dtype]
        if traits.is_half:  # truncate, since rounding to nearest might give 1
            units = backend.xp.floor(units * 2.0**traits.digits) / 2.0**traits.digits
        return backend.cast(units, dtype)
    start, stop = as_parameter(call, "low", low, place), as_parameter(call, "high", high, place)
    shape = shape_of_draw(call, shape, low=start, high=stop)
    problem = "high must not be below low, and both must be finite"
    is_valid = (start <= stop) & backend.xp.isfinite(start) & backend.xp.isfinite(stop)
    half = backend.require(stop / 2 - start / 2, is_valid, lambda: call.value_error(problem))
    units = _drawn(backend, words, Draw("uniform"), shape, half.dtype)
    with backend.quiet():
        least, greatest = _ends_within(backend, start, stop, dtype)

    def scaled(units: Array, start: Array, half: Array, least: Array, greatest: Array) -> Array:
        return backend.cast(backend.xp.clip(2 * (start / 2 + half * units), least, greatest), dtype)

    return prims.map_elements(backend, scaled, units, start, half, least, greatest)


def _ends_within(backend: Backend, start: Array, stop: Array, dtype: DType) -> tuple[Array, Array]:
    """The least and greatest values of `dtype` in [start, stop), with the ends' gradients.

    If the range holds no such value, both are the one nearest `start`. An end beyond the range of
    `dtype` becomes infinite.
    """
    xp, low, high = backend.xp, backend.detach(start), backend.detach(stop)

    def rounded_and_next(x: Array, towards: float) -> tuple[Array, Array]:
        rounded = backend.cast(x, dtype)
        following = xp.nextafter(rounded, xp.full_like(rounded, towards))
        return widest(backend, rounded), widest(backend, following)

    (first, second), (end, last) = (
        rounded_and_next(low, math.inf),
        rounded_and_next(high, -math.inf),
    )
    least = xp.where((first < low) & (second < high) & xp.isfinite(first), second, first)
    greatest = xp.maximum(xp.where(xp.isfinite(end), last, end), least)
    return least + (start - low), greatest + (stop - high)


@op
def normal(call: Call, key: ArrayLike, /, shape: Any = (), *, dtype: DTypeLike = None) -> Array:
    """Draw from the standard normal (Gaussian) distribution.

    Unlike NumPy's function, it takes no `loc` or `scale`. Use ``loc + scale * normal(key, shape)``
    for another mean and standard deviation.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    shape : int or tuple of int, default ()
        The shape of the result. The default gives one number.
    dtype : dtype, optional
        A real floating dtype; by default float64, or the device's widest. A narrower one gets the
        same numbers, to its precision.

    Returns
    -------
    array
        The samples, with the given `shape` and `dtype`.

    Raises
    ------
    TypeError
        If `key` is not a key, or `dtype` is not real floating.
    ValueError
        If `shape` has a negative length.

    See Also
    --------
    xops.random.uniform : Draws evenly from a range.
    xops.random.default_rng : Makes a generator whose `normal` takes `loc` and `scale`.

    Examples
    --------
    >>> xops.random.normal(xops.random.key(0), 2).round(3)
    array([-0.122, -1.35 ])
    """
    place, words = as_key(call, key)
    dtype = _as_float_dtype(call, place, dtype)
    values = _drawn(place.backend, words, Draw("normal"), shape_of_draw(call, shape), dtype)
    return place.backend.cast(values, dtype)


@op
@tuple_is_shape
def exponential(
    call: Call,
    key: ArrayLike,
    /,
    scale: ArrayLike = 1.0,
    shape: Any = None,
    *,
    dtype: DTypeLike = None,
) -> Array:
    """Draw from the exponential distribution whose mean is `scale`.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    scale : array_like, default 1.0
        The mean, which is 1 over the rate. It must not be negative.
    shape : int or tuple of int, optional
        The shape of the result, to which the parameters must broadcast; by default, their own. A
        tuple as the last positional argument is always taken as `shape`, so give parameters as
        lists or arrays.
    dtype : dtype, optional
        A real floating dtype; by default float64, or the device's widest. A narrower one gets the
        same numbers, to its precision.

    Returns
    -------
    array
        The samples, with the given `shape` and `dtype`.

    Raises
    ------
    TypeError
        If `key` is not a key, a parameter is complex or a tuple, or `dtype` is not real floating.
    ValueError
        If `scale` is negative, or does not broadcast to `shape`.

    See Also
    --------
    xops.random.gamma : Generalises this with a shape parameter.

    Examples
    --------
    >>> xops.random.exponential(xops.random.key(0), [1, 100]).round(2)
    array([ 0.92, 30.69])
    """
    place, words = as_key(call, key, scale=scale)
    dtype, mean = _as_float_dtype(call, place, dtype), not_negative(call, "scale", scale, place)
    shape = shape_of_draw(call, shape, scale=mean)
    values = _drawn(place.backend, words, Draw("exponential"), shape, mean.dtype)
    return place.backend.cast(values if _is_number(scale, 1) else mean * values, dtype)


@op
@tuple_is_shape
def gamma(
    call: Call,
    key: ArrayLike,
    /,
    a: ArrayLike,
    scale: ArrayLike = 1.0,
    shape: Any = None,
    *,
    dtype: DTypeLike = None,
) -> Array:
    """Draw from the gamma distribution, whose mean is ``a * scale``.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    a : array_like
        The distribution's shape parameter, which NumPy calls `shape`. It must not be negative.
    scale : array_like, default 1.0
        The scale, which is 1 over the rate. It must not be negative.
    shape : int or tuple of int, optional
        The shape of the result, to which the parameters must broadcast; by default, their own. A
        tuple as the last positional argument is always taken as `shape`, so give parameters as
        lists or arrays.
    dtype : dtype, optional
        A real floating dtype; by default float64, or the device's widest. A narrower one gets the
        same numbers, to its precision.

    Returns
    -------
    array
        The samples, with the given `shape` and `dtype`.

    Raises
    ------
    TypeError
        If `key` is not a key, a parameter is complex or a tuple, or `dtype` is not real floating.
    ValueError
        If `a` or `scale` is negative, or they do not broadcast to `shape`.

    See Also
    --------
    xops.random.exponential : Covers the case where `a` is 1.

    Notes
    -----
    The gradient with respect to `a` is that of each sample, with the key held fixed. Samples come
    from rejection sampling, and the gradient ignores that `a` also decides which candidates are
    accepted. Its mean is therefore too large by up to 2.5%, at ``a == 1``.

    Examples
    --------
    >>> xops.random.gamma(xops.random.key(0), 3, (100_000,)).mean().round(1)
    np.float64(3.0)
    """
    place, words = as_key(call, key, a=a, scale=scale)
    backend, dtype = place.backend, _as_float_dtype(call, place, dtype)
    a, scale = not_negative(call, "a", a, place), not_negative(call, "scale", scale, place)
    shape = shape_of_draw(call, shape, a=a, scale=scale)
    with backend.quiet():
        return backend.cast(scale * prims.standard_gamma(backend, words, a, shape), dtype)
