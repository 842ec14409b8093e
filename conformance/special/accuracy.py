"""Exact values and derivatives, from mpmath."""

import itertools
import zlib
from typing import NamedTuple

import mpmath as mp
import numpy as np
import scipy.special

from .functions import FUNCTIONS, ORDER

_DIGITS, _STEP = 70, mp.mpf(10) ** -22
_FLOOR = {"float64": 1e-12, "float32": 1e-5}


class Truth(NamedTuple):
    """At points whose result is a normal number of the dtype."""

    arguments: np.ndarray
    values: np.ndarray
    elasticities: np.ndarray
    """For each argument, the relative change in the result over that in the argument."""

    def errors(self, values):
        with np.errstate(all="ignore"):
            return np.nan_to_num(np.abs(values / self.values - 1), nan=np.inf, posinf=np.inf)

    def tolerances(self, dtype):
        condition = np.abs(self.elasticities).sum(axis=0)
        return np.maximum(_FLOOR[dtype], 100 * np.finfo(dtype).eps / 2 * condition)

    def slope_errors(self, slopes):
        """Relative, but where an argument hardly matters, its elasticity counts as 1e-6."""
        with np.errstate(all="ignore"):
            units = self.values / self.arguments
            errors = np.abs(slopes / units - self.elasticities)
            errors /= np.maximum(np.abs(self.elasticities), 1e-6)
            fits = np.abs(units * self.elasticities) < 1e300
        return np.where(fits, np.nan_to_num(errors, nan=np.inf, posinf=np.inf), 0)


def name_of(case):
    return case.partition(",")[0]


def truth(case, dtype, count, seed=0):
    """At every combination of the ends of the ranges, and at `count` random points."""
    function, limits = FUNCTIONS[case], np.finfo(dtype)
    rng, columns = np.random.default_rng([seed, zlib.crc32(case.encode())]), []
    for own in function.ranges:
        columns.append(own.draw(rng, count, *columns).astype(dtype).astype(float))
    corners = np.array([*itertools.product(*[own.ends for own in function.ranges])], dtype)
    columns = np.hstack([corners.T, columns])
    # SciPy tells which results are in range, and where to start looking for a root.
    with np.errstate(all="ignore"):
        estimates = getattr(scipy.special, name_of(case))(*columns)
    is_normal = (np.abs(estimates) > limits.tiny) & (np.abs(estimates) < limits.max)
    rows = []
    with mp.workdps(_DIGITS):
        for estimate, *point in np.array([estimates, *columns]).T[is_normal].tolist():
            try:
                value, elasticities = exactly(function, [*map(mp.mpf, point)], mp.mpf(estimate))
            except (ArithmeticError, TypeError):  # at an end of the range
                continue
            if limits.tiny < abs(value) < limits.max:
                rows.append([*point, float(value), *map(float, elasticities)])
    table = np.array(rows).T
    return Truth(table[: len(columns)], table[len(columns)], table[len(columns) + 1 :])


def _change(f, point, position, value):
    """The derivative by the logarithm of one argument."""
    moved = [x * (1 - _STEP) if n == position else x for n, x in enumerate(point)]
    return (value - f(*moved)) / _STEP


def exactly(function, point, estimate):
    f, last = function.exact, len(point) - 1
    if not function.is_inverse:
        value = f(*point)
        varied = [own is not ORDER for own in function.ranges]
        return value, [v and _change(f, point, n, value) / value for n, v in enumerate(varied)]
    *parameters, target = point
    for _ in range(10):  # Newton's steps
        at = [*parameters, estimate]
        reached = f(*at)
        slope = _change(f, at, last, reached)
        step = (target - reached) / slope
        if not abs(step) < 1:
            break
        estimate *= 1 + step
        if abs(step) < 1e-28:
            shifts = [-_change(f, at, n, reached) / slope for n in range(last)]
            return estimate, [*shifts, target / slope]
    raise ArithmeticError("no root was found")


def _differences(f, point, varied):
    """The value, gradient and Hessian, by steps that stay inside the domain."""
    steps = {n: -max(-1, min(point[n], 1)) * _STEP or _STEP for n in varied}

    def at(*moves):
        return f(*[x + moves.count(n) * steps.get(n, 0) for n, x in enumerate(point)])

    value, moved = at(), {n: at(n) for n in varied}
    gradient = np.array([(moved[n] - value) / steps[n] for n in varied])
    hessian = np.empty((len(varied),) * 2, object)
    for (i, m), (j, n) in itertools.combinations_with_replacement(enumerate(varied), 2):
        change = at(m, n) - moved[m] - moved[n] + value
        hessian[i, j] = hessian[j, i] = change / (steps[m] * steps[n])
    return value, gradient, hessian


def _implicit_differences(case, point):
    """Of an inverse: f(parameters, root) stays at the target, whichever argument moves."""
    function = FUNCTIONS[case]
    estimate = getattr(scipy.special, case)(*map(float, point))
    root = estimate and exactly(function, point, mp.mpf(estimate))[0]
    _, slopes, curvatures = _differences(function.exact, [*point[:-1], root], range(len(point)))
    gradient = np.array([*-slopes[:-1], 1]) / slopes[-1]
    jacobian = np.vstack([np.eye(len(point), dtype=int)[:-1], gradient])
    return root, gradient, -(jacobian.T @ curvatures @ jacobian) / slopes[-1]


def derivatives(case, point, varied):
    """The value, and the gradient and Hessian in the arguments at these positions."""
    decades = max(abs(np.log10(abs(x) or 1)) for x in point)
    with mp.workdps(_DIGITS + 2 * int(decades)):
        point = [*map(mp.mpf, point)]
        if FUNCTIONS[case].is_inverse:
            found = _implicit_differences(case, point)
        else:
            found = _differences(FUNCTIONS[case].exact, point, varied)
    return [np.array(x, float) for x in found]
