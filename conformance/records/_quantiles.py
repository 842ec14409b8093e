"""Samples and exact references for medians and quantiles, from the textbook definitions."""

import itertools
import math
from fractions import Fraction

import numpy as np
from numpy.exceptions import AxisError
from numpy.lib.array_utils import normalize_axis_tuple

from ..suite import ORDERED, Bad, Record, Sample, floating_dtype, typed

CHOOSING = ("inverted_cdf", "closest_observation", "lower", "higher", "nearest")
#: Hyndman and Fan's m: the quantile lies at n * q + m, counting from 1.
OFFSETS = {
    "interpolated_inverted_cdf": lambda q: 0,
    "hazen": lambda q: Fraction(1, 2),
    "weibull": lambda q: q,
    "linear": lambda q: 1 - q,
    "median_unbiased": lambda q: (q + 1) / 3,
    "normal_unbiased": lambda q: q / 4 + Fraction(3, 8),
}
METHODS = (*CHOOSING, "averaged_inverted_cdf", "midpoint", *OFFSETS)
MATRIX = np.arange(6.0).reshape(2, 3)


def between(low, high, share):
    if share == 0 or low == high:
        return low
    if isinstance(low, complex):
        return complex(between(low.real, high.real, share), between(low.imag, high.imag, share))
    if math.isinf(low) or math.isinf(high):
        return low + high
    return Fraction(low) + (Fraction(high) - Fraction(low)) * share


def quantile_of_sorted(ordered, q, method):
    """Where a method jumps, the product of the count and `q` is rounded to double, as in NumPy."""
    n = len(ordered)

    def at(position):
        position = min(max(Fraction(position), 1), n)
        return between(
            ordered[math.floor(position) - 1], ordered[math.ceil(position) - 1], position % 1
        )

    if method in OFFSETS:
        return at(n * Fraction(q) + OFFSETS[method](Fraction(q)))
    j, g = divmod((n if "cdf" in method or "closest" in method else n - 1) * q, 1)
    positions = {
        "inverted_cdf": j + 1 if g else j,
        "averaged_inverted_cdf": j + 1 if g else j + 0.5,
        "closest_observation": j + 1 if g > 0.5 or (g == 0.5 and j % 2) else j,
        "lower": j + 1,
        "higher": j + 2 if g else j + 1,
        "midpoint": j + 1.5 if g else j + 1,
        "nearest": j + 2 if g > 0.5 or (g == 0.5 and j % 2) else j + 1,
    }
    return at(positions[method])


def weighted_quantile(pairs, q, method):
    values, weights = zip(*sorted(pair for pair in pairs if pair[1]), strict=True)
    running = list(itertools.accumulate(map(Fraction, weights)))
    target = Fraction(q) * running[-1]
    reached = next(rank for rank, weight in enumerate(running) if weight >= target)
    if method == "inverted_cdf" or running[reached] > target or reached == len(values) - 1:
        return values[reached]
    return between(values[reached], values[reached + 1], Fraction(1, 2))


def quantiles_of_slice(values, levels, method, *, weights=None, skip_nan=False):
    numbers = [value for value in values if value == value]
    if not numbers or (len(numbers) < len(values) and not skip_nan):
        return [math.nan] * len(levels)
    if weights is not None:
        pairs = [pair for pair in zip(values, weights, strict=True) if pair[0] == pair[0]]
        return [weighted_quantile(pairs, q, method) for q in levels]
    numbers.sort(key=lambda value: (value.real, value.imag))
    return [quantile_of_sorted(numbers, q, method) for q in levels]


def quantile_reference(whole, skip_nan):
    def reference(a, q, axis=None, *, method="linear", keepdims=False, weights=None):
        axes = normalize_axis_tuple(range(a.ndim) if axis is None else axis, a.ndim)
        others = [length for axis, length in enumerate(a.shape) if axis not in axes]
        size = math.prod(a.shape[axis] for axis in axes)
        levels = [level / whole for level in np.ravel(q).tolist()]

        def slices(x):
            moved = np.moveaxis(x, axes, range(-len(axes), 0))
            return moved.reshape(math.prod(others), size).tolist()

        if weights is None or np.shape(weights) != a.shape:
            each = itertools.repeat(None if weights is None else np.ravel(weights).tolist())
        else:
            each = slices(np.asarray(weights))
        found = [
            quantiles_of_slice(values, levels, method, weights=own, skip_nan=skip_nan)
            for values, own in zip(slices(a), each, strict=False)
        ]
        dtype = a.dtype if method in CHOOSING and size else floating_dtype(a)
        shape = (*np.shape(q), *np.any(a, axis=axes, keepdims=keepdims).shape)
        return typed([row[k] for k in range(len(levels)) for row in found], dtype, shape)

    return reference


