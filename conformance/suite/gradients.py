"""First and second derivatives against finite differences, to every floating argument."""

from functools import partial

import numpy as np

import xops
from xops._trees import leaves
from xops.testing._autograd import Autograd, varies, weights_for
from xops.testing._gradients import GradientCheck

from .data import Data
from .numbers import with_floats_as_arrays
from .thresholds import shrunk

_LARGEST = 2000  # elements
_WELL_APART = 200  # among more elements, some tie or come close enough to swap
_RTOL, _ATOL = 1e-6, 1e-7


def differentiable_samples(trial, dtype):
    """The samples that have a floating argument in double precision, and a floating result."""
    samples = []
    for plain in trial.samples(dtype, smooth=True):
        if all(x.size <= (_LARGEST if plain.is_smooth else _WELL_APART) for x in plain.arrays):
            sample = with_floats_as_arrays(plain, partial(_call_tracked, trial))
            floats = list(filter(varies, sample.arrays))
            is_double = all(x.dtype in (np.float64, np.complex128) for x in floats)
            results = _results(trial.record, sample)
            is_defined = sample.is_smooth or not _count_not_finite(results)
            if is_double and any(x.size for x in floats) and results and is_defined:
                samples.append((sample, _numbers_among(sample, plain)))
    return samples


def has_gradient(record):
    """Whether a floating result moves with the floating arguments, in some sample on NumPy."""
    for plain in record.samples(Data(record.widest_dtype, seed=0, smooth=True)):
        sample = with_floats_as_arrays(plain, partial(_results, record))
        nudged = sample.like(
            [np.asarray(x * (1 - 1e-6)) if varies(x) else x for x in sample.arrays]
        )
        if plain.is_smooth and _stays_in_domain(record, sample, nudged):
            for before, after in zip(
                _results(record, sample), _results(record, nudged), strict=True
            ):
                if not np.array_equal(before, after, equal_nan=True):
                    return True
    return False


def check_gradients(trial):
    """Eager autograd is cheap, so it gets many samples. JAX compiles, so it gets one or two."""
    on_jax, is_slow = trial.target.library == "jax", trial.record.slow
    samples = differentiable_samples(trial, trial.record.widest_dtype)
    assert samples, "no sample has a gradient"
    fullest, *others = sorted(samples, key=_fullness, reverse=True)
    chosen = [fullest, *trial.few(others, (1 if on_jax else 3) - is_slow)]
    checked = [(sample, _checked(trial, sample, numbers)) for sample, numbers in chosen]
    if not on_jax or trial.exhaustive:
        for pair in trial.few(others, 3 if is_slow else 30):
            _checked(trial, *pair)
        with shrunk():
            for pair in trial.few(samples, 1 if is_slow else 3):
                _checked(trial, *pair)
        if "complex128" in trial.record.dtypes:
            for pair in trial.few(differentiable_samples(trial, "complex128"), 2):
                _checked(trial, *pair)
    if not on_jax:  # there, a gradient is the transpose of the forward derivative
        _check_forward_mode(trial, fullest[0])
    for sample, autograd in checked:
        may_never_end = not sample.is_static and any(map(callable, sample.args))
        if not may_never_end:
            _check_special_points(trial, sample, autograd)


def _check_forward_mode(trial, sample):
    """Both modes give the same weighted sum of slopes, and neither changes a value."""
    import torch

    def results(*floats):
        remaining = iter(floats)
        arrays = [next(remaining) if varies(x) else x for x in given]
        return [y for y in leaves(trial.call(sample, arrays), xops.is_array) if varies(y)]

    def weights(arrays):
        return [xops.move(weights_for(x, n), like=x).to(x.dtype) for n, x in enumerate(arrays)]

    def inner(xs, ys):
        return sum(torch.vdot(x.ravel(), y.ravel()).real for x, y in zip(xs, ys, strict=True))

    given = trial.arrays(sample)
    point = list(filter(varies, given))
    with trial.naming(sample, "in forward mode"):
        values, changes = torch.func.jvp(results, tuple(point), tuple(weights(point)))
        tracked, pull_back = torch.func.vjp(results, *point)
        for found in (values, tracked):
            torch.testing.assert_close(found, results(*point), equal_nan=True)
        grads = [
            torch.where(y.isfinite(), w, 0) for y, w in zip(values, weights(values), strict=True)
        ]
        changes = [torch.where(y.isfinite(), c, 0) for y, c in zip(values, changes, strict=True)]
        forward, reverse = inner(changes, grads), inner(pull_back(grads), weights(point))
        torch.testing.assert_close(
            forward, reverse, rtol=1e-6, atol=1e-7, check_dtype=False, equal_nan=True
        )


