"""Loudness measurement."""

import numpy as np

from . import job


@job(start=[0.3, 0.1, 1.5])
def pyloudnorm_mix(theta):
    """Distance of a soft-clipped mix of a tone and noise from a target loudness."""
    import pyloudnorm as pyln

    rate = 8000
    t = np.arange(int(0.6 * rate)) / rate
    noise = np.random.default_rng(5).normal(size=t.size)
    mix = np.tanh(theta[2] * (theta[0] * np.sin(2 * np.pi * 440 * t) + theta[1] * noise))
    meter = pyln.Meter(rate)
    return (meter.integrated_loudness(mix) + 14.0) ** 2


@job(start=[3.0, 0.8, 900.0])
def pyloudnorm_equalizer(theta):
    """Power of stereo noise after a peaking filter and loudness normalization."""
    import pyloudnorm as pyln

    rate = 8000
    audio = 0.05 * np.random.default_rng(6).normal(size=(4000, 2))
    peak = pyln.IIRfilter(theta[0], theta[1], theta[2], rate, "peaking")
    shaped = np.column_stack([peak.apply_filter(channel) for channel in audio.T])
    loudness = pyln.Meter(rate).integrated_loudness(shaped)
    normalized = pyln.normalize.loudness(shaped, loudness, -23.0)
    return 10 * np.log10(np.mean(normalized**2))
