"""Checks that run an op on real data: values, layouts and errors."""

from contextlib import nullcontext
from functools import partial

import numpy as np
import pytest

import xops
from xops._primitives.tuning import disabled

from .layouts import layouts_for
from .numbers import has_floats, with_floats_as_arrays
from .record import Sample
from .references import DEFAULT_FLOAT, Typed
from .thresholds import shrunk

_PAST_THE_THRESHOLDS = 50_000


def check_values(trial, dtype):
    """Values, dtype, shape, device and untouched inputs, with each fast path on and off."""
    trial = trial.in_dtype(dtype)
    samples = trial.samples(dtype)
    assert samples, "the record has no sample in this dtype"
    for sample in samples:
        check_sample(trial, sample)


def check_sample(trial, sample, expected=None):
    ways = {"as it is": nullcontext}
    if trial.target.library in ("numpy", "torch"):
        ways["in its portable form"] = partial(disabled, "kernels")
        if all(x.size < _PAST_THE_THRESHOLDS for x in sample.arrays):
            ways["with the thresholds shrunk"] = shrunk
    if trial.target.library == "torch":
        ways["without the crossing"] = partial(disabled, "crossing")
    expected = trial.expected(sample) if expected is None else expected
    for description, way in ways.items():
        arrays = trial.arrays(sample)
        with trial.naming(sample, description):
            with way():
                result = trial.call(sample, arrays)
            trial.assert_matches(sample, result, expected)
            _assert_untouched(sample, arrays)


def check_layouts(trial, directory):
    """Arrays as users hold them give the answer of a fresh copy."""
    for dtype in trial.main_dtypes(1 if trial.record.slow else 3):
        samples = [s for s in trial.samples(dtype) if any(x.size for x in s.arrays)]
        for sample in trial.some(samples, 2 if trial.record.slow else 6):
            expected = trial.expected(sample)
            for name, layout in layouts_for(trial.target, directory).items():
                with trial.naming(sample, f"with {name} arrays"):
                    result = trial.call(sample, [layout(x) for x in sample.arrays])
                    trial.assert_matches(sample, result, expected)
            if not trial.record.checks_values:
                _check_broadcast(trial, sample)


def check_floats_as_arrays(trial):
    """A Python float, given as an array, changes no value."""
    for plain in filter(has_floats, trial.samples(trial.record.widest_dtype)):
        sample = with_floats_as_arrays(
            plain, lambda s: trial.record.call(xops.numpy, s.args, s.kwargs)
        )
        # A reference may take only numbers for an option, and NumPy's keep their dtype.
        args, kwargs = sample.with_arrays(x[()] if x.dtype == float else x for x in sample.arrays)
        with trial.naming(sample):
            result = trial.call(sample, trial.arrays(sample))
            expected = trial.expected(Sample(*args, **kwargs))
            is_double = hasattr(result, "dtype") and result.dtype == trial.target.xp.float64
            # Where numbers alone give the default float, an array may bring its own dtype.
            if isinstance(expected, Typed) and expected.dtype == DEFAULT_FLOAT and is_double:
                expected = expected._replace(dtype="float64")
            trial.assert_matches(sample, result, expected)


def check_errors(trial):
    """Bad input raises the right type, names the op and the cause, and changes nothing."""
    op_name = trial.record.name.rpartition(".")[2]
    for bad in trial.record.bad:
        arrays = trial.arrays(bad.sample)
        with trial.naming(bad.sample):
            with pytest.raises(bad.error, match=op_name) as raised:
                _force(trial.call(bad.sample, arrays))
            mention = bad.mention
            if not hasattr(trial.target.xp, "complex128"):
                mention = mention.replace("complex128", "complex64")
            assert mention in str(raised.value), f"{mention!r} is not in: {raised.value}"
            _assert_untouched(bad.sample, arrays)

    samples = [s for s in trial.samples(trial.main_dtypes(1)[0]) if s.arrays]
    assert samples or trial.record.bad, "the record has no bad input"
    for sample in [] if trial.record.converts else samples[:1]:
        first, *others = trial.arrays(sample)
        for refused in _refused_forms(trial.target.library, sample.arrays[0], first):
            circumstance = f"with a {type(refused).__name__} of {refused.dtype}"
            with trial.naming(sample, circumstance), pytest.raises(TypeError, match=op_name):
                trial.call(sample, [refused, *others])


def _refused_forms(library, original, array):
    if library == "numpy":
        return [np.ma.masked_array(original), original.astype(str), original.astype(object)]
    return [original, (array != 0).to_sparse()] if library == "torch" else [original]


def _check_broadcast(trial, sample):
    """Repeat the first slice of the first array, which then has a stride of zero."""
    original, *others = sample.arrays
    if original.ndim == 0 or original.size == 0:
        return
    repeated = np.broadcast_to(original[:1], original.shape)
    args, kwargs = sample.with_arrays([repeated.copy(), *(x.copy() for x in others)])
    view = trial.target.compat.broadcast_to(trial.target.array(original[:1]), original.shape)
    with trial.naming(sample, "with its first slice broadcast"):
        expected = trial.record.reference(*args, **kwargs)
        result = trial.call(sample, [view, *trial.arrays(sample)[1:]])
        trial.assert_matches(Sample(*args, **kwargs), result, expected)


def _assert_untouched(sample, arrays):
    for original, array in zip(sample.arrays, arrays, strict=True):
        now = xops.to_numpy(array).astype(original.dtype)
        assert now.shape == original.shape, "an input was changed"
        assert _bytes(now) == _bytes(original), "an input was changed"


def _bytes(x):
    # The stand-in for bfloat16 has been through casts, which may change the bits of a NaN.
    return (np.where(np.isnan(x), np.nan, x) if x.dtype == np.float16 else x).tobytes()


def _force(result):
    """A lazy backend raises only when it computes."""
    for part in result if isinstance(result, (tuple, list)) else [result]:
        xops.to_numpy(part)
