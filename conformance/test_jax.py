"""Every op's record, on JAX. Compiling is slow, so without --exhaustive a seeded sample runs."""

import pytest

from .suite import eager, transforms

pytestmark = pytest.mark.xops_only("jax")
some_traceable = pytest.mark.records(where=lambda record: record.static, one_in=8)


@pytest.mark.records(dtypes=1)
def test_jit(trial, dtype):
    transforms.check_jit(trial, dtype)


@pytest.mark.records(one_in=8)
def test_eager(trial):
    for dtype in trial.main_dtypes(1):
        for sample in trial.few(trial.samples(dtype), 3):
            eager.check_sample(trial, sample)


@pytest.mark.records(one_in=4)
def test_errors(trial):
    eager.check_errors(trial)


@pytest.mark.records(where=lambda record: record.name not in ("iscomplexobj", "isrealobj"))
def test_jit_refusal(trial):
    transforms.check_refusal_under_jit(trial)


@some_traceable
def test_jit_vmap(trial):
    transforms.check_vmap(trial)


@some_traceable
def test_jit_without_x64(trial):
    transforms.check_jit_without_x64(trial)


@pytest.mark.records(where=lambda record: record.static and record.differentiable, one_in=8)
def test_jit_gradient(trial):
    transforms.check_jax_gradient(trial)
