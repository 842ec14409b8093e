"""Sums and normalisations of exponentials, computed so that they cannot overflow."""

import math
from typing import Any

from .. import _primitives as prims
from .._args import as_axes, as_flag
from .._call import Call, op
from .._primitives.differences import difference, loses_digits
from .._primitives.exponentials import peak_of, signed_logsumexp
from .._primitives.precision import floating_dtype, without_half, working_dtype
from .._types import Array, ArrayLike, Axes
from ._ufuncs import ANY, REAL, operands

__all__ = ["log_softmax", "logsumexp", "softmax"]


@op
def logsumexp(
    call: Call,
    a: ArrayLike,
    axis: Axes | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: bool = False,
) -> Any:
    """Compute ``log(sum(b * exp(a)))`` without overflow, and accurately even close to zero.

    Parameters
    ----------
    a : array_like
        The exponents, such as log probabilities. They may be complex.
    axis : int or sequence of int, optional
        The axes to sum over; by default, all. An empty sum gives -inf.
    b : array_like, optional
        Weights, which broadcast with `a`. A weight of 0 removes its term, even NaN or infinity.
    keepdims : bool, default False
        Whether to keep the summed axes, with length 1.
    return_sign : bool, default False
        Whether to return the logarithm of the sum's magnitude together with its sign. Otherwise a
        negative real sum gives NaN.

    Returns
    -------
    array or tuple of array
        The logarithm or, with `return_sign`, ``(logarithm, sign)``, in the broadcast shape without
        `axis`. The dtype is the one that the inputs promote to, or float64 for integers and bools.
        For complex input with `return_sign`, the logarithm is real and the sign is the sum divided
        by its magnitude.

    Raises
    ------
    TypeError
        If `a` or `b` is not numeric.
    ValueError
        If `a` and `b` do not broadcast, or `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.logcumsumexp : Gives the running result along an axis.
    xops.numpy.logaddexp : Adds two arrays in the log domain, element by element.
    xops.log_softmax : Subtracts this result from its input.

    Examples
    --------
    >>> xops.logsumexp([[1000, 1000], [0, -40]], axis=1)
    array([1.00069315e+03, 4.24835426e-18])
    """
    backend, arrays = operands(call, ANY, a=a) if b is None else operands(call, ANY, a=a, b=b)
    keepdims = as_flag(call, "keepdims", keepdims)
    return_sign = as_flag(call, "return_sign", return_sign)
    xp, traits = backend.xp, backend.traits[arrays[0].dtype]
    arrays = arrays if b is None else xp.broadcast_arrays(*arrays)
    arrays = [without_half(backend, x if x.ndim else x[None]) for x in arrays]
    axes = as_axes(call, axis, arrays[0].ndim)
    if b is None and traits.kind == "f" and not return_sign:
        log = prims.logsumexp(backend, arrays[0], axes, keepdims)
        return backend.cast(log, backend.dtypes[traits.name])

    def finished(x: Array, dtype_name: str) -> Array:
        x = backend.cast(x, backend.dtypes[dtype_name])
        return x if keepdims else xp.squeeze(x, axis=axes)

    with backend.quiet():
        log, sign = signed_logsumexp(backend, axes, *arrays)
        if return_sign:
            return finished(log, traits.component.name), finished(sign, traits.name)
        if traits.kind == "c":
            return finished(log + 1j * xp.atan2(xp.imag(sign), xp.real(sign)), traits.name)
        return finished(xp.where(sign < 0, math.nan, log), traits.name)


@op
def softmax(call: Call, x: ArrayLike, /, axis: Axes | None = -1) -> Array:
    """Compute ``exp(x) / sum(exp(x))`` along one or more axes, without overflow.

    An element of -inf gets weight 0. A slice that holds NaN or +inf, or nothing but -inf, is all
    NaN.

    Parameters
    ----------
    x : array_like
        Real scores, or logits.
    axis : int, sequence of int or None, default -1
        The axes to normalise over. None means all, which is SciPy's default.

    Returns
    -------
    array
        Probabilities that sum to 1 over `axis`, with the shape and dtype of `x`. Integers and bools
        give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    ValueError
        If `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.log_softmax : Gives the logarithms, which do not underflow.
    xops.sigmoid : Turns each logit into a probability on its own.

    Examples
    --------
    >>> xops.softmax([1000, 1000, -np.inf])
    array([0.5, 0.5, 0. ])
    """
    return _normalized(call, x, axis, prims.softmax)


@op
def log_softmax(call: Call, x: ArrayLike, /, axis: Axes | None = -1) -> Array:
    """Compute the logarithm of `softmax`, even where `softmax` itself underflows.

    A result near 0 keeps its relative accuracy. A slice that holds +inf is all NaN, as in PyTorch.

    Parameters
    ----------
    x : array_like
        Real scores, or logits.
    axis : int, sequence of int or None, default -1
        The axes to normalise over. None means all, which is SciPy's default.

    Returns
    -------
    array
        Log probabilities, with the shape and dtype of `x`. Integers and bools give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.
    ValueError
        If `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.softmax : Gives the probabilities themselves.
    xops.logsumexp : Gives the normalising term that this subtracts.

    Examples
    --------
    >>> xops.log_softmax([0, 0, -1000])
    array([-6.93147181e-01, -6.93147181e-01, -1.00069315e+03])
    """
    return _normalized(call, x, axis, prims.log_softmax)


def _normalized(call: Call, x: ArrayLike, axis: Axes | None, normalize: Any) -> Array:
    backend, (x,) = operands(call, REAL, floating=False, x=x)
    axes, dtype = as_axes(call, axis, x.ndim), floating_dtype(backend, x)
    working = working_dtype(backend, dtype)
    if loses_digits(backend, x, working) and 0 not in x.shape:
        x = difference(backend, x, peak_of(backend, x, axes), working)
    return backend.cast(normalize(backend, backend.cast(x, working), axes), dtype)
