"""Cosine and sine transforms, as in `scipy.fft`."""

from ... import _primitives as prims
from ..._args import (
    as_axis,
    as_choice,
    as_flag,
    as_integer,
    check_allocatable,
    check_holdable,
    check_known_sizes,
)
from ..._call import Call, op
from ..._primitives.formulas import complex_from
from ..._primitives.transforms import Transform
from ..._shapes import element_count, extent
from ..._standard._precision import narrowed, widened_array
from ..._standard.fft import Norm
from ..._types import Array, ArrayLike

__all__ = ["dct", "dst", "idct", "idst"]

_OPPOSITE_NORMS = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def _transformed(
    call: Call,
    x: ArrayLike,
    type: int,
    n: int | None,
    axis: int,
    norm: Norm,
    orthogonalize: bool | None,
) -> Array:
    backend, x, dtype = widened_array(call, x)
    xp, name, axis = backend.xp, call.name.removeprefix("i"), as_axis(call, axis, x.ndim)
    if (type := as_integer(call, "type", type)) not in (1, 2, 3, 4):
        raise call.value_error(f"type must be 1, 2, 3 or 4, got {type}")
    scaling = "backward" if norm is None else as_choice(call, "norm", norm, _OPPOSITE_NORMS)
    is_orthogonal = scaling == "ortho" if orthogonalize is None else orthogonalize
    if name != call.name:
        type, scaling = {2: 3, 3: 2}.get(type, type), _OPPOSITE_NORMS[scaling]
    how = Transform(name, type, scaling, as_flag(call, "orthogonalize", is_orthogonal))

    check_known_sizes(call, *x.shape)
    length, least = extent(x, axis), 2 if how[:2] == ("dct", 1) else 1
    n = length if n is None else as_integer(call, "n", n)
    if n is not None and n < least:
        raise call.value_error(f"this transform needs a length of at least {least}, got {n}")
    lanes = xp.moveaxis(x, axis, -1)
    if n != length:
        shape = (*lanes.shape[:-1], n if length is None else max(n - length, 0))  # type: ignore[operator]
        check_holdable(call, "n", [n])
        check_allocatable(call, "n", shape)
        zeros = xp.zeros(shape, dtype=x.dtype, device=backend.device(x))
        lanes = xp.concat([lanes, zeros], axis=-1)[..., :n]

    if element_count(lanes) == 0:
        result = xp.asarray(lanes, copy=True)
    elif backend.traits[x.dtype].kind == "c":
        parts = [prims.real_transform(backend, part(lanes), how) for part in (xp.real, xp.imag)]
        result = complex_from(backend, *parts)
    else:
        result = prims.real_transform(backend, lanes, how)
    return narrowed(backend, xp.moveaxis(result, -1, axis), dtype)


