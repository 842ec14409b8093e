"""Fifty-one common ops, each beside PyTorch's own function or the fastest short composition."""

import math
from functools import partial

import scipy.signal
import torch
from torch.nn import functional as nn

import xops.torch as xp

from . import by_hand


def common_ops(size, dtype):
    """By name: the tensors that get a gradient, xops's function of them, and its rivals."""
    generator, side = torch.Generator().manual_seed(0), math.isqrt(size)

    def normal(*shape):
        return torch.randn(shape, dtype=dtype, generator=generator)

    def uniform(*shape):
        return torch.rand(shape, dtype=dtype, generator=generator) * 0.998 + 0.001

    def constant(values):
        return torch.tensor(values, dtype=dtype)

    x, y, u, m, n = (
        normal(size),
        normal(size),
        uniform(size),
        normal(side, side),
        normal(side, side),
    )
    mask, holed = x > 0, torch.where(uniform(side, side) < 0.1, math.nan, m)
    ids, bins = torch.randint(side, (size,), generator=generator), normal(side)
    knots, window, levels = torch.linspace(0, 1, side, dtype=dtype), side // 10, [0.1, 0.5, 0.9]
    b, a = map(constant, scipy.signal.butter(4, 0.6))
    sos = constant(scipy.signal.butter(8, 0.6, output="sos"))
    triangle = m.tril() / side + torch.eye(side, dtype=dtype)
    lowest, rows = torch.full((side,), -math.inf, dtype=dtype), max(side * 3 // 10, 2)

    def moving(how):
        return lambda m: xp.rolling_reduce(m, window, how)[:, window - 1 :]

    def by_name(name, *inputs, **options):
        return inputs, *[partial(getattr(library, name), **options) for library in (xp, torch)]

    def special(name, x):
        return [x], getattr(xp.special, name), getattr(torch.special, name)

    return {
        "add": by_name("add", x, y),
        "divide": by_name("divide", x, u),
        "exp": by_name("exp", x),
        "matmul": by_name("matmul", m, n),
        "sum": by_name("sum", m, axis=1),
        "mean": by_name("mean", m, axis=0),
        "where": ([x, y], lambda x, y: xp.where(mask, x, y), lambda x, y: x.where(mask, y)),
        "clip": by_name("clip", x, min=-1.0, max=1.0),
        "var": by_name("var", m, axis=1, correction=0),
        "std": by_name("std", x, correction=0),
        "vector_norm": ([m], lambda m: xp.linalg.vector_norm(m, axis=1), lambda m: m.norm(dim=1)),
        "sort": ([x], xp.sort, lambda x: x.sort(stable=True).values),
        "cumulative_sum": ([m], lambda m: xp.cumulative_sum(m, axis=1), lambda m: m.cumsum(1)),
        "softmax": by_name("softmax", m, axis=1),
        "log_softmax": by_name("log_softmax", m, axis=1),
        "logsumexp": by_name("logsumexp", m, axis=1),
        "sigmoid": by_name("sigmoid", x),
        "nanmean": by_name("nanmean", holed, axis=1),
        "quantile": by_name("quantile", x, q=constant(levels)),
        "median": ([x[: size - 1 + size % 2]], xp.median, torch.median),
        "cdist": by_name("cdist", normal(rows, 128), normal(size // rows, 128)),
        "interp": (
            [u],
            lambda u: xp.interp(u, knots, bins),
            lambda u: by_hand.interp(u, knots, bins),
        ),
        "cov": by_name("cov", normal(rows // 3, 3 * size // rows)),
        "convolve": (
            [x, normal(31)],
            lambda x, taps: xp.convolve(x, taps, "valid"),
            lambda x, taps: nn.conv1d(x[None, None], taps.flip(0)[None, None])[0, 0],
        ),
        "correlate_nd": (
            [m, normal(5, 5)],
            lambda m, weights: xp.correlate_nd(m, weights, "mirror"),
            by_hand.by_conv2d,
            by_hand.by_shifts,
        ),
        "gaussian_filter": (
            [m],
            lambda m: xp.gaussian_filter(m, 2.0, mode="mirror"),
            lambda m: by_hand.gaussian_filter(m, 2.0),
            lambda m: by_hand.gaussian_filter(m, 2.0, correlate=by_hand.by_shifts),
        ),
        "median_filter": (
            [m],
            lambda m: xp.median_filter(m, 3, mode="mirror"),
            by_hand.median_filter,
        ),
        "map_coordinates": (
            [m, uniform(2, size) * (side - 1)],
            lambda m, points: xp.map_coordinates(m, points, 1),
            by_hand.map_coordinates,
        ),
        "moving mean": (
            [m],
            moving("mean"),
            lambda m: nn.avg_pool1d(m, window, 1),
            lambda m: by_hand.running_mean(m, window),
        ),
        "moving std": (
            [m],
            moving("std"),
            lambda m: m.unfold(1, window, 1).std(-1, correction=0),
            lambda m: (
                by_hand.running_mean(m * m, window) - by_hand.running_mean(m, window) ** 2
            ).sqrt(),
        ),
        "moving max": ([m], moving("max"), lambda m: nn.max_pool1d(m, window, 1)),
        "ewm_mean": ([m], lambda m: xp.ewm_mean(m, 0.1), lambda m: by_hand.ewm_mean(m, 0.1)),
        "lfilter": (
            [m],
            lambda m: xp.lfilter(b, a, m),
            lambda m: by_hand.by_transforms([(b, a)], m),
        ),
        "sosfilt": (
            [m],
            lambda m: xp.sosfilt(sos, m),
            lambda m: by_hand.by_transforms(sos.reshape(-1, 2, 3), m),
        ),
        "linear_recurrence": (
            [uniform(side, side), m],
            xp.linear_recurrence,
            by_hand.doubling_scan,
        ),
        "segment sum": (
            [x],
            lambda x: xp.segment_reduce(x, ids, "sum", num_segments=side),
            lambda x: x.new_zeros(side).scatter_add(0, ids, x),
        ),
        "segment max": (
            [x],
            lambda x: xp.segment_reduce(x, ids, "max", num_segments=side),
            lambda x: lowest.scatter_reduce(0, ids, x, "amax"),
        ),
        "scatter": (
            [bins, x],
            lambda bins, x: xp.scatter(bins, ids, x, reduce="sum"),
            lambda bins, x: bins.scatter_add(0, ids, x),
        ),
        "at.add": (
            [bins, x],
            lambda bins, x: xp.at(bins, ids).add(x),
            lambda bins, x: bins.index_add(0, ids, x),
        ),
        "pad": ([m], lambda m: xp.pad(m, 3), lambda m: nn.pad(m, (3, 3, 3, 3))),
        "einsum": (
            [m, n],
            lambda m, n: xp.einsum("ij,ij->i", m, n),
            lambda m, n: torch.einsum("ij,ij->i", m, n),
        ),
        "polyval": ([normal(8), u], xp.polyval, by_hand.polyval),
        "dct": ([m], xp.fft.dct, by_hand.dct),
        "expm": ([normal(max(size // 1024, 1), 32, 32) / 6], xp.linalg.expm, torch.matrix_exp),
        "solve_triangular": (
            [triangle, n],
            lambda a, b: xp.linalg.solve_triangular(a, b, lower=True),
            lambda a, b: torch.linalg.solve_triangular(a, b, upper=False),
        ),
        "gammaln": special("gammaln", 10 * u),
        "erf": special("erf", x),
        "ndtri": special("ndtri", u),
        "j0": ([10 * x], xp.special.j0, by_hand.j0),
        "gammainc": (
            [10 * u],
            lambda x: xp.special.gammainc(2.5, x),
            lambda x: torch.special.gammainc(constant(2.5), x),
        ),
        "betainc": (
            [u],
            lambda u: xp.special.betainc(2.5, 3.5, u),
            lambda u: by_hand.betainc(2.5, 3.5, u),
        ),
    }
