"""Records on scaled, offset and long input. Without --exhaustive, a seeded few samples of each."""

import pytest

from .suite import eager, lazy, stresses

scalable = pytest.mark.records(where=stresses.is_scalable)


def _check(trial, stress, count):
    library = trial.target.library
    check = {"dask": lazy.check_sample, "torch": _check_on_torch}.get(library, eager.check_sample)
    stresses.check(trial, stress, 1 if library in ("dask", "jax") else count, check)


def _check_on_torch(trial, sample, expected):
    from .suite import modes

    eager.check_sample(trial, sample, expected)
    modes.check_in(modes.several_threads, trial, sample, expected)
    if trial.target.device.type == "cpu":
        modes.check_in(modes.simulated_gpu, trial, sample, expected)


@scalable
def test_scaled(trial):
    _check(trial, stresses.scaled, 30)


@scalable
def test_offset(trial):
    _check(trial, stresses.offset, 10)


@pytest.mark.records(where=stresses.is_stretchable)
def test_long(trial):
    _check(trial, stresses.long, 1)
