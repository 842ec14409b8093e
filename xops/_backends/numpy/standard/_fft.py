"""The Fourier transform extension. Since version 2, NumPy keeps single precision by itself."""

# ruff: noqa: F401
from numpy.fft import (
    fft,
    fftn,
    fftshift,
    hfft,
    ifft,
    ifftn,
    ifftshift,
    ihfft,
    irfft,
    irfftn,
    rfft,
    rfftn,
)

from ...._compat import fill_from

fill_from(globals(), "numpy.fft")
