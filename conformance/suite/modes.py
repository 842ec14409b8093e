"""Checks that PyTorch's answers do not depend on the caller's modes, or on the device."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import torch

from .simulated_gpu import simulated_gpu
from .transforms import suits_32_bits

_THREADS = 3


@contextmanager
def _setting(get, put, value):
    before = get()
    put(value)
    try:
        yield
    finally:
        put(before)


def several_threads():
    return _setting(torch.get_num_threads, torch.set_num_threads, _THREADS)


def check_in(mode, trial, sample, expected=None):
    arrays = trial.arrays(sample)
    expected = trial.expected(sample) if expected is None else expected
    with trial.naming(sample, f"in {mode.__name__}"):
        with mode():
            result = trial.call(sample, arrays)
        trial.assert_matches(sample, result, expected)


def check_callers_modes(trial):
    def autocast():
        return torch.autocast(trial.target.device.type, torch.bfloat16)

    for dtype in _among(trial, "float32", "float16", "int64"):
        for sample in trial.few(trial.samples(dtype), 8):
            check_in(autocast, trial, sample)
            with _setting(torch.get_default_dtype, torch.set_default_dtype, torch.float64):
                check_in(several_threads, trial, sample)


def check_simulated_gpu(trial):
    def simulated_mps():
        return simulated_gpu(has_float64=False)

    for dtype in _among(trial, "float64", "float32", "int64"):
        for sample in trial.few(trial.samples(dtype), 8):
            check_in(simulated_gpu, trial, sample.like(map(_with_negative_nans, sample.arrays)))
    capped = replace(trial, target=replace(trial.target, has_float64=False))
    # The spacing of an integer is that of the widest float, which the reference takes for float64.
    narrow = ["float32"] if trial.record.name == "spacing" else ["float32", "int32"]
    for dtype in _among(trial, *narrow):
        samples = [s for s in trial.samples(dtype, smooth=True) if suits_32_bits(s)]
        for sample in trial.few(samples, 3):
            check_in(simulated_mps, capped, sample)


def _among(trial, *dtypes):
    return [name for name in dtypes if name in trial.record.dtypes] or trial.record.dtypes[:1]


def _with_negative_nans(x):
    """Every other NaN gets its sign bit, as that of `inf - inf` has on x86."""
    if x.dtype.kind != "f":
        return x
    return np.where(np.isnan(x) & (np.arange(x.size).reshape(x.shape) % 2 == 0), -np.abs(x), x)