def quantile_samples(data, whole):
    def levels(*shares):
        return [share * whole for share in shares]

    grid = levels(0, 0.125, 0.25, 0.3, 0.5, 0.9, 1)
    # Percentiles share their methods with quantiles, so a few are enough for them.
    for method in METHODS if whole == 1 else ("nearest", "hazen"):
        a = np.concatenate([data.plain(2, 12), data.with_nans(2, 12)])
        yield Sample(a, grid, 1, method=method)
    yield Sample(data.extreme(9, 4), levels(0, 0.25, 0.5, 1), -1)
    yield Sample(data.extreme(4, 5), whole / 2, axis=0, method="lower", keepdims=True)
    yield Sample(data.ties(30), levels(0.75, 0.25, 0.75), method="midpoint")
    yield Sample(data.with_nans(3, 4, 2), np.array([levels(0.15, 0.7)]), (2, 0), keepdims=True)
    yield Sample(data.plain(9), np.array(levels(0, 0.375, 1), "float32"), method="higher")
    yield Sample(data.plain(5), np.array([whole, 0]))
    yield Sample(data.plain(2, 3), [], 1)
    yield Sample(data.plain(2, 3), whole / 4, ())
    yield Sample(data.plain(), whole)
    yield Sample(data.plain(0, 3), levels(0.5), 1)
    yield Sample(data.plain(0, 3), levels(0.5), 0, method="lower")
    yield Sample(data.with_nans(2, 600, share=0.001), levels(0.01, 0.5, 1), 1)
    eighths = levels(0, 0.125, 0.5, 0.75, 1)
    for method in ("inverted_cdf", "averaged_inverted_cdf"):
        weights = [0, 1, 3, 0, 2, 2]
        yield Sample(data.extreme(4, 6), eighths, 1, method=method, weights=[1, 2, 1, 1, 2, 1])
        yield Sample(data.plain(6, 2), eighths, 0, method=method, weights=np.array(weights))
        a, weights = data.with_nans(3, 2, 4), data.indices(5, 4, 3, low=1)
        yield Sample(a, whole / 2, (2, 0), method=method, weights=weights, keepdims=True)
        weights = data.indices(9, 2, 5, low=1).astype("float32") / 4
        yield Sample(data.ties(2, 5), eighths, method=method, weights=weights)


def quantile_record(name, *, whole=1, skip_nan=False):
    def weighted(mention, weights, error=ValueError):
        return Bad(error, mention, Sample(MATRIX, 0, 1, method="inverted_cdf", weights=weights))

    return Record(
        name,
        lambda data: quantile_samples(data, whole),
        quantile_reference(whole, skip_nan),
        dtypes=ORDERED,
        ulps=8,
        cancels=True,
        bad=[
            Bad(ValueError, f"{whole + 0.5}", Sample(MATRIX, whole + 0.5)),
            Bad(ValueError, "-0.25", Sample(MATRIX, np.array([0.5, -0.25]))),
            Bad(ValueError, "nan", Sample(MATRIX, [0, math.nan])),
            Bad(TypeError, "q", Sample(MATRIX, None)),
            Bad(TypeError, "q", Sample(MATRIX, 0.5j)),
            Bad(TypeError, "complex", Sample(MATRIX * 1j, 0)),
            Bad(ValueError, "cubic", Sample(MATRIX, 0, method="cubic")),
            Bad(AxisError, "2", Sample(MATRIX, 0, 2)),
            Bad(ValueError, "linear", Sample(MATRIX, 0, weights=MATRIX)),
            weighted("(2,)", [1, 2]),
            weighted("negative", [1, -1, 1]),
            weighted("finite", [1, math.nan, 1]),
            weighted("zero", np.array([[1, 1, 1], [0, 0, 0]])),
            weighted("complex", [1, 1j, 1], TypeError),
        ],
    )


def median_samples(data):
    extreme = data.with_nans if data.kind == "c" else data.extreme
    yield Sample(data.plain(7))
    yield Sample(data.plain(3, 4), keepdims=True)
    yield Sample(extreme(20, 2), 1)
    yield from (Sample(extreme(2)) for _ in range(4))
    yield Sample(extreme(3, 9), axis=-2)
    yield Sample(data.ties(5, 6), 1, keepdims=True)
    yield Sample(data.with_nans(3, 4, 2), (2, 0), keepdims=True)
    yield Sample(data.plain(2, 3), ())
    yield Sample(data.plain())
    yield Sample(data.plain(0, 3), 0)
    yield Sample(data.plain(0, 3), 1)
    yield Sample(data.with_nans(600, 3, share=0.001), 0)


def median_record(name, *, skip_nan=False):
    quantile = quantile_reference(1, skip_nan)
    return Record(
        name,
        median_samples,
        lambda a, *args, **options: quantile(a, 0.5, *args, **options),
        ulps=1,
        bad=[
            Bad(AxisError, "-3", Sample(MATRIX, -3)),
            Bad(ValueError, "repeat", Sample(MATRIX, (0, -2))),
            Bad(TypeError, "keepdims", Sample(MATRIX, keepdims="yes")),
        ],
    )
