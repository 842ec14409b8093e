"""Every op's record, on JAX. Compiling is slow, so without --exhaustive it gets a few samples."""

import pytest

from .suite import eager, gradients, transforms

pytestmark = pytest.mark.xops_only("jax")


@pytest.mark.records(where=lambda record: record.static, dtypes=1)
def test_jit(trial, dtype):
    transforms.check_jit(trial, dtype)


def test_eager(trial):
    """Every step is compiled by itself. The samples that cannot be traced have only this test."""
    samples = [s for s in trial.samples(trial.main_dtypes(1)[0]) if all(x.size for x in s.arrays)]
    untraceable = [s for s in samples if not s.is_static]
    for sample in trial.some(samples if trial.exhaustive else untraceable or samples, 1):
        eager.check_sample(trial, sample)


def test_errors(trial):
    eager.check_errors(trial)


@pytest.mark.records(where=lambda record: record.name not in ("iscomplexobj", "isrealobj"))
def test_jit_refusal(trial):
    transforms.check_refusal_under_jit(trial)


@pytest.mark.records(where=lambda record: record.static and record.takes_arrays)
def test_jit_vmap(trial):
    transforms.check_vmap(trial)


@pytest.mark.records(where=lambda record: record.static)
def test_jit_without_x64(trial):
    transforms.check_jit_without_x64(trial)


@pytest.mark.records(where=lambda record: record.differentiable)
def test_jit_gradient(trial):
    gradients.check_gradients(trial)
