from ..._call import Call, op
from ..._types import Array, ArrayLike, Axes
from .._quantiles import median_of, quantiles_of


@op
def nanmedian(
    call: Call, a: ArrayLike, axis: Axes | None = None, *, keepdims: bool = False
) -> Array:
    """As `median`, of the elements that are not NaN. A slice with none gives NaN.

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
    """As `quantile`, of the elements that are not NaN. A slice with none gives NaN.

    Checking `weights`, and `q` if it is an array, waits for a GPU.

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
    """As `nanquantile`, with `q` from 0 to 100.

    On Dask, the input is read once for each 16 bits of its dtype, or each 8 for many levels. With
    `weights`, each slice is brought into one chunk.

    Examples
    --------
    >>> xops.nanpercentile([1, np.nan, 3], [25, 100])
    array([1.5, 3. ])
    """
    return quantiles_of(call, a, q, axis, method, keepdims, weights, whole=100, skip_nan=True)
