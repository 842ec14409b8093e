"""Convolution: directly or, for many taps, by Fourier transforms of overlapping pieces."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._primitives.filtering import Mode, padding
from .._primitives.tuning import limits
from . import core
from .blocks import blocks
from .images import sliding_sums
from .keys import Values

_SAFE_ENERGY = 1e100


def convolution(x: Values, taps: Values, mode: Mode) -> Values:
    length = taps.size
    is_long = length >= limits.long_taps and x.size >= max(8 * length, limits.series)
    if not (is_long and x.dtype in core.FLOATS):
        return np.convolve(x, taps, mode)
    before, after = padding(length, mode)
    inside = _by_transforms if length >= limits.transformed_taps and x.itemsize == 8 else _directly
    # Where the taps reach past an end, a sum has fewer terms.
    head = np.convolve(x[:length], taps)[length - 1 - before : length - 1]
    tail = np.convolve(x[-length:], taps)[length : length + after]
    return np.concatenate([head, inside(x, taps), tail])


def _directly(x: Values, taps: Values) -> Values:
    if not core.is_on():
        return np.convolve(x, taps, "valid")
    return sliding_sums(x, taps[::-1].astype(np.float64))


def _by_transforms(x: Values, taps: Values) -> Values:
    """Convolve `x` piece by piece with FFTs, and redo directly each piece that may be less exact.

    In units of one rounding, a direct sum of n terms is off by at most n times the sum of their
    magnitudes. A transform spreads its error over the piece: each sum is off by at most
    13 (log2(size) + 1) times the product of the two norms (Percival, Math. Comp. 72, 2003).
    """
    length, size = taps.size, 1 << (3 * taps.size).bit_length()
    step, out = size - length + 1, np.empty(x.size - length + 1)
    pieces = sliding_window_view(x, size)[::step]
    done = len(pieces) * step
    rows, is_sure = out[:done].reshape(-1, step), np.empty(len(pieces), bool)

    def sums(pieces: Values, response: Values) -> Values:
        spectra = np.fft.rfft(pieces)
        spectra *= response
        return np.fft.irfft(spectra)[:, length - 1 :]

    with np.errstate(all="ignore"):
        response, magnitudes = np.fft.rfft([taps, np.abs(taps)], size)
        for some in blocks(len(pieces), max(2 * limits.block // size, 4)):
            rows[some] = sums(pieces[some], response)
            error = 13 * size.bit_length() * _norm(pieces[some]) * _norm(taps)
            is_sure[some] = error <= length * sums(np.abs(pieces[some]), magnitudes).min(axis=1)
    for piece in np.flatnonzero(~is_sure):
        rows[piece] = _directly(pieces[piece], taps)
    if done < out.size:
        out[done:] = _directly(x[done:], taps)
    return out


def _norm(x: Values) -> Values:
    """The 2-norm along the last axis, or NaN where an FFT might overflow or underflow."""
    energy = np.vecdot(x, x)
    return np.where((energy > 1 / _SAFE_ENERGY) & (energy < _SAFE_ENERGY), np.sqrt(energy), np.nan)
