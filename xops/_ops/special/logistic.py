"""The logistic function and softmax, with SciPy's names and defaults."""

from ..._call import Call, body_of, op
from ..._types import Array, ArrayLike, Axes
from .. import log_domain
from ..elementwise import sigmoid


@op
def expit(call: Call, x: ArrayLike, /) -> Array:
    """Compute the logistic sigmoid, ``1 / (1 + exp(-x))``, without overflow.

    This is `xops.sigmoid` under SciPy's name. It is defined for every real `x`, and rises from 0 at
    -inf to 1 at inf.

    Parameters
    ----------
    x : array_like
        The logits, or log-odds.

    Returns
    -------
    array
        The probabilities, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is complex or not numeric.

    See Also
    --------
    xops.special.logit : The inverse.
    xops.special.log_expit : The logarithm, for where this underflows or rounds to 1.

    Examples
    --------
    >>> xops.special.expit([-1000, 0])
    array([0. , 0.5])
    """
    return body_of(sigmoid)(call, x)


@op
def softmax(call: Call, x: ArrayLike, axis: Axes | None = None) -> Array:
    """Compute ``exp(x) / sum(exp(x))`` without overflow, by default over the whole array.

    This is `xops.softmax` with SciPy's default for `axis`. An element of -inf gets a weight of 0. A
    slice that holds NaN or inf, or nothing but -inf, is all NaN.

    Parameters
    ----------
    x : array_like
        The logits, or unnormalised log-probabilities.
    axis : int or sequence of int, optional
        The axes over which the result sums to 1. By default, all of them.

    Returns
    -------
    array
        The probabilities, in the shape of `x`. A floating dtype is kept, and integers give float64.

    Raises
    ------
    TypeError
        If `x` is not real, or an axis is not an integer.
    ValueError
        If an axis is repeated.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.softmax : Works along the last axis by default, as for a batch of logits.
    xops.special.log_softmax : The logarithm, for where this underflows.

    Examples
    --------
    >>> xops.special.softmax([[1], [1]])
    array([[0.5],
           [0.5]])
    """
    return body_of(log_domain.softmax)(call, x, axis)


@op
def log_softmax(call: Call, x: ArrayLike, axis: Axes | None = None) -> Array:
    """Compute ``x - logsumexp(x)``, the logarithm of `softmax`, by default over the whole array.

    This is `xops.log_softmax` with SciPy's default for `axis`. It stays accurate where `softmax`
    underflows to 0 or rounds to 1. A slice that holds NaN or inf, or nothing but -inf, is all NaN.

    Parameters
    ----------
    x : array_like
        The logits, or unnormalised log-probabilities.
    axis : int or sequence of int, optional
        The axes over which to normalise. By default, all of them.

    Returns
    -------
    array
        The log-probabilities, in the shape of `x`. A floating dtype is kept, and integers give
        float64.

    Raises
    ------
    TypeError
        If `x` is not real, or an axis is not an integer.
    ValueError
        If an axis is repeated.
    numpy.exceptions.AxisError
        If an axis is out of range.

    See Also
    --------
    xops.log_softmax : Works along the last axis by default, as for a batch of logits.
    xops.special.softmax : The probabilities themselves.
    xops.special.logsumexp : The normalising term alone.

    Examples
    --------
    >>> xops.special.log_softmax([[1], [1]])
    array([[-0.69314718],
           [-0.69314718]])
    """
    return body_of(log_domain.log_softmax)(call, x, axis)