def _fullness(pair):
    floats = list(filter(varies, pair[0].arrays))
    return pair[0].is_static, len(floats), sum(x.size for x in floats if x.size <= _WELL_APART)


def _checked(trial, sample, numbers):
    """Check a sample as it is, and return its derivatives for use at other points."""
    target, start = trial.target, list(filter(varies, sample.arrays))
    jit = target.library == "jax" and trial.record.static and sample.is_static
    call = partial(trial.call, sample)
    autograd = Autograd(call, sample.arrays, target.xp, target.device, order=2, jit=jit)
    is_smooth = sample.is_smooth and all(x.size <= _WELL_APART for x in start)
    with trial.naming(sample, "in a gradient check"):
        assert_slopes(autograd, start, numbers if is_smooth else range(len(start)))
    return autograd


def _check_special_points(trial, sample, autograd):
    for name, point in special_points(list(filter(varies, sample.arrays))):
        floats = iter(point)
        moved = sample.like([next(floats) if varies(x) else x for x in sample.arrays])
        if _stays_in_domain(trial.record, sample, moved):
            with trial.naming(moved, f"in a gradient check {name}"):
                assert_slopes(autograd, point, range(len(point)))


def assert_slopes(autograd, point, may_kink=()):
    names = [f"floating array {n}" for n in range(1, len(point) + 1)]
    wrong = GradientCheck(autograd, point, _RTOL, _ATOL, may_kink).wrong_slopes()
    problems = [slope.describe(names) for slope in wrong]
    assert not problems, "wrong gradient: " + "; ".join(problems)


def special_points(point):
    """Where gradients go wrong. Most domains have their edges at 0 or 1."""

    def sprinkled(x, value, share):
        ranks = np.random.default_rng(x.size).permutation(x.size).reshape(x.shape)
        return np.where(ranks < share * x.size, value, x)

    # A kink at one round number excuses its whole array, which is therefore tried off it too.
    yield "beside the sample", [np.asarray(x * 0.9987) for x in point]
    for n, x in enumerate(point):
        for name, changed in [
            ("with zeros", sprinkled(x, 0, 1 / 3)),
            ("with ones, and so ties", sprinkled(x, 1, 2 / 3)),
            ("on the negative side", np.asarray(-x)),
        ]:
            yield name, [*point[:n], changed, *point[n + 1 :]]


def _call_tracked(trial, sample):
    """An op may refuse a gradient to an argument, or a traced one, but must not drop it."""
    if trial.target.library == "torch":
        arrays = [x.requires_grad_(varies(x)) for x in trial.arrays(sample)]
        trial.call(sample, arrays)
    elif trial.record.static and sample.is_static:
        specs = [xops.Spec(x.shape, x.dtype) for x in sample.arrays]
        xops.infer(trial.record.call, xops.namespace(), *sample.with_arrays(specs))
    else:
        _results(trial.record, sample)


def _numbers_among(sample, plain):
    """Which floating arrays stand for Python floats. A round number is often at a kink."""
    floats = filter(varies, sample.arrays)
    return [n for n, x in enumerate(floats) if not any(x is y for y in plain.arrays)]


def _results(record, sample):
    with np.errstate(all="ignore"):
        result = record.call(xops.numpy, sample.args, sample.kwargs)
    return [x for x in leaves(result, xops.is_array) if varies(x) and x.size]


def _stays_in_domain(record, sample, moved):
    """NumPy is asked, since a compiled call skips the checks of values."""
    try:
        after = _results(record, moved)
    except (TypeError, ValueError):
        return False
    return _count_not_finite(after) <= _count_not_finite(_results(record, sample))


def _count_not_finite(arrays):
    return sum(np.count_nonzero(~np.isfinite(x)) for x in arrays)
