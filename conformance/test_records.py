"""Every check, on every op's record."""

import pytest

from xops.testing._discovery import BACKENDS, MARKED

from .suite import Data, eager, gradients, transforms
from .suite.numbers import has_floats


def _has_floats(record):
    return any(map(has_floats, record.samples(Data(record.widest_dtype, seed=0))))


traceable = pytest.mark.records(where=lambda record: record.static)
on_torch = pytest.mark.xops_only("torch")
# Dask and JAX are slow on small arrays, and have checks of their own.
in_memory = pytest.mark.xops_only(*(BACKENDS.keys() - {"dask", *MARKED["jax"]}))


@in_memory
def test_values(trial, dtype):
    eager.check_values(trial, dtype)


@in_memory
@pytest.mark.records(where=_has_floats)
def test_floats_as_arrays(trial):
    eager.check_floats_as_arrays(trial)


@in_memory
@pytest.mark.records(where=lambda record: record.takes_arrays)
def test_layouts(trial, tmp_path):
    eager.check_layouts(trial, tmp_path)


@in_memory
def test_errors(trial):
    eager.check_errors(trial)


@on_torch
@pytest.mark.records(where=lambda record: record.differentiable)
def test_gradients(trial):
    gradients.check_gradients(trial)


@traceable
@pytest.mark.xops_only("torch-cpu")
def test_simulated_device(trial):
    transforms.check_meta(trial)


@pytest.mark.records(where=lambda record: record.static and record.takes_arrays)
@on_torch
def test_vmap(trial):
    transforms.check_vmap(trial)


@traceable
@on_torch
def test_compile(trial):
    transforms.check_compile(trial)


@on_torch
def test_callers_modes(trial):
    from .suite import modes

    modes.check_callers_modes(trial)


@pytest.mark.xops_only("torch-cpu")
def test_simulated_gpu(trial):
    from .suite import modes

    modes.check_simulated_gpu(trial)
