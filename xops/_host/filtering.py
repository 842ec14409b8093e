"""Convolution: directly or, for many taps, by Fourier transforms of overlapping pieces."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._primitives.filtering import Mode, padding
from .._primitives.tuning import limits
from .blocks import blocks
from .keys import Values

# A transform spreads its rounding over a whole piece, so no part of one may be far quieter.
_ENERGY_RANGE = 1e6
_SAFE_ENERGY = 1e100


def convolution(x: Values, taps: Values, mode: Mode) -> Values:
    length = taps.size
    is_long = length >= limits.transformed_taps and x.size >= 8 * length
    if not (is_long and x.dtype == np.float64 and _suits_transforms(x, taps)):
        return np.convolve(x, taps, mode)
    before, after = padding(length, mode)
    out = np.empty(before + x.size + after - length + 1)
    # Where the taps reach past an end, a sum may be of a few small terms.
    out[:before] = np.convolve(x[:length], taps)[length - 1 - before : length - 1]
    out[out.size - after :] = np.convolve(x[-length:], taps)[length : length + after]
    _fill_by_pieces(out[before : out.size - after], x, taps)
    return out


def _suits_transforms(x: Values, taps: Values) -> bool:
    """False for NaN, infinities, stretches of zeros and a wide range of magnitudes."""
    width = max(taps.size // 4, 1)
    stretches = x[: x.size - x.size % width].reshape(-1, width)
    with np.errstate(all="ignore"):
        energies = np.append(np.vecdot(stretches, stretches), x[-width:] @ x[-width:])
        least, greatest, gain = energies.min(), energies.max(), taps @ taps
    is_in_range = all(1 / _SAFE_ENERGY < energy < _SAFE_ENERGY for energy in (greatest, gain))
    return bool(is_in_range and greatest < least * _ENERGY_RANGE)


def _fill_by_pieces(out: Values, x: Values, taps: Values) -> None:
    size = 1 << (4 * taps.size).bit_length()
    step, response = size - taps.size + 1, np.fft.rfft(taps, size)

    def sums(pieces: Values) -> Values:
        spectra = np.fft.rfft(pieces, size)
        spectra *= response
        return np.fft.irfft(spectra, size)[..., taps.size - 1 :]

    pieces = sliding_window_view(x, size)[::step]
    done = len(pieces) * step
    rows = out[:done].reshape(-1, step)
    for some in blocks(len(pieces), max(2 * limits.block // size, 4)):
        rows[some] = sums(pieces[some])
    out[done:] = sums(x[done:])[: out.size - done]
