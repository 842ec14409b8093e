"""Convolutions of sequences, and window functions."""

from .convolution import convolve, correlate
from .windows import bartlett, blackman, hamming, hanning, kaiser

__all__ = ["bartlett", "blackman", "convolve", "correlate", "hamming", "hanning", "kaiser"]
