"""`infer` against the real call, on every op's record."""

import numpy as np
import pytest

import xops
from xops import Spec, infer

from .suite.record import Sample

pytestmark = pytest.mark.xops_only("numpy")

DTYPE_DEPENDS_ON_VALUES = {"poly", "real_if_close", "roots"}


def test_infer(trial):
    """Shapes and dtypes are the real ones. Only a call that reads values may leave a size open."""
    main = trial.main_dtypes(1)
    for dtype in filter(lambda name: hasattr(np, name), trial.record.dtypes):
        samples = trial.samples(dtype)
        for sample in samples if dtype in main else trial.few(samples, 3):
            with trial.naming(sample, "in infer"):
                _check_sample(trial, sample)


def test_infer_errors(trial):
    """An error is the real one, unless it takes values to find it."""
    for bad in trial.record.bad:
        with trial.naming(bad.sample, "in infer"):
            try:
                _inferred(trial, bad.sample, _specs(bad.sample))
            except bad.error as error:
                if bad.mention in str(error):
                    continue
            except TypeError:
                pass  # the values were asked for
            assert _depends_on_values(trial, bad.sample), "the error was missed"


def _check_sample(trial, sample):
    real, specs = _outline(trial.call(sample, trial.arrays(sample))), _specs(sample)
    if trial.record.static and sample.is_static:
        assert _inferred(trial, sample, specs) == real
        return
    try:
        inferred = _inferred(trial, sample, specs)
    except TypeError as error:
        if trial.record.name in DTYPE_DEPENDS_ON_VALUES:
            assert "depends on" in str(error)
            return
        if "must be known now" not in str(error):
            raise
        # An array that stands for Python numbers has to come with its values.
        inferred = _inferred(trial, sample, [specs[0], *sample.arrays[1:]])
    _assert_agrees_where_known(inferred, real)


def _specs(sample):
    return [Spec(x.shape, x.dtype) for x in sample.arrays]


def _inferred(trial, sample, specs):
    return _outline(infer(trial.record.call, xops.namespace(), *sample.with_arrays(specs)))


def _outline(result):
    if isinstance(result, (tuple, list)):
        return [spec for part in result for spec in _outline(part)]
    return [Spec(result.shape, result.dtype) if hasattr(result, "dtype") else result]


def _assert_agrees_where_known(inferred, real):
    for got, want in zip(inferred, real, strict=True):
        if isinstance(want, Spec):
            pairs = zip(got.shape, want.shape, strict=True)
            want = Spec([None if known is None else size for known, size in pairs], want.dtype)
        assert got is None or got == want


def _depends_on_values(trial, sample):
    """Whether the real call ends differently for other values of the same shapes and dtypes."""
    sample = Sample(*sample.args, **{name: _as_data(x) for name, x in sample.kwargs.items()})
    endings = set()
    for fill in (lambda n: 0 * n, lambda n: 0 * n + 1, lambda n: n, lambda n: n < 2):
        arrays = [fill(np.arange(x.size)).reshape(x.shape).astype(x.dtype) for x in sample.arrays]
        try:
            trial.call(sample, arrays)
        except (ArithmeticError, IndexError, MemoryError, TypeError, ValueError) as error:
            endings.add(str(error))
        else:
            return True
    return len(endings) > 1


def _as_data(argument):
    """A list of floats is data, which an op may check only after mixing it with its arrays."""
    is_data = type(argument) is list and any(type(item) is float for item in argument)
    return np.asarray(argument) if is_data else argument
