"""The Fourier transform extension. Since version 2, NumPy keeps single precision by itself."""

# ruff: noqa: F401
from array_api_compat.numpy.fft import fftfreq, rfftfreq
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
