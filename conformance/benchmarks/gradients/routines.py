"""Whole routines, each written once for a namespace: xops's, or a library's own functions."""

import math
from types import SimpleNamespace

import numpy as np
import scipy.linalg
import scipy.ndimage
import scipy.signal
import scipy.spatial.distance
import scipy.special
import torch

from . import by_hand


def k_means(xp, points):
    centres = points[:16]
    for _ in range(3):
        labels = xp.argmin(xp.cdist(points, centres), axis=1)
        centres = xp.segment_reduce(points, labels, "mean", num_segments=16)
    return xp.sum(centres * centres)


def nearest_neighbours(xp, points):
    queries = points.shape[0] // 10
    distances = xp.cdist(points[:queries], points[queries:])
    return xp.mean(xp.topk(distances, 5, largest=False)[0])


def gaussian_process(xp, points, targets):
    identity = xp.eye(points.shape[0], dtype=points.dtype)
    factor = xp.linalg.cholesky(xp.exp(-0.5 * xp.cdist(points, points) ** 2) + identity)
    whitened = xp.linalg.solve_triangular(factor, targets, lower=True)
    return xp.sum(whitened * whitened) / 2 + xp.sum(xp.log(xp.linalg.diagonal(factor)))


def sinkhorn(xp, sources, targets):
    gains, columns = -xp.cdist(sources, targets), 0.0
    for _ in range(5):
        rows = -xp.logsumexp(gains + columns, axis=1, keepdims=True)
        columns = -xp.logsumexp(gains + rows, axis=0, keepdims=True)
    return -xp.sum(xp.exp(gains + rows + columns) * gains)


def ssim(xp, first, second):
    def blurred(image):
        return xp.gaussian_filter(image, 1.5, mode="mirror")

    a, b = blurred(first), blurred(second)
    spread = blurred(first * first + second * second) - a * a - b * b
    shared = blurred(first * second) - a * b
    return xp.mean((2 * a * b + 1) * (2 * shared + 1) / ((a * a + b * b + 1) * (spread + 1)))


def classifier(xp, inputs, first, second):
    logits = xp.matmul(xp.tanh(xp.matmul(inputs, first) / 8), second)
    return -xp.mean(xp.log_softmax(logits, axis=1)[:, 0])


def attention(xp, tokens):
    centred = tokens - xp.mean(tokens, axis=1, keepdims=True)
    normal = centred / xp.std(tokens, axis=1, correction=0, keepdims=True)
    weights = xp.softmax(xp.matmul(normal, normal.T) / 64, axis=1)
    return xp.mean(xp.matmul(weights, tokens) ** 2)


def gaussian_mixture(xp, points, centres):
    for _ in range(3):
        scores = -0.5 * xp.cdist(points, centres) ** 2
        shares = xp.softmax(scores, axis=1)
        centres = xp.matmul(shares.T, points) / xp.sum(shares, axis=0)[:, None]
    return xp.mean(xp.logsumexp(scores, axis=1))


def robust_regression(xp, inputs, targets):
    weighted = inputs
    for _ in range(3):
        fit = xp.linalg.solve(xp.matmul(weighted.T, inputs), xp.matmul(weighted.T, targets))
        misses = xp.abs(targets - xp.matmul(inputs, fit))
        weighted = inputs / xp.clip(misses / xp.median(misses), min=1.0)[:, None]
    return xp.mean(misses)


def principal_components(xp, samples):
    variances = xp.linalg.eigvalsh(xp.cov(samples.T))
    return variances[-1] / xp.sum(variances)


def value_at_risk(xp, returns):
    volatility = xp.sqrt(xp.ewm_mean(returns * returns, 0.06) + 0.1)
    return xp.mean(xp.quantile(returns / volatility, 0.05, axis=1))


def probit_regression(xp, inputs, coefficients):
    chances = xp.special.ndtr(xp.matmul(inputs, coefficients) / 8)
    return -xp.mean(xp.log(chances)) + xp.linalg.vector_norm(coefficients)


ROUTINES = {
    k_means: ([(100_000, 16)], [(200, 4)]),
    nearest_neighbours: ([(5000, 64)], [(100, 4)]),
    gaussian_process: ([(1000, 8), (1000, 1)], [(30, 2), (30, 1)]),
    sinkhorn: ([(1000, 3), (1000, 3)], [(30, 3), (30, 3)]),
    ssim: ([(700, 700), (700, 700)], [(32, 32), (32, 32)]),
    classifier: ([(10_000, 64), (64, 128), (128, 100)], [(32, 16), (16, 16), (16, 10)]),
    attention: ([(1500, 64)], [(30, 16)]),
    gaussian_mixture: ([(50_000, 8), (20, 8)], [(200, 2), (4, 2)]),
    robust_regression: ([(100_001, 10), (100_001,)], [(101, 3), (101,)]),
    principal_components: ([(20_000, 50)], [(100, 5)]),
    value_at_risk: ([(200, 5000)], [(4, 250)]),
    probit_regression: ([(250_000, 4), (4,)], [(200, 4), (4,)]),
}
"""The shapes of each routine's inputs, large and small."""


def _namespace(library, linalg, **own):
    linalg = SimpleNamespace(**(vars(library.linalg) | linalg))
    return SimpleNamespace(**(vars(library) | own | {"linalg": linalg}))


def _means_on_numpy(x, labels, _, num_segments):
    totals = np.stack([np.bincount(labels, column, num_segments) for column in x.T], axis=1)
    return (totals / np.bincount(labels, minlength=num_segments)[:, None]).astype(x.dtype)


def _means_on_torch(x, labels, _, num_segments):
    totals = x.new_zeros(num_segments, x.shape[1]).index_add(0, labels, x)
    return totals / labels.bincount(minlength=num_segments)[:, None]


def _ewm_mean_on_numpy(x, alpha):
    totals = scipy.signal.lfilter(*np.array([[1, 0], [1, alpha - 1]], x.dtype), x)
    return totals / np.cumsum(np.exp(np.arange(x.shape[-1]) * math.log1p(-alpha))).astype(x.dtype)


DIRECT = {
    "numpy": _namespace(
        np,
        {"solve_triangular": scipy.linalg.solve_triangular},
        cdist=lambda x, y: scipy.spatial.distance.cdist(x, y).astype(x.dtype, copy=False),
        ewm_mean=_ewm_mean_on_numpy,
        gaussian_filter=scipy.ndimage.gaussian_filter,
        log_softmax=scipy.special.log_softmax,
        logsumexp=scipy.special.logsumexp,
        segment_reduce=_means_on_numpy,
        softmax=scipy.special.softmax,
        special=scipy.special,
        topk=lambda x, k, largest: [np.partition(x, k - 1)[:, :k]],
    ),
    "torch": _namespace(
        torch,
        {"solve_triangular": lambda a, b, lower: torch.linalg.solve_triangular(a, b, upper=False)},
        ewm_mean=by_hand.ewm_mean,
        gaussian_filter=by_hand.gaussian_filter,
        segment_reduce=_means_on_torch,
    ),
}
"""Each library's own functions under xops's names."""
