"""The median, quantiles and percentiles. Their bodies are in `_ops/_quantiles/`."""

from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes
from .._quantiles import median_of, quantiles_of


@op
def median(call: Call, a: ArrayLike, axis: Axes | None = None, *, keepdims: bool = False) -> Array:
    """Compute the median: the middle element in sorted order, or the mean of the middle two.

    A slice that is empty or holds a NaN gives NaN. Finite values give a finite median, where
    NumPy's can overflow. PyTorch's `median` differs too: it takes the lower of the middle two.

    On Dask, the input is read once for every 16 bits of its dtype.

    Parameters
    ----------
    a : array_like
        The data. Complex numbers are ordered by their real parts first.
    axis : int or tuple of int, optional
        The axes to reduce. By default, all of them.
    keepdims : bool, default False
        Whether the reduced axes stay in the result, with length 1.

    Returns
    -------
    array
        The shape of `a` without the reduced axes. Floats keep their dtype, and integers give
        float64.

    Raises
    ------
    TypeError
        If `a` is not numeric.
    ValueError
        If `axis` repeats an axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanmedian : Skips NaN.
    xops.quantile : Computes any other quantile, or a weighted median.
    xops.rolling_quantile : Computes a moving median.

    Examples
    --------
    >>> xops.median([[1, 2, 3, 10], [4, 4, 5, 4]], axis=1)
    array([2.5, 4. ])
    """
    return median_of(call, a, axis, keepdims, skip_nan=False)


@op
def quantile(
    call: Call,
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes | None = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    weights: ArrayLike | None = None,
) -> Array:
    """Compute quantiles: the values below which the fractions `q` of the elements lie.

    A slice that is empty or holds a NaN gives NaN. Unlike in NumPy, finite values always give
    finite quantiles, and a quantile that lands on an element is that element, even beside an
    infinity. Checking `weights`, and `q` if it is an array, waits for a GPU.

    On Dask, the input is read once for every 16 bits of its dtype, or once for every 8 bits if `q`
    has many elements. With `weights`, each slice is brought into one chunk.

    Parameters
    ----------
    a : array_like
        Real values.
    q : array_like
        The quantiles to compute, from 0 to 1.
    axis : int or tuple of int, optional
        The axes to reduce. By default, all of them.
    method : str, default "linear"
        How to estimate a quantile that falls between two elements, by NumPy's names. These choose
        an element: "inverted_cdf", "closest_observation", "lower", "higher" and "nearest". These
        interpolate: "linear", "midpoint", "averaged_inverted_cdf", "interpolated_inverted_cdf",
        "hazen", "weibull", "median_unbiased" and "normal_unbiased".
    keepdims : bool, default False
        Whether the reduced axes stay in the result, with length 1.
    weights : array_like, optional
        Non-negative weights, in the shape of `a` or with its lengths along `axis`. They need the
        method "inverted_cdf" or "averaged_inverted_cdf"; NumPy allows only the first. Whole weights
        act as repeat counts, and only the ratios of the weights matter.

    Returns
    -------
    array
        The axes of `q`, then the axes of `a` that were not reduced. Floats keep their dtype,
        whatever that of `q`. Integers give float64 if the method interpolates or the slices are
        empty, and otherwise keep their dtype.

    Raises
    ------
    TypeError
        If `a`, `q` or `weights` is complex or not numeric.
    ValueError
        If `q` is out of range, or `method` is unknown or takes no weights. Also if `weights` has
        the wrong shape or a negative element, or lacks a finite, positive sum in some slice.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanquantile : Skips NaN.
    xops.percentile : Takes `q` from 0 to 100.
    xops.segment_quantile : Computes quantiles by group.

    Examples
    --------
    >>> xops.quantile([1, 2, 3, 10], [0.25, 0.5, 1])
    array([ 1.75,  2.5 , 10.  ])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=1, skip_nan=False)


@op
def percentile(
    call: Call,
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes | None = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    weights: ArrayLike | None = None,
) -> Array:
    """Compute percentiles: the values below which `q` percent of the elements lie.

    This is `xops.quantile` of ``q / 100``, and it treats NaN, infinities and empty slices in the
    same way. Checking `weights`, and `q` if it is an array, waits for a GPU.

    On Dask, the input is read once for every 16 bits of its dtype, or once for every 8 bits if `q`
    has many elements. With `weights`, each slice is brought into one chunk.

    Parameters
    ----------
    a : array_like
        Real values.
    q : array_like
        The percentiles to compute, from 0 to 100.
    axis : int or tuple of int, optional
        The axes to reduce. By default, all of them.
    method : str, default "linear"
        How to estimate a percentile that falls between two elements. It is any method of
        `xops.quantile`.
    keepdims : bool, default False
        Whether the reduced axes stay in the result, with length 1.
    weights : array_like, optional
        Non-negative weights, in the shape of `a` or with its lengths along `axis`. They need the
        method "inverted_cdf" or "averaged_inverted_cdf"; NumPy allows only the first. Whole weights
        act as repeat counts, and only the ratios of the weights matter.

    Returns
    -------
    array
        The axes of `q`, then the axes of `a` that were not reduced. Floats keep their dtype,
        whatever that of `q`. Integers give float64 if the method interpolates or the slices are
        empty, and otherwise keep their dtype.

    Raises
    ------
    TypeError
        If `a`, `q` or `weights` is complex or not numeric.
    ValueError
        If `q` is out of range, or `method` is unknown or takes no weights. Also if `weights` has
        the wrong shape or a negative element, or lacks a finite, positive sum in some slice.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.nanpercentile : Skips NaN.
    xops.quantile : Takes `q` from 0 to 1.

    Examples
    --------
    >>> xops.percentile([1, 2, 3, 10], [25, 75], method="higher")
    array([ 2, 10])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=100, skip_nan=False)
