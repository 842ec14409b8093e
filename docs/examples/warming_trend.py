"""Climate science: the warming trend in a grid of monthly temperatures with gaps."""

import numpy as np

import xops


def trend_per_decade(temperature, latitude):
    """The trend of the area-weighted mean anomaly. Axes are month, latitude and longitude."""
    xp = xops.namespace(temperature, latitude)
    by_year = xp.unflatten(temperature, 0, (-1, 12))
    anomaly = by_year - xp.nanmean(by_year, axis=0)
    zonal = xp.nanmean(anomaly, axis=(1, 3))
    annual = xp.average(zonal, axis=1, weights=xp.cos(xp.deg2rad(latitude)))
    decades = xp.arange(annual.shape[0], dtype=annual.dtype, device=xops.device(annual)) / 10
    return xp.polyfit(decades, annual, 1)[0]


def main(xp, device=None):
    rng = np.random.default_rng(0)
    latitude = np.linspace(-80, 80, 9)
    years = np.arange(40 * 12)[:, None, None] / 12
    seasons = np.sin(2 * np.pi * years) * latitude[:, None] / 8
    temperature = 15 + 0.02 * years + seasons + rng.normal(0, 1, (40 * 12, 9, 12))
    temperature[rng.random(temperature.shape) < 0.2] = np.nan
    return trend_per_decade(*(xops.move(x, xp=xp, device=device) for x in (temperature, latitude)))


if __name__ == "__main__":
    print(f"{float(main(xops.numpy)):.2f} K per decade")
