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
    """Convolve two sequences: element ``k`` is the sum of ``a[i] * v[k - i]``.

    Integers are exact (they wrap round if the result does not fit), and a NaN or a huge value
    reaches only the sums that it is part of. On the CPU, long real sequences go through Fourier
    transforms wherever those are sure to be as accurate as the direct sums.

    On Dask, the input is brought into one chunk.

    Parameters
    ----------
    a, v : array_like
        1-d and not empty.
    mode : {"full", "same", "valid"}
        Give every overlap; as many central ones as the longer input has elements; or only those in
        which the shorter input lies within the longer.

    Examples
    --------
    >>> xops.convolve([1, 2, 3], [0, 1, 10])
    array([ 0,  1, 12, 23, 30])
    """
    backend, (a, v) = _sequences(call, a, v)
    return convolved(backend, a, v, _as_mode(call, mode))


@op
def correlate(call: Call, a: ArrayLike, v: ArrayLike, mode: Mode = "valid") -> Array:
    """Cross-correlate two sequences: lag ``k`` gives the sum of ``a[i + k] * conj(v[i])``.

    The arguments are those of `convolve`, but the default mode is "valid".

    On Dask, the input is brought into one chunk.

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
    # This is the same but for "same", whose centre NumPy then rounds the other way.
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
    if type(mode) is int and 0 <= mode < len(_MODES):  # NumPy's numbers for them
        mode = _MODES[mode]
    return cast(Mode, as_choice(call, "mode", mode, _MODES))
