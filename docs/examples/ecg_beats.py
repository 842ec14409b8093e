"""Signal processing: find the heart rate in a noisy, drifting electrocardiogram."""

import numpy as np

import xops


def heart_rate(voltage, samples_per_second):
    """Beats per minute, from the median gap between the signal's sharp peaks."""
    xp = xops.namespace(voltage)
    window = xp.hanning(samples_per_second // 8, device=xops.device(voltage))
    # Differencing removes the drift, and smoothing its square leaves one hump per beat.
    slope = xp.diff(voltage, prepend=voltage[:1])
    energy = xp.convolve(slope**2, window / xp.sum(window), mode="same")
    is_high = xp.astype(energy > xp.quantile(energy, 0.9), "int8")
    onsets = xp.flatnonzero(xp.diff(is_high) == 1)
    return 60 * samples_per_second / xp.median(xp.diff(onsets))


def main(xp, device=None):
    rng = np.random.default_rng(0)
    seconds = np.arange(0, 30, 1 / 250)
    beats = np.exp(-((((seconds * 1.2) % 1 - 0.5) / 0.015) ** 2))  # 72 a minute
    voltage = beats + 0.5 * np.sin(seconds) + rng.normal(0, 0.01, seconds.size)
    return heart_rate(xops.move(voltage, xp=xp, device=device), 250)


if __name__ == "__main__":
    print(f"{float(main(xops.numpy)):.0f} beats per minute")
