"""Ordinary NumPy programs, with objects and state, and the means to compare their results."""

import collections
import concurrent.futures
import copy
import dataclasses
import functools
import heapq
import math
import statistics
import threading

import numpy as np
import pytest
import scipy.integrate
import scipy.interpolate
import scipy.linalg
import scipy.ndimage
import scipy.optimize
import scipy.signal
import scipy.spatial.distance
import scipy.stats

import xops
from xops._trees import leaves

X = np.array([1.0, 4.0, 2.5, 3.0])
KNOTS = np.array([0.0, 1.5, 3.0, 5.0])
SPLINE = scipy.interpolate.interp1d(KNOTS, np.sin(KNOTS), "cubic")
ERRORS = (np.exceptions.AxisError, np.linalg.LinAlgError, IndexError, TypeError, ValueError)
VALUES, SLOPES = {}, {}


def program(f):
    """Its values are compared, and its gradient."""
    SLOPES[f.__name__] = f
    return values_only(f)


def values_only(f):
    VALUES[f.__name__] = f
    return f


def assert_same(got, expected):
    got, expected = [
        leaves(x, lambda y: not isinstance(y, (tuple, list, dict))) for x in (got, expected)
    ]
    for ours, theirs in zip(got, expected, strict=True):
        if isinstance(theirs, (np.ndarray, np.generic, float)):
            np.testing.assert_allclose(
                xops.to_numpy(ours), np.asarray(theirs), 1e-6, 1e-9, strict=True
            )
        else:
            assert ours == theirs


class Box:
    def __init__(self, item):
        self.item = item


class Filter:
    def __init__(self, size):
        self.state, self.gain, self.seen, self.time = np.zeros(size), np.eye(size), [], 0.0

    def update(self, z):
        self.state += self.gain @ (z - self.state) / 2
        self.time += z[0]
        self.seen.append(self.time)
        return self

    def centre(self, x):
        x -= x.mean()

    @property
    def spread(self):
        return self.state.std()

    def __mul__(self, other):
        return np.array([self.spread, other])

    def __iter__(self):
        yield np.array(self.state[::-1])


@dataclasses.dataclass(frozen=True)
class Scaled:
    values: np.ndarray
    factor: dataclasses.InitVar[float] = 2.0
    total: np.ndarray = dataclasses.field(default_factory=lambda: np.zeros(2))

    def __post_init__(self, factor):
        self.total[0] = np.array(self.values).std() * factor

    @functools.cached_property
    def twice(self):
        return np.array([2 * self.total[0]])


@functools.cache
def weights(count):
    return np.random.default_rng().normal(size=count)


@program
def objects_keep_their_identity(x):
    key, box, op = Box(x), Box(Box(x)), max
    return (
        op is max,
        key in {key},
        box.item.item is x,
        type(x[0]) is x.dtype.type,
        box.item.item.std(),
    )


@program
def caches_are_used(x):
    return weights(4) is weights(4), x * (weights(4) - weights(4) + 1)


DEFAULTS, STEPS = {"scale": 1.0}, [1.0]


@program
def a_copy_of_a_variable_is_the_calls_own(x):
    options, steps, cells = DEFAULTS.copy(), STEPS[:], np.empty(1, object)
    options.update(scale=x[0])
    steps.append(x[1])
    cells[0] = x
    return options, steps, cells[0].std()


@program
def containers_keep_their_rules(x):
    recent, heap = collections.deque(maxlen=2), []
    for value in x:
        recent.append(value)
        heapq.heappush(heap, value)
    return list(recent), heap[0], sorted(x, key=lambda v: np.array([v]).sum()), sum(recent)


@program
def classes_and_special_methods(x):
    one = Filter(4).update(x).update(x * x)
    scaled = dataclasses.replace(Scaled(x), factor=3.0)
    return one * 2.0, list(one), one.seen, scaled.twice, copy.deepcopy(one).spread


@program
def floats_keep_their_gradient(x):
    return float(x[0]) * x[1].item() + x.tolist()[2], statistics.mean(x), statistics.stdev(x)


