"""The Fourier transform extension.

`n`, or `s` for several axes, crops or zero-pads the signal to a length. `norm` names the direction
whose result is divided by that length: "backward" or "forward". With "ortho", both directions are
divided by its square root.
"""

from collections.abc import Sequence
from typing import Any, Literal

from .._args import as_array, as_axes, as_axis, as_choice, as_count, as_integer
from .._args.scalars import as_integers
from .._backends import Backend
from .._call import Call, op
from .._types import Array, ArrayLike, Axes, Device, DTypeLike
from ._operands import home, optional_axes, optional_dtype
from ._precision import narrowed, widened_array

__all__ = [
    "fft",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfftn",
    "rfft",
    "rfftfreq",
    "rfftn",
]

Norm = Literal["backward", "ortho", "forward"] | None
_NORMS = ("backward", "ortho", "forward")


def _norm(call: Call, norm: Norm) -> str:
    return "backward" if norm is None else as_choice(call, "norm", norm, _NORMS)


def _one_axis(call: Call, x: ArrayLike, n: int | None, axis: int, norm: Any) -> Array:
    backend, x, dtype = widened_array(call, x)
    transform = getattr(backend.xp.fft, call.name)
    n = None if n is None else as_integer(call, "n", n)
    result = transform(x, n=n, axis=as_axis(call, axis, x.ndim), norm=_norm(call, norm))
    return result if dtype is None else narrowed(backend, result, dtype)


def _many_axes(call: Call, x: ArrayLike, s: Any, axes: Any, norm: Any) -> Array:
    backend, x, dtype = widened_array(call, x)
    if s is not None:
        s = as_integers(call, "s", s)
        axes = tuple(range(-len(s), 0)) if axes is None else axes
    if axes is not None:
        axes = as_axes(call, axes, x.ndim, "axes")
    if s is not None and len(s) != len(axes):
        raise call.value_error(f"s {s} and axes {axes} differ in length")
    if norm != "backward":
        norm = _norm(call, norm)
    if axes == () or x.ndim == 0:
        return _over_no_axis(call, backend, x)
    result = getattr(backend.xp.fft, call.name)(x, s=s, axes=axes, norm=norm)
    return result if dtype is None else narrowed(backend, result, dtype)


def _over_no_axis(call: Call, backend: Backend, x: Array) -> Array:
    if call.name in ("rfftn", "irfftn"):
        raise call.value_error("a real transform needs at least one axis, got none")
    return backend.xp.astype(x, backend.xp.result_type(x.dtype, backend.xp.complex64))


def _frequencies(call: Call, n: int, d: float, dtype: DTypeLike, device: Device) -> Array:
    backend = home(call)
    dtype = optional_dtype(call, backend, dtype, device)
    frequencies = getattr(backend.xp.fft, call.name)
    return frequencies(as_count(call, "n", n), d=float(d), dtype=dtype, device=device)


def _shift(call: Call, x: ArrayLike, axes: Axes | None) -> Array:
    backend, x = as_array(call, "x", x)
    if axes is not None:
        axes = optional_axes(call, axes, x.ndim, "axes")
    if axes == () or x.ndim == 0:
        return backend.xp.asarray(x, copy=True)
    return getattr(backend.xp.fft, call.name)(x, axes=axes)


@op
def fft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Compute the discrete Fourier transform of `x` along `axis`.

    `n` crops or zero-pads that axis first.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def ifft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Compute the inverse discrete Fourier transform of `x` along `axis`.

    `n` crops or zero-pads that axis first.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def rfft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Compute the Fourier transform of real `x` along `axis`, without the negative frequencies.

    `n` crops or zero-pads that axis first. A signal of length `n` gives ``n // 2 + 1`` frequencies.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def irfft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Invert `rfft`: recover a real signal from its non-negative frequencies `x` along `axis`.

    `n` is the length of the result. For `m` frequencies it defaults to ``2 * (m - 1)``, so an odd
    length must be given.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def hfft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Compute the real spectrum of a Hermitian-symmetric signal, given its first half `x`.

    `n` is the length of the result along `axis`. For `m` samples it defaults to ``2 * (m - 1)``.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def ihfft(
    call: Call, x: ArrayLike, /, n: int | None = None, axis: int = -1, norm: Norm = "backward"
) -> Array:
    """Invert `hfft`: recover the first half of a Hermitian signal from its real spectrum `x`.

    `n` crops or zero-pads `axis` first.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _one_axis(call, x, n, axis, norm)


@op
def fftn(
    call: Call,
    x: ArrayLike,
    /,
    s: Sequence[int] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = "backward",
) -> Array:
    """Compute the discrete Fourier transform of `x` over several `axes`.

    By default it covers all axes, or the last ``len(s)`` if `s` is given. `s` crops or zero-pads
    each of them to a length. With ``axes=()``, the result is a complex copy of `x`.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _many_axes(call, x, s, axes, norm)


@op
def ifftn(
    call: Call,
    x: ArrayLike,
    /,
    s: Sequence[int] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = "backward",
) -> Array:
    """Compute the inverse discrete Fourier transform of `x` over several `axes`.

    By default it covers all axes, or the last ``len(s)`` if `s` is given. `s` crops or zero-pads
    each of them to a length. With ``axes=()``, the result is a complex copy of `x`.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _many_axes(call, x, s, axes, norm)


@op
def rfftn(
    call: Call,
    x: ArrayLike,
    /,
    s: Sequence[int] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = "backward",
) -> Array:
    """Compute the discrete Fourier transform of real `x` over several `axes`.

    The last of them keeps only its non-negative frequencies. `s` and `axes` are as in `fftn`.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _many_axes(call, x, s, axes, norm)


@op
def irfftn(
    call: Call,
    x: ArrayLike,
    /,
    s: Sequence[int] | None = None,
    axes: Sequence[int] | None = None,
    norm: Norm = "backward",
) -> Array:
    """Invert `rfftn`: recover a real array from its spectrum `x` over several `axes`.

    `s` holds the lengths of the result. It must be given if the last of them is odd.

    Notes
    -----
    On PyTorch, xops adds empty input. On Dask, the first transformed axis and all that follow it
    are brought into one chunk.
    """
    return _many_axes(call, x, s, axes, norm)


@op
def fftfreq(
    call: Call,
    n: int,
    d: float = 1.0,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Get the frequency of each element of the `fft` of `n` samples that are `d` apart."""
    return _frequencies(call, n, d, dtype, device)


@op
def rfftfreq(
    call: Call,
    n: int,
    d: float = 1.0,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
) -> Array:
    """Get the frequency of each element of the `rfft` of `n` samples that are `d` apart."""
    return _frequencies(call, n, d, dtype, device)


@op
def fftshift(call: Call, x: ArrayLike, /, axes: Axes | None = None) -> Array:
    """Roll the spectrum `x` along `axes` so that the zero frequency is at the centre.

    By default it rolls all axes. With ``axes=()``, the result is a copy of `x`.
    """
    return _shift(call, x, axes)


@op
def ifftshift(call: Call, x: ArrayLike, /, axes: Axes | None = None) -> Array:
    """Undo `fftshift`: roll `x` along `axes` so that the zero frequency comes first.

    By default it rolls all axes. With ``axes=()``, the result is a copy of `x`.
    """
    return _shift(call, x, axes)
