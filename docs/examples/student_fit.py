"""Statistics: fit Student's t to the noise around a trend, with NumPy and SciPy code as it is."""

import numpy as np
import torch
from scipy import ndimage, special

import xops


def negative_log_likelihood(series, log_df, log_scale):
    trend = ndimage.gaussian_filter1d(ndimage.median_filter(series, 51), 20)
    df, z = np.exp(log_df), (series - trend) / np.exp(log_scale)
    constant = special.gammaln((df + 1) / 2) - special.gammaln(df / 2) - np.log(np.pi * df) / 2
    return log_scale - constant + (df + 1) / 2 * np.mean(np.log1p(z**2 / df))


def main(device=None):
    time = torch.arange(4000, device=device)
    rng = xops.random.default_rng(0, like=time)
    series = torch.sin(time / 300) + 0.5 * xops.special.stdtrit(4, rng.random(4000))

    loss = xops.port(negative_log_likelihood)
    logs = series.new_zeros(2).requires_grad_()
    optimizer = torch.optim.Adam([logs], lr=0.1, betas=(0.5, 0.9))
    for _ in range(40):
        optimizer.zero_grad()
        loss(series, *logs).backward()
        optimizer.step()
    return logs.detach().exp()


if __name__ == "__main__":
    print("{:.1f} degrees of freedom, scale {:.2f}".format(*main()))
