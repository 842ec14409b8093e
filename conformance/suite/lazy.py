"""Checks that run an op on Dask arrays in several chunks."""

import math
from contextlib import nullcontext
from itertools import product

import numpy as np
import pytest

import xops
from xops.testing._laziness import never_computing

UNSUPPORTED = {"roots": "whether the result is real or complex depends on values"}
"""Why Dask cannot run an op at all."""

PARTLY_SUPPORTED = {
    **dict.fromkeys(
        ["split", "array_split", "hsplit", "vsplit", "dsplit"], "the cuts are a Dask array"
    ),
    **dict.fromkeys(["histogram", "histogram_bin_edges"], "bins is a rule, such as 'auto'"),
    "at": "a Dask mask stands beside other index arrays",
    "pad": "pad_width is a Dask array",
    "real_if_close": "the input is complex",
    "logspace": "num is a Dask array",
    "segment_quantile": "num_segments is not given",
    "insert": "obj is a Dask mask",
    "polyfit": "full is true",
    "median_filter": "footprint is a Dask array",
    "while_loop": "max_steps is not given",
    "poly": "the input is complex or a matrix",
}
"""Which calls of an op Dask refuses. Their samples are marked `eager`."""

_HIDINGS = list(product((0, -1), ("whole", "alike", "apart")))


def check_values(trial, dtype):
    """Values, dtype and shape, with nothing computed before it is asked for."""
    trial = trial.in_dtype(dtype)
    for sample in trial.few(trial.samples(dtype), 3):
        check_sample(trial, sample, trial.expected(sample))


def check_sample(trial, sample, expected):
    with trial.naming(sample):
        arrays = [_in_chunks(x, trial.seed + n) for n, x in enumerate(sample.arrays)]
        try:
            with never_computing():
                result = trial.call(sample, arrays)
        except TypeError as error:
            if not _may_refuse(trial.record, sample):
                raise
            _assert_explains(error)
            return
        trial.assert_matches(sample, _computed(result), expected)


def check_unknown_sizes(trial):
    """With chunk sizes hidden, an op is right, or refuses by asking for `compute_chunk_sizes`."""
    samples = [s for s in trial.samples(trial.main_dtypes(1)[0]) if s.arrays and s.is_static]
    for sample, way in trial.few(list(product(samples, _HIDINGS)), 4):
        with trial.naming(sample, f"with unknown chunk sizes, {way}"):
            try:
                result = _computed(trial.call(sample, _hidden(sample.arrays, *way)))
            except (TypeError, ValueError) as error:
                if not _asks_for_sizes(error):
                    raise
            else:
                trial.assert_matches(sample, result, trial.expected(sample))


def check_errors_of_unknown_sizes(trial):
    """A bad shape that cannot be seen now is refused at `compute()`."""
    calls = [bad for bad in trial.record.bad if bad.error is ValueError and bad.sample.arrays]
    for bad, way in trial.few(list(product(calls, _HIDINGS)), 4):
        with trial.naming(bad.sample, f"with unknown chunk sizes, {way}"):
            with pytest.raises((ValueError, TypeError)) as raised:
                _computed(trial.call(bad.sample, _hidden(bad.sample.arrays, *way)))
            if not (raised.errisinstance(ValueError) or _asks_for_sizes(raised.value)):
                assert trial.record.name in PARTLY_SUPPORTED, f"wrong error: {raised.value!r}"
                _assert_explains(raised.value)


def check_errors(trial):
    """Bad input raises, at once or when the result is computed, as it does on other backends."""
    op_name = trial.record.name.rpartition(".")[2]
    for bad in trial.few(list(trial.record.bad), 4):
        arrays = [_in_chunks(x, trial.seed) for x in bad.sample.arrays]
        with trial.naming(bad.sample):
            with pytest.raises((bad.error, TypeError)) as raised:
                # A function among the arguments may read values itself.
                with nullcontext() if any(map(callable, bad.sample.args)) else never_computing():
                    result = trial.call(bad.sample, arrays)
                _computed(result)
            if raised.errisinstance(bad.error) and bad.mention in str(raised.value):
                assert op_name in str(raised.value)
            else:
                assert trial.record.name in PARTLY_SUPPORTED, f"wrong error: {raised.value!r}"
                _assert_explains(raised.value)


def check_refusal(trial):
    """An op that is listed as unsupported does refuse, and says why."""
    sample = next(s for s in trial.samples(trial.main_dtypes(1)[0]) if s.arrays)
    with trial.naming(sample), pytest.raises(TypeError) as raised, never_computing():
        trial.call(sample, [_in_chunks(x, trial.seed) for x in sample.arrays])
    _assert_explains(raised.value)


def check_like_numpy(xp, evaluate, arrays, seed):
    """`evaluate(xp, arrays)` gives the results for arrays in chunks that it gives on NumPy."""
    with never_computing():
        results = evaluate(xp, {name: _in_chunks(x, seed) for name, x in arrays.items()})
    for got, want in zip(_computed(results), evaluate(xops.numpy, arrays), strict=True):
        np.testing.assert_allclose(np.asarray(got), want, 1e-12, 1e-12, strict=True)


def _may_refuse(record, sample):
    return record.name in PARTLY_SUPPORTED and not (record.static and sample.is_static)


def _assert_explains(error):
    assert any(cause in str(error) for cause in ("lazy", "Dask")), f"no cause is given: {error!r}"


def _in_chunks(x, seed):
    """Up to three uneven chunks along each of two axes."""
    import dask.array as da

    rng = np.random.default_rng([seed, *x.shape])
    chunks = [(length,) for length in x.shape]
    for axis in rng.permutation(x.ndim)[:2]:
        if (length := x.shape[axis]) > 1:
            edges = np.unique([0, *rng.integers(1, length, 2), length])
            chunks[axis] = tuple(np.diff(edges).tolist())
    return da.from_array(x.copy(), chunks, name=False)


def _hidden(arrays, axis, cut):
    """Dask arrays that do not know the sizes of their chunks along an axis."""
    import dask.array as da

    hidden = []
    for n, x in enumerate(arrays):
        chunks = [(length,) for length in x.shape]
        if x.ndim and cut != "whole":
            # A chunk of one element would broadcast against its counterpart in the next array.
            first = min(x.shape[axis], 1)
            chunks[axis] = (first, x.shape[axis] - first)[:: -1 if cut == "apart" and n % 2 else 1]
        known = da.from_array(x.copy(), chunks, name=False)
        if x.ndim:
            chunks[axis] = (np.nan,) * known.numblocks[axis]
        hidden.append(da.Array(known.dask, known.name, tuple(chunks), meta=known._meta))
    return hidden


def _asks_for_sizes(error):
    return "compute_chunk_sizes" in str(error)


def _computed(result):
    """The result with each array in memory, having held it to its declared dtype and shape."""
    import dask
    import dask.array as da

    if isinstance(result, (tuple, list)):
        return [_computed(part) for part in result]
    if not isinstance(result, da.Array):
        return result
    with dask.config.set(scheduler="synchronous"):
        values = np.asarray(result.compute())
    assert values.dtype == result.dtype, f"declared {result.dtype}, computed {values.dtype}"
    assert all(
        math.isnan(declared) or declared == length
        for declared, length in zip(result.shape, values.shape, strict=True)
    ), f"declared shape {result.shape}, computed {values.shape}"
    return da.from_array(values, -1, name=False)