@values_only
def threads(x):
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        parts = list(pool.map(lambda v: np.array([v, 1.0]).std(), x))
    worker = threading.Thread(target=lambda: parts.append(np.array([x[0]])))
    worker.start()
    worker.join()
    return parts


@program
def shuffling_a_list_of_arrays(x):
    rows = [x * k for k in range(5)]
    np.random.default_rng(1).shuffle(rows)
    return rows


@program
def writing_along_no_axis(x):
    y = x.reshape(2, 2).copy()
    np.put_along_axis(y, np.array([3]), x[0], axis=None)
    return y


@values_only
def writing_in_another_byte_order(x):
    y = np.ones(4, ">f8")
    y += x
    np.multiply(y, x, out=y)
    np.putmask(y, x > 3, x)
    y[0] = x[1]
    return y.astype(float)


@program
def polynomials(x):
    return np.poly1d(x)(2.0), np.polynomial.Polynomial(x)(x)


@values_only
def corners(x):
    whole, tenth = x.astype("int32"), (x[0] / 10).astype("float32")
    with pytest.raises(ValueError, match="NaN"):
        whole[0] = x[0] * np.nan
    return (
        *((x * 0j) ** 0, (whole % 2).choose(x, -x), np.vectorize(lambda v: v * 2)(x.astype("f"))),
        *(np.isclose(tenth, 0, rtol=0, atol=0.1), len(bytes(whole)), len(bytearray(whole))),
        *(np.array(x, copy=np._CopyMode.IF_NEEDED), x.astype(np.ulonglong), "%.1f" % x[0]),  # noqa: UP031
        *(str(np.ndarray[tuple, np.dtype[np.float64]]), statistics.mean(whole)),
        scipy.ndimage.gaussian_filter(np.full((4, 4), 255 * whole[0], "uint8"), 1.3),
    )


@values_only
def errors_have_numpys_class(x):
    found = []
    for attempt in (
        *(lambda: x[9], lambda: x[[9]], lambda: x + x[:2], lambda: x.reshape(3), lambda: x.sum(3)),
        *(lambda: x[:0].max(), lambda: np.linalg.inv(np.outer(x, x)), lambda: x @ x[:2]),
        *(lambda: np.concatenate([x, x[0]]), lambda: x[x > 0, 0], lambda: x[[True]], lambda: ~x),
        *(lambda: np.linalg.solve(x, x), lambda: np.take(x, 9), lambda: np.dot(x, x[:2])),
        *(lambda: np.linalg.det(x), lambda: np.bincount(x), lambda: np.repeat(x, -1)),
    ):
        with pytest.raises(Exception) as caught:
            attempt()
        found.append(next(kind for kind in ERRORS if issubclass(caught.type, kind)).__name__)
    return found


@program
def an_unused_branch(x):
    with np.errstate(all="ignore"):
        y = np.where(x > 2, np.sqrt(x - 2) * np.log(x - 1), 0.0)
        return y, np.fmax(np.exp(-x / np.where(x > 2, x, np.nan)) * x[0], 0), (x / (x - 1))[1:]


@program
def results_beside_a_gap_in_the_data(x):
    data = np.array([[1.0, 2, 3, 4], [2, np.nan, 0, 1], [4, 3, 1, 1]])
    scaled, kept = data * x, [0, 2]
    with np.errstate(invalid="ignore"):
        found = data @ x, np.dot(data, x), np.einsum("ij,j", data, x), np.outer(data[:, 1], x)
        found += np.nan_to_num(data, nan=np.inf) @ x, np.convolve(data[1], x[:2])[[0, 1, 4]]
    found += np.linalg.norm(scaled, axis=1), scaled.std(axis=1), scaled.prod(axis=1)
    return [y[kept] for y in found]


@values_only
def gaps_keep_their_values(x):
    data = np.array([[1, np.inf, 0, 0], [2, np.nan, 0, 1], [-np.inf, 1, 1, 1], [1, 1, 1, 1]])
    with np.errstate(invalid="ignore"):
        return data @ x, np.linalg.norm(data * x, -np.inf, axis=1), (data * x).prod(axis=1)