@op
def dct(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """Compute the discrete cosine transform (DCT) along an axis.

    The definitions are those of `scipy.fft.dct`. For the default type and norm, element ``k`` is
    the sum of ``2 * x[j] * cos(pi * k * (j + 1/2) / n)``.

    Parameters
    ----------
    x : array_like
        The signal. The real and imaginary parts of a complex one are transformed separately.
    type : {1, 2, 3, 4}, default 2
        The variant, from DCT-I to DCT-IV.
    n : int, optional
        The length of the transform. `x` is cut, or padded with zeros, to this length. By default,
        the length of the axis.
    axis : int, default -1
        The axis to transform.
    norm : {"backward", "ortho", "forward"}, optional
        Which direction is scaled: the inverse with "backward" (the default), the forward transform
        with "forward", or both equally with "ortho".
    orthogonalize : bool, optional
        Whether to weight the end terms so that, with ``norm="ortho"``, the transform's matrix is
        orthogonal. By default it is True for that norm alone.

    Returns
    -------
    array
        The shape of `x`, with length `n` along `axis`. Floating and complex input keeps its dtype,
        even in half precision, which SciPy widens. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `type` or `n` is not an integer.
    ValueError
        If `type` or `norm` is unknown, or the length is less than 1 (less than 2 for type 1).
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.fft.idct : The inverse.
    xops.fft.dst : The sine transform.

    Examples
    --------
    >>> xops.fft.dct([3, 1], norm="ortho") ** 2
    array([8., 2.])
    """
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def idct(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """Compute the inverse discrete cosine transform along an axis.

    It undoes `xops.fft.dct` with the same `type`, `norm` and `orthogonalize`.

    Parameters
    ----------
    x : array_like
        The cosine coefficients, real or complex.
    type : {1, 2, 3, 4}, default 2
        The type of the forward transform to undo.
    n : int, optional
        The length of the transform. `x` is cut, or padded with zeros, to this length. By default,
        the length of the axis.
    axis : int, default -1
        The axis to transform.
    norm : {"backward", "ortho", "forward"}, optional
        Which direction is scaled: the inverse with "backward" (the default), the forward transform
        with "forward", or both equally with "ortho".
    orthogonalize : bool, optional
        Whether to weight the end terms so that, with ``norm="ortho"``, the transform's matrix is
        orthogonal. By default it is True for that norm alone.

    Returns
    -------
    array
        The shape of `x`, with length `n` along `axis`. Floating and complex input keeps its dtype,
        even in half precision, which SciPy widens. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `type` or `n` is not an integer.
    ValueError
        If `type` or `norm` is unknown, or the length is less than 1 (less than 2 for type 1).
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.fft.dct : The forward transform.

    Examples
    --------
    >>> xops.fft.idct(xops.fft.dct([1, 2, 4]))
    array([1., 2., 4.])
    """
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def dst(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """Compute the discrete sine transform (DST) along an axis.

    The definitions are those of `scipy.fft.dst`. For the default type and norm, element ``k`` is
    the sum of ``2 * x[j] * sin(pi * (k + 1) * (j + 1/2) / n)``.

    Parameters
    ----------
    x : array_like
        The signal. The real and imaginary parts of a complex one are transformed separately.
    type : {1, 2, 3, 4}, default 2
        The variant, from DST-I to DST-IV.
    n : int, optional
        The length of the transform. `x` is cut, or padded with zeros, to this length. By default,
        the length of the axis.
    axis : int, default -1
        The axis to transform.
    norm : {"backward", "ortho", "forward"}, optional
        Which direction is scaled: the inverse with "backward" (the default), the forward transform
        with "forward", or both equally with "ortho".
    orthogonalize : bool, optional
        Whether to weight the end terms so that, with ``norm="ortho"``, the transform's matrix is
        orthogonal. By default it is True for that norm alone.

    Returns
    -------
    array
        The shape of `x`, with length `n` along `axis`. Floating and complex input keeps its dtype,
        even in half precision, which SciPy widens. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `type` or `n` is not an integer.
    ValueError
        If `type` or `norm` is unknown, or the length is less than 1.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.fft.idst : The inverse.
    xops.fft.dct : The cosine transform.

    Examples
    --------
    >>> xops.fft.dst([1, 2, 3]).round(3)
    array([ 8.   , -3.464,  4.   ])
    """
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def idst(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """Compute the inverse discrete sine transform along an axis.

    It undoes `xops.fft.dst` with the same `type`, `norm` and `orthogonalize`.

    Parameters
    ----------
    x : array_like
        The sine coefficients, real or complex.
    type : {1, 2, 3, 4}, default 2
        The type of the forward transform to undo.
    n : int, optional
        The length of the transform. `x` is cut, or padded with zeros, to this length. By default,
        the length of the axis.
    axis : int, default -1
        The axis to transform.
    norm : {"backward", "ortho", "forward"}, optional
        Which direction is scaled: the inverse with "backward" (the default), the forward transform
        with "forward", or both equally with "ortho".
    orthogonalize : bool, optional
        Whether to weight the end terms so that, with ``norm="ortho"``, the transform's matrix is
        orthogonal. By default it is True for that norm alone.

    Returns
    -------
    array
        The shape of `x`, with length `n` along `axis`. Floating and complex input keeps its dtype,
        even in half precision, which SciPy widens. Bools and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not numeric, or `type` or `n` is not an integer.
    ValueError
        If `type` or `norm` is unknown, or the length is less than 1.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.fft.dst : The forward transform.

    Examples
    --------
    >>> xops.fft.idst(xops.fft.dst([1, 2, 4]))
    array([1., 2., 4.])
    """
    return _transformed(call, x, type, n, axis, norm, orthogonalize)
