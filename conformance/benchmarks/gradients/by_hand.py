"""What a PyTorch user would write where PyTorch has no function: short, and not careful."""

import itertools
import math

import torch
from torch.nn import functional as nn


def doubling_scan(a, b):
    step = 1
    while step < b.shape[-1]:
        b = b + a * nn.pad(b[..., :-step], (step, 0))
        a = a * nn.pad(a[..., :-step], (step, 0), value=1)
        step *= 2
    return b


def by_transforms(sections, x):
    """Recursive filters, each a pair of numerator and denominator, whose response dies away."""
    size = 2 * x.shape[-1]
    response = math.prod(torch.fft.rfft(b, size) / torch.fft.rfft(a, size) for b, a in sections)
    return torch.fft.irfft(torch.fft.rfft(x, size) * response, size)[..., : x.shape[-1]]


def ewm_mean(x, alpha):
    weights = (1 - alpha) ** torch.arange(x.shape[-1], dtype=x.dtype)
    return by_transforms([(weights, x.new_ones(1))], x) / weights.cumsum(0)


def running_mean(x, window):
    totals = nn.pad(x.cumsum(-1), (1, 0))
    return (totals[..., window:] - totals[..., :-window]) / window


def _mirrored(image, weights):
    back, left = weights.shape[0] // 2, weights.shape[1] // 2
    return nn.pad(image[None], (left, left, back, back), "reflect")[0]


def by_conv2d(image, weights):
    return nn.conv2d(_mirrored(image, weights)[None, None], weights[None, None])[0, 0]


def by_shifts(image, weights):
    padded, (height, width) = _mirrored(image, weights), image.shape
    taps = itertools.product(*map(range, weights.shape))
    return sum(weights[i, j] * padded[i : i + height, j : j + width] for i, j in taps)


def gaussian_filter(image, sigma, mode="mirror", correlate=by_conv2d):
    offsets = torch.arange(-round(4 * sigma), round(4 * sigma) + 1, dtype=image.dtype)
    bell = (-0.5 * (offsets / sigma) ** 2).softmax(0)
    return correlate(correlate(image, bell[:, None]), bell[None, :])


def median_filter(image):
    padded = nn.pad(image[None], (1, 1, 1, 1), "reflect")[0]
    return padded.unfold(0, 3, 1).unfold(1, 3, 1).flatten(2).median(-1).values


def map_coordinates(image, points):
    grid = (2 * points / (image.shape[0] - 1) - 1).flip(0).T
    return nn.grid_sample(image[None, None], grid[None, None], align_corners=True)[0, 0, 0]


def interp(x, knots, values):
    lines = (torch.searchsorted(knots, x.detach()) - 1).clamp(0, len(knots) - 2)
    return values[lines] + (values.diff() / knots.diff())[lines] * (x - knots[lines])


def polyval(p, x):
    total = p[0]
    for coefficient in p[1:]:
        total = total * x + coefficient
    return total


def dct(x):
    """Makhoul's, by one transform of the same length."""
    length = x.shape[-1]
    spectrum = torch.fft.fft(torch.cat([x[..., ::2], x[..., 1::2].flip(-1)], -1))
    angles = torch.arange(length, dtype=x.dtype) * (-math.pi / (2 * length))
    return 2 * (spectrum * torch.polar(torch.ones_like(angles), angles)).real


class _WithSlope(torch.autograd.Function):
    @staticmethod
    def forward(ctx, function, slope, x):
        ctx.slope = slope
        ctx.save_for_backward(x)
        return function(x)

    @staticmethod
    def backward(ctx, g):
        return None, None, g * ctx.slope(*ctx.saved_tensors)


def j0(x):
    return _WithSlope.apply(torch.special.bessel_j0, lambda x: -torch.special.bessel_j1(x), x)


def betainc(a, b, x):
    """By a continued fraction, from the nearer end."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

    def density(x):
        return ((a - 1) * x.log() + (b - 1) * (-x).log1p() - log_beta).exp()

    def value(x):
        is_low = x < (a + 1) / (a + b + 2)
        p, q, z = [torch.where(is_low, *pair) for pair in ((a, b), (b, a), (x, 1 - x))]
        rest = torch.ones_like(x)
        for m in range(10, -1, -1):
            rest = 1 - (p + m) * (p + q + m) * z / ((p + 2 * m) * (p + 2 * m + 1) * rest)
            rest = 1 + m * (q - m) * z / ((p + 2 * m - 1) * (p + 2 * m) * rest) if m else rest
        tail = density(x) * x * (1 - x) / (p * rest)
        return torch.where(is_low, tail, 1 - tail)

    return _WithSlope.apply(value, density, x)
