"""Symmetric windows. Each is a function of the distance from its centre, which is 1 at the ends."""

import math
import numbers
from collections.abc import Callable
from functools import partial
from typing import Any

from ... import _primitives as prims
from ..._args import (
    Place,
    as_array,
    as_dtype,
    as_integer,
    as_real,
    check_allocatable,
    check_kind,
    check_ndim,
    locate,
)
from ..._args.arrays import convert
from ..._backends import Backend, backend_of
from ..._call import Call, op
from ..._primitives.modified_bessel import bessel_i_parts
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike, Device, DTypeLike, Namespace


@op
def hanning(
    call: Call,
    M: float,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a Hann window: one period of a cosine, raised to run from 0 to 1 and back.

    Parameters
    ----------
    M : int or float
        The number of samples, which must be whole. With 1 the window is ``[1]``, and with fewer it
        is empty.
    dtype : dtype, optional
        A real floating dtype. By default it is the backend's default float, where NumPy always
        gives float64.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like`, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The symmetric window, of shape ``(M,)``. An odd `M` puts a 1 at its centre.

    Raises
    ------
    TypeError
        If `M` is not a number, or `dtype` is not real floating.
    ValueError
        If `M` is not whole.

    See Also
    --------
    xops.hamming : Has a lower first side lobe, but does not reach 0 at the ends.
    xops.kaiser : Has an adjustable shape.

    Examples
    --------
    >>> xops.hanning(5)
    array([0. , 0.5, 1. , 0.5, 0. ])
    """
    place = locate(call, {}, like=like, xp=xp, device=device)
    return _window(call, place, M, dtype, partial(_raised_cosine, 0.5))


@op
def hamming(
    call: Call,
    M: float,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a Hamming window: one period of a cosine, raised to run from 0.08 to 1 and back.

    Parameters
    ----------
    M : int or float
        The number of samples, which must be whole. With 1 the window is ``[1]``, and with fewer it
        is empty.
    dtype : dtype, optional
        A real floating dtype. By default it is the backend's default float, where NumPy always
        gives float64.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like`, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The symmetric window, of shape ``(M,)``. An odd `M` puts a 1 at its centre.

    Raises
    ------
    TypeError
        If `M` is not a number, or `dtype` is not real floating.
    ValueError
        If `M` is not whole.

    See Also
    --------
    xops.hanning : Reaches 0 at the ends, so its side lobes fall off faster.

    Examples
    --------
    >>> xops.hamming(5)
    array([0.08, 0.54, 1.  , 0.54, 0.08])
    """
    place = locate(call, {}, like=like, xp=xp, device=device)
    return _window(call, place, M, dtype, partial(_raised_cosine, 0.54))


@op
def blackman(
    call: Call,
    M: float,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a Blackman window: ``0.42 + 0.5 * cos(t) + 0.08 * cos(2 * t)`` for t from -pi to pi.

    The ends are exactly 0, where NumPy's are slightly negative.

    Parameters
    ----------
    M : int or float
        The number of samples, which must be whole. With 1 the window is ``[1]``, and with fewer it
        is empty.
    dtype : dtype, optional
        A real floating dtype. By default it is the backend's default float, where NumPy always
        gives float64.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like`, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The symmetric window, of shape ``(M,)``. An odd `M` puts a 1 at its centre.

    Raises
    ------
    TypeError
        If `M` is not a number, or `dtype` is not real floating.
    ValueError
        If `M` is not whole.

    See Also
    --------
    xops.hanning : Has a narrower main lobe, but higher side lobes.

    Examples
    --------
    >>> xops.blackman(5)
    array([0.  , 0.34, 1.  , 0.34, 0.  ])
    """
    place = locate(call, {}, like=like, xp=xp, device=device)
    return _window(call, place, M, dtype, _blackman)


@op
def bartlett(
    call: Call,
    M: float,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a Bartlett window: a triangle that runs from 0 to 1 and back.

    Parameters
    ----------
    M : int or float
        The number of samples, which must be whole. With 1 the window is ``[1]``, and with fewer it
        is empty.
    dtype : dtype, optional
        A real floating dtype. By default it is the backend's default float, where NumPy always
        gives float64.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like`, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The symmetric window, of shape ``(M,)``. An odd `M` puts a 1 at its centre.

    Raises
    ------
    TypeError
        If `M` is not a number, or `dtype` is not real floating.
    ValueError
        If `M` is not whole.

    See Also
    --------
    xops.hanning : A smooth taper, with lower side lobes.

    Examples
    --------
    >>> xops.bartlett(5)
    array([0. , 0.5, 1. , 0.5, 0. ])
    """
    place = locate(call, {}, like=like, xp=xp, device=device)
    return _window(call, place, M, dtype, lambda _, distance: 1 - distance)


@op
def kaiser(
    call: Call,
    M: float,
    beta: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    xp: Namespace | None = None,
    like: Array | None = None,
) -> Array:
    """Make a Kaiser window, whose shape is set by `beta`.

    Parameters
    ----------
    M : int or float
        The number of samples, which must be whole. With 1 the window is ``[1]``, and with fewer it
        is empty.
    beta : float or 0-d array
        With 0 the window is a rectangle. Larger values narrow it, which lowers the side lobes of
        its spectrum and widens the main lobe. An array also sets the backend and device of the
        result.
    dtype : dtype, optional
        A real floating dtype. By default it is the backend's default float, where NumPy always
        gives float64.
    device : device, optional
        The device of the result. By default, that of `like`, or else the backend's default.
    xp : namespace, optional
        The library of the result. By default, that of `like`, or else NumPy.
    like : array, optional
        An array whose backend and device the result takes.

    Returns
    -------
    array
        The symmetric window, of shape ``(M,)``. An odd `M` puts a 1 at its centre.

    Raises
    ------
    TypeError
        If `M` or `beta` is not a real number, or `dtype` is not real floating.
    ValueError
        If `M` is not whole, or `beta` is not a scalar.

    See Also
    --------
    xops.hanning : A general-purpose window with no parameter.
    xops.i0 : The Bessel function that defines this window.

    Examples
    --------
    >>> xops.kaiser(5, beta=4).round(4)
    array([0.0885, 0.6334, 1.    , 0.6334, 0.0885])
    """
    place = locate(call, {"beta": beta}, like=like, xp=xp, device=device)
    beta = convert(call, "beta", beta, place)
    check_kind(call, "beta", place.backend, beta, "biuf")
    check_ndim(call, "beta", beta, 0, 0)
    return _window(call, place, M, dtype, partial(_kaiser, widest(place.backend, beta)))


def _raised_cosine(level: float, backend: Backend, distance: Array) -> Array:
    return level + (1 - level) * backend.xp.cos(math.pi * distance)


def _blackman(backend: Backend, distance: Array) -> Array:
    """0.42 + 0.5 cos(t) + 0.08 cos(2t), factored so that the ends are 0 rather than just below."""
    cosine = backend.xp.cos(math.pi * distance)
    return (1 + cosine) * (0.34 + 0.16 * cosine)


def _kaiser(beta: Array, backend: Backend, distance: Array) -> Array:
    xp = backend.xp
    factor, exponent = bessel_i_parts(backend, 0, beta * xp.sqrt((1 - distance) * (1 + distance)))
    peak_factor, peak_exponent = bessel_i_parts(backend, 0, beta)
    return factor / peak_factor * xp.exp(exponent - peak_exponent)


def _window(
    call: Call,
    place: Place,
    length: Any,
    dtype: DTypeLike | None,
    profile: Callable[[Backend, Array], Array],
) -> Array:
    backend, device = place
    xp = backend.xp
    length = _as_length(call, length)
    if dtype is None:
        dtype = backend.default_dtype("real floating", device)
    dtype = as_dtype(call, backend, device, dtype)
    if backend.traits[dtype].kind != "f":
        raise call.type_error(f"dtype must be real floating, got {backend.traits[dtype].name}")
    if length <= 1:
        return xp.ones(max(length, 0), dtype=dtype, device=device)
    wide = backend.dtype("float64", device)
    steps = xp.arange(1 - length % 2, length, 2, dtype=wide, device=device)
    half = prims.map_elements(
        backend, lambda x: backend.cast(profile(backend, xp.divide(x, length - 1)), dtype), steps
    )
    return xp.concat([xp.flip(half[length % 2 :]), half])


def _as_length(call: Call, length: Any) -> int:
    if backend_of(length) is not None and length.ndim == 0:
        backend, length = as_array(call, "M", length)
        if backend.traits[length.dtype].kind == "f":
            length = as_real(call, "M", length)
    if isinstance(length, numbers.Real) and not isinstance(length, numbers.Integral):
        if not float(length).is_integer():
            raise call.value_error(f"M must be a whole number, got {length}")
        length = int(float(length))
    count = as_integer(call, "M", length)
    check_allocatable(call, "M", (count,))
    return count
