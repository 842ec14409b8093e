"""Errors of values and first derivatives at random points."""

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
    function, limits = FUNCTIONS[case], np.finfo(dtype)
    rng, columns = np.random.default_rng([seed, zlib.crc32(case.encode())]), []
    for own in function.ranges:
        columns.append(own.draw(rng, count, *columns).astype(dtype).astype(float))
    # SciPy tells which results are in range, and where to start looking for a root.
    with np.errstate(all="ignore"):
        estimates = getattr(scipy.special, name_of(case))(*columns)
    is_normal = (np.abs(estimates) > 1e6 * limits.tiny) & (np.abs(estimates) < limits.max / 1e6)
    rows = []
    with mp.workdps(_DIGITS):
        for estimate, *point in np.array([estimates, *columns]).T[is_normal].tolist():
            try:
                value, elasticities = exactly(function, [*map(mp.mpf, point)], mp.mpf(estimate))
            except (ArithmeticError, TypeError):  # at an end of the range
                continue
            if 1e6 * limits.tiny < abs(value) < limits.max / 1e6:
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
