"""One recorded call on one backend: its values, and its gradient."""

import signal
from contextlib import contextmanager
from functools import cache

import numpy as np

import xops

from ..dropin.comparing import outcome, quietly
from .cases import parts

port = cache(xops.port)

RIGHT, RAISES, NOT_FINITE, DIFFERS = "right", "raises", "is not finite", "differs"
# As for `where(rate == 0, ...)` at 0: autograd follows the branch, and is right on either side.
ON_A_BRANCH = "is that of a branch for this one point"
_STEPS = (1e-5, 1e-7)
_SLOPE_RTOL = 1e-4
_SECONDS = 30


@contextmanager
def in_time():
    """JAX compiles each step for each new shape, so a long Python loop may take hours."""

    def give_up(*_):
        raise TimeoutError(f"no answer in {_SECONDS} s of CPU time")

    # CPU time, so that a busy machine changes no verdict.
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, _SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _is_number(x):
    return isinstance(x, (np.ndarray, np.generic)) and x.dtype.kind in "biufc"


def _described(error):
    return f"{type(error).__name__}: {str(error).strip()[:300]}"


def values(case, xp, device):
    """A verdict and its reason."""
    arrays = [xops.move(x.copy("K"), xp=xp, device=device) for x in case.inputs]
    result = outcome(in_time()(case.call), arrays, port)
    if isinstance(result, Exception):
        return RAISES, _described(result)
    got, expected = parts(result), parts(case.expected)
    if len(got) != len(expected):
        return DIFFERS, f"{len(got)} results, not {len(expected)}"
    for pair in zip(got, expected, strict=True):
        if problem := _difference(*pair, xops.backend_name(xp)):
            return DIFFERS, problem
    return RIGHT, ""


def _difference(got, expected, library):
    if type(expected) is float:  # it may be an array now, to carry a gradient
        return _value_difference(xops.to_numpy(got), np.asarray(expected))
    if not _is_number(expected):
        if type(got).__name__ != type(expected).__name__:
            return f"a {type(got).__name__}, not a {type(expected).__name__}"
        is_plain = isinstance(expected, (int, complex, str, np.ndarray))
        return f"{got!r}, not {expected!r}" if is_plain and np.any(got != expected) else None
    if not hasattr(got, "dtype") or xops.backend_name(got) != library:
        return f"a {type(got).__name__}, not an array of {library}"
    return _value_difference(xops.to_numpy(got), np.asarray(expected))


def _value_difference(got, expected):
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        return f"{got.dtype} {got.shape}, not {expected.dtype} {expected.shape}"
    # Half the digits: a whole function may amplify rounding, as by a root near zero.
    rtol = float(np.finfo(got.dtype).eps) ** 0.5 if got.dtype.kind in "fc" else 0
    with quietly():
        scale = np.max(np.abs(expected.astype(complex)), where=np.isfinite(expected), initial=1)
        is_close = np.isclose(got, expected, rtol, rtol * scale, equal_nan=True)
    return None if is_close.all() else f"{got[~is_close][:3]}, not {expected[~is_close][:3]}"


class Line:
    """The function as a curve: its inputs move in one direction, and its results are summed."""

    def __init__(self, case):
        self.case, rng = case, np.random.default_rng(0)
        self.directions = [
            rng.uniform(0.5, 1, x.shape) * rng.choice([-1, 1], x.shape) * np.where(x == 0, 1, x)
            if x.dtype == float
            else None
            for x in case.inputs
        ]
        self.weights = [
            rng.uniform(0.5, 1, np.shape(y)) if self._varies(y) else None
            for y in parts(case.expected)
        ]

    @staticmethod
    def _varies(y):
        return type(y) is float or (_is_number(y) and y.dtype in (float, complex))

    def height(self, distance, port=lambda module: module):
        xp = xops.namespace(distance)
        arrays = [xops.move(x.copy("K"), like=distance) for x in self.case.inputs]
        for at, direction in enumerate(self.directions):
            if direction is not None:
                moved = arrays[at] + distance * xops.move(direction, like=distance)
                arrays[at] = np.asarray(moved) if xp is xops.numpy else moved
        total = 0 * distance
        for y, weights in zip(parts(self.case.call(arrays, port)), self.weights, strict=True):
            if weights is not None:
                y = y if xops.backend_name(y) != "numpy" else xops.move(y, like=distance)
                total = total + xp.sum((xp.real(y) + xp.imag(y)) * xops.move(weights, like=y))
        return total

    def slope(self):
        """By finite differences, with its error; None unless they all agree, from both sides."""
        if all(x is None for x in self.directions) or all(x is None for x in self.weights):
            return None
        steps = [0, *_STEPS, *[-step for step in _STEPS]]
        middle, *heights = [outcome(self.height, np.asarray(float(step))) for step in steps]
        if any(isinstance(y, Exception) or not np.isfinite(y) for y in (middle, *heights)):
            return None
        sided = [(y - middle) / step for y, step in zip(heights, steps[1:], strict=True)]
        slope = (sided[0] + sided[2]) / 2
        noise = 1e-14 * max(abs(middle), 1) / _STEPS[1]
        if np.ptp(sided) > 100 * _SLOPE_RTOL * abs(slope) + noise:
            return None
        return slope, _SLOPE_RTOL * abs(slope) + max(abs(slope - s) for s in sided[1::2]) + noise


def _slope_on_torch(curve, at):
    curve(at.requires_grad_()).backward()
    return float(at.grad)


def _slope_on_jax(curve, at):
    import jax

    return float(jax.grad(curve)(at))


SLOPES = {"torch": _slope_on_torch, "jax": _slope_on_jax}


def gradient(case, xp, device):
    """A verdict and its reason; None if the function is not smooth at these inputs."""
    line = Line(case)
    if (estimate := line.slope()) is None:
        return None
    expected, error = estimate

    def slope_at(distance):
        start = xops.move(np.asarray(distance), xp=xp, device=device)
        return outcome(
            in_time()(SLOPES[xops.backend_name(xp)]), lambda at: line.height(at, port), start
        )

    got = slope_at(0.0)
    if isinstance(got, Exception):
        return RAISES, _described(got)
    if abs(got - expected) <= error:
        return RIGHT, ""
    reason = f"a slope of {got:.8g}, not {expected:.8g}"
    if not np.isfinite(got):
        return NOT_FINITE, reason
    beside = [slope_at(step) for step in (_STEPS[1], -_STEPS[1])]
    is_right_beside = all(type(y) is float and abs(y - expected) <= error for y in beside)
    return ON_A_BRANCH if is_right_beside else DIFFERS, reason
