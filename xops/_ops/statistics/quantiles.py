from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes
from .._quantiles import median_of, quantiles_of


@op
def median(call: Call, a: ArrayLike, axis: Axes | None = None, *, keepdims: bool = False) -> Array:
    """Take the middle element in sorted order, or the mean of the middle two.

    Integers give float64. A slice that is empty or holds a NaN gives NaN, and finite values give
    a finite median. Complex numbers are ordered by real part first.

    On Dask, the input is read once for each 16 bits of its dtype.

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
    """Estimate the values below which the shares `q` of the elements lie.

    A slice that is empty or holds a NaN gives NaN. A quantile that lands on an element is that
    element, even beside an infinity, and finite values give finite quantiles. Checking `weights`,
    and `q` if it is an array, waits for a GPU.

    On Dask, the input is read once for each 16 bits of its dtype, or each 8 for many levels. With
    `weights`, each slice is brought into one chunk.

    Parameters
    ----------
    a : array_like
        Not complex.
    q : array_like
        From 0 to 1. Its dtype has no bearing on the result's.
    axis : int or tuple of int, optional
        By default, all.
    method : str
        As in NumPy. "inverted_cdf", "closest_observation", "lower", "higher" and "nearest" choose
        an element, and keep the dtype of `a`. "linear", "midpoint", "averaged_inverted_cdf",
        "interpolated_inverted_cdf", "hazen", "weibull", "median_unbiased" and "normal_unbiased"
        interpolate, and give float64 for integers.
    keepdims : bool
    weights : array_like, optional
        In the shape of `a` or its lengths along `axis`, for "inverted_cdf" and
        "averaged_inverted_cdf". Whole weights stand for repeated elements, and only the
        weights' ratios matter.

    Returns
    -------
    array
        The axes of `q`, then those that remain of `a`.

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
    """As `quantile`, with `q` from 0 to 100.

    On Dask, the input is read once for each 16 bits of its dtype, or each 8 for many levels. With
    `weights`, each slice is brought into one chunk.

    Examples
    --------
    >>> xops.percentile([1, 2, 3, 10], [25, 75], method="higher")
    array([ 2, 10])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=100, skip_nan=False)
