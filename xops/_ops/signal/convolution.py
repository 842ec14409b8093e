"""Convolution and cross-correlation of 1-d sequences."""

from typing import Any, cast

from ... import _primitives as prims
from ..._args import as_choice, check_known_sizes, check_ndim, promoted, required
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.filtering import Mode
from ..._primitives.precision import for_sums_of, index_dtype
from ..._shapes import extent
from ..._types import Array, ArrayLike

_MODES = ("valid", "same", "full")


@op
def convolve(call: Call, a: ArrayLike, v: ArrayLike, mode: Mode = "full") -> Array:
    """Convolve two 1-d sequences: element ``k`` is the sum of ``a[i] * v[k - i]``.

    Integer results are exact, and wrap around if they do not fit. A NaN or a huge value affects
    only the sums that include it. On the CPU, long real sequences use the FFT wherever it is sure
    to be as accurate as the direct sums, which NumPy always takes.

    On Dask, the input is brought into one chunk.

    Parameters
    ----------
    a, v : array_like
        Non-empty 1-d sequences, such as a signal and a filter. Their order does not matter.
    mode : {"full", "same", "valid"}, default "full"
        Which shifts to return. For lengths ``n >= m``, "full" gives all ``n + m - 1`` at which the
        inputs overlap, "same" the central ``n``, and "valid" the ``n - m + 1`` at which the shorter
        lies wholly within the longer.

    Returns
    -------
    array
        1-d, in the promoted dtype of the inputs.

    Raises
    ------
    TypeError
        If an input is not numeric.
    ValueError
        If an input is empty or has more than one axis, or `mode` is unknown.

    See Also
    --------
    xops.correlate : Slides `v` along without reversing it.
    xops.convolve_nd : Convolves images and other arrays with several axes.
    xops.lfilter : Applies a FIR or IIR filter along one axis of a batch.

    Examples
    --------
    >>> xops.convolve([1, 2, 3], [0, 1, 10])
    array([ 0,  1, 12, 23, 30])
    """
    backend, (a, v) = _sequences(call, a, v)
    return convolved(backend, a, v, _as_mode(call, mode))


@op
def correlate(call: Call, a: ArrayLike, v: ArrayLike, mode: Mode = "valid") -> Array:
    """Cross-correlate two 1-d sequences: lag ``k`` gives the sum of ``a[i + k] * conj(v[i])``.

    The accuracy is that of `xops.convolve`. The result is not normalised.

    On Dask, the input is brought into one chunk.

    Parameters
    ----------
    a, v : array_like
        Non-empty 1-d sequences. Passing the same one twice gives its autocorrelation.
    mode : {"valid", "same", "full"}, default "valid"
        Which lags to return. For lengths ``n >= m``, "full" gives all ``n + m - 1`` at which the
        inputs overlap, "same" the central ``n``, and "valid" the ``n - m + 1`` at which the shorter
        lies wholly within the longer.

    Returns
    -------
    array
        1-d, in order of increasing lag, and in the promoted dtype of the inputs.

    Raises
    ------
    TypeError
        If an input is not numeric, or `mode` is "same" and the length of a lazy input is unknown.
    ValueError
        If an input is empty or has more than one axis, or `mode` is unknown.

    See Also
    --------
    xops.convolve : Reverses `v`, and does not conjugate it.
    xops.correlate_nd : Correlates images and other arrays with several axes.
    xops.corrcoef : Pearson's correlation coefficient.

    Examples
    --------
    >>> xops.correlate([1, 2, 3, 4], [1, 10])
    array([21, 32, 43])
    """
    backend, (a, v) = _sequences(call, a, v)
    xp, mode = backend.xp, _as_mode(call, mode)
    v = xp.conj(v) if backend.traits[v.dtype].kind == "c" else v
    if mode == "same" and None in (extent(a, 0), extent(v, 0)):
        check_known_sizes(call, *a.shape, *v.shape)
        raise call.type_error("mode 'same' needs both lengths, but a lazy array's is unknown")
    if _is_at_least_as_long(a, v):
        return convolved(backend, a, xp.flip(v), mode)
    # This differs from the line above only in mode "same", where NumPy rounds the centre the other
    # way if `v` is the longer input.
    return xp.flip(convolved(backend, v, xp.flip(a), mode))


def convolved(backend: Backend, a: Array, v: Array, mode: Mode) -> Array:
    """`convolve` for two 1-d arrays of one dtype, neither of them empty."""
    dtype = a.dtype
    longer, shorter = (a, v) if _is_at_least_as_long(a, v) else (v, a)
    if backend.traits[dtype].kind == "b":
        longer, shorter = [backend.cast(x, index_dtype(backend, x)) for x in (longer, shorter)]
    longer, shorter = [for_sums_of(backend, x, extent(shorter, 0)) for x in (longer, shorter)]
    return backend.cast(prims.convolution(backend, longer, shorter, mode), dtype)


def _is_at_least_as_long(a: Array, v: Array) -> bool:
    first, second = extent(a, 0), extent(v, 0)
    return first is None or (second is not None and first >= second)


def _sequences(call: Call, a: ArrayLike, v: ArrayLike) -> tuple[Backend, list[Array]]:
    backend, arrays = promoted(call, **required(call, a=a, v=v))
    for name, x in zip("av", arrays, strict=True):
        check_ndim(call, name, x, 0, 1)
        if x.shape == (0,):
            raise call.value_error(f"{name} must not be empty")
    return backend, [x if x.ndim else x[None] for x in arrays]


def _as_mode(call: Call, mode: Any) -> Mode:
    if type(mode) is int and 0 <= mode < len(_MODES):  # NumPy also takes a mode by its number
        mode = _MODES[mode]
    return cast(Mode, as_choice(call, "mode", mode, _MODES))