@program
def complex_numbers_keep_their_gradient(x):
    z = complex(x[0]) * complex(x[1], x[2]) + complex(1, x[3])
    return z.real, abs(z)


@program
def filling_element_by_element(x):
    y = np.outer(x, x)
    for at in range(3):
        y[at, -1] = y[at, at] * x[at]
        y[at + 1, 0] = 0.5
    return y, np.exp(y / 50)


@values_only
def comparing_with_none(x):
    polynomial = np.poly1d(x)
    return polynomial == None, polynomial != None  # noqa: E711


@values_only
def vectorizing_nothing(x):
    row_sums = np.vectorize(np.cumsum, [float], signature="(n)->(n)")
    return row_sums(np.outer(x, x)[:0]), np.vectorize(abs, [float])(x[:0])


@program
def matrices(x):
    a, linalg = np.outer(x, x[::-1]) + np.diag(x), scipy.linalg
    s = a @ a.T
    return (
        *(
            linalg.norm(a),
            linalg.pinv(a[:3]),
            linalg.svd(a)[1],
            abs(linalg.qr(a)[1]),
            linalg.det(a),
        ),
        *(linalg.eigh(s, np.diag(x))[0], linalg.solve(s, x, assume_a="pos"), linalg.lstsq(a, x)[0]),
        *(linalg.solve_banded((1, 1), a[:3], x), linalg.solve_continuous_lyapunov(-s, a)),
        linalg.solve_continuous_are(a / 9, a[:, :2], s / 50, np.diag(x[:2])),
        linalg.solve_discrete_are(a / 50, a[:, :2], s / 50, np.diag(x[:2])),
    )


@program
def distances_and_convolutions(x):
    a, distance, signal = np.outer(x, x**2), scipy.spatial.distance, scipy.signal
    return (
        *(distance.cdist(a, np.eye(4)), distance.squareform(distance.pdist(a, "cityblock"))),
        *(signal.convolve(x, [1, 2, 3], "same"), signal.fftconvolve(a, a[:2, :3], "valid")),
        *(signal.convolve(a, a[:2, :3]), signal.correlate(x, x[:2], "same")),
    )


@program
def splines(x):
    through = scipy.interpolate.CubicSpline(KNOTS, x)
    return through(x), through(0.5, 1), scipy.interpolate.interp1d(KNOTS, x)(x + 0.1), SPLINE(x)


@program
def roots(x):
    def f(z, a):
        return z**3 - a * math.sqrt(x[0])

    optimize = scipy.optimize
    return (
        optimize.brentq(f, 0, 9, args=(x[1],)),
        optimize.root_scalar(f, args=(x[2],), bracket=[0, 9]).root,
        optimize.fsolve(lambda z: z**3 + z[::-1] - 9 * x, np.ones(4), xtol=1e-12),
    )


@program
def scipys_python_is_followed(x):
    stats = scipy.stats
    return (
        *(
            stats.norm.logpdf(x, x[0], x[1]),
            stats.norm(1, 2).cdf(x),
            stats.zscore(x),
            stats.skew(x),
        ),
        *(scipy.integrate.simpson(x), scipy.integrate.cumulative_trapezoid(x, KNOTS)),
        scipy.integrate.solve_ivp(lambda t, y: -x * y, (0, 0.1), x, max_step=0.01).y[:, -1],
    )


def gradient_of(target, f, x):
    if target.library == "jax":
        return xops.grad(f)(target.array(x))
    f(x := target.array(x).requires_grad_()).backward()
    return x.grad


def slopes_of(f):
    return np.array([(f(X + step) - f(X - step)) / 2e-5 for step in 1e-5 * np.eye(4)])


def total(f):
    def summed(x):
        parts = leaves(f(x), lambda y: isinstance(y, (np.ndarray, float)))
        return sum(np.sum(y * np.cos(np.arange(np.size(y))).reshape(np.shape(y))) for y in parts)

    return summed
