"""Every check, on every op's record."""

import pytest

from .suite import eager, transforms


def _is_traceable(record):
    return record.static


traceable = pytest.mark.records(where=_is_traceable)
on_torch = pytest.mark.xops_only("torch")


def test_values(trial, dtype):
    eager.check_values(trial, dtype)


def test_layouts(trial, tmp_path):
    eager.check_layouts(trial, tmp_path)


def test_errors(trial):
    eager.check_errors(trial)


@on_torch
@pytest.mark.records(where=lambda record: record.differentiable)
def test_gradients(trial):
    transforms.check_gradients(trial)


@traceable
@pytest.mark.xops_only("torch-cpu")
def test_simulated_device(trial):
    transforms.check_meta(trial)


@traceable
@on_torch
def test_vmap(trial):
    transforms.check_vmap(trial)


@traceable
@on_torch
def test_compile(trial):
    transforms.check_compile(trial)


@traceable
@pytest.mark.xops_only("jax")
def test_jit(trial):
    transforms.check_jit(trial)
