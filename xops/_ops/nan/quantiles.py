"""Medians, quantiles and percentiles, ignoring NaN."""

from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes
from .._quantiles import median_of, quantiles_of


@op
def nanmedian(
    call: Call, a: ArrayLike, axis: Axes | None = None, *, keepdims: bool = False
) -> Array:
    """Compute the median along axes, ignoring NaN.

    An even count gives the mean of the two middle values, where PyTorch gives the lower one. A
    slice with no values left gives NaN, without NumPy's warning.

    Parameters
    ----------
    a : array_like
        The data, in which NaN marks a missing value.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.

    Returns
    -------
    array
        The medians, in the shape of `a` without `axis`. Floats keep their dtype, and integers and
        bools give float64.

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
    xops.median : Gives NaN for a slice that holds one.
    xops.nanquantile : Takes any quantile.

    Notes
    -----
    On Dask, the input is read once for each 16 bits of its dtype.

    Examples
    --------
    >>> xops.nanmedian([[1, np.nan, 4], [np.nan, np.nan, np.nan]], axis=1)
    array([2.5, nan])
    """
    return median_of(call, a, axis, keepdims, skip_nan=True)


@op
def nanquantile(
    call: Call,
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes | None = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    weights: ArrayLike | None = None,
) -> Array:
    """Compute quantiles along axes, ignoring NaN.

    A slice with no values left gives NaN, without NumPy's warning. Checking `weights`, and `q` if
    it is an array, waits for a GPU.

    Parameters
    ----------
    a : array_like
        The real data, in which NaN marks a missing value.
    q : array_like
        The quantile levels, from 0 to 1.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    method : str, default "linear"
        How to estimate a value that falls between two elements: any method of `quantile`.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    weights : array_like, optional
        A non-negative weight for each element, in the shape of `a` or with its lengths along
        `axis`. The method must be "inverted_cdf" or "averaged_inverted_cdf".

    Returns
    -------
    array
        The axes of `q` come first, then those of `a` without `axis`. Floats keep their dtype,
        whatever that of `q`. Integers give float64, unless the method always picks an element.

    Raises
    ------
    TypeError
        If `a`, `q` or `weights` is complex or not numeric.
    ValueError
        If `q` is out of range, or `method` is unknown or does not take weights; or if `weights` has
        the wrong shape, a negative value, or no finite, positive sum in a slice.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.quantile : Gives NaN for a slice that holds one.
    xops.nanpercentile : Takes levels from 0 to 100.

    Notes
    -----
    On Dask, the input is read once for each 16 bits of its dtype, or each 8 for many levels. With
    `weights`, each slice is brought into one chunk.

    Examples
    --------
    >>> xops.nanquantile([1, np.nan, 3], [0.25, 1])
    array([1.5, 3. ])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=1, skip_nan=True)


@op
def nanpercentile(
    call: Call,
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes | None = None,
    *,
    method: str = "linear",
    keepdims: bool = False,
    weights: ArrayLike | None = None,
) -> Array:
    """Compute percentiles along axes, ignoring NaN.

    A slice with no values left gives NaN, without NumPy's warning. Checking `weights`, and `q` if
    it is an array, waits for a GPU.

    Parameters
    ----------
    a : array_like
        The real data, in which NaN marks a missing value.
    q : array_like
        The percentile levels, from 0 to 100.
    axis : int or tuple of int, optional
        The axes to reduce; by default, all.
    method : str, default "linear"
        How to estimate a value that falls between two elements: any method of `quantile`.
    keepdims : bool, default False
        Whether to keep the reduced axes, with length 1.
    weights : array_like, optional
        A non-negative weight for each element, in the shape of `a` or with its lengths along
        `axis`. The method must be "inverted_cdf" or "averaged_inverted_cdf".

    Returns
    -------
    array
        The axes of `q` come first, then those of `a` without `axis`. Floats keep their dtype,
        whatever that of `q`. Integers give float64, unless the method always picks an element.

    Raises
    ------
    TypeError
        If `a`, `q` or `weights` is complex or not numeric.
    ValueError
        If `q` is out of range, or `method` is unknown or does not take weights; or if `weights` has
        the wrong shape, a negative value, or no finite, positive sum in a slice.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.percentile : Gives NaN for a slice that holds one.
    xops.nanquantile : Takes levels from 0 to 1.

    Notes
    -----
    On Dask, the input is read once for each 16 bits of its dtype, or each 8 for many levels. With
    `weights`, each slice is brought into one chunk.

    Examples
    --------
    >>> xops.nanpercentile([1, np.nan, 3], [25, 100])
    array([1.5, 3. ])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=100, skip_nan=True)
