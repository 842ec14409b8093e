"""Every native function against the body that it stands in for, and every kernel's name."""

from unittest import mock

import numpy as np
import pytest

import xops
from xops import _primitives
from xops._backends import backend_of_namespace
from xops._primitives.tuning import disabled

from .records import load_records
from .suite.trial import Trial


@pytest.mark.xops_case(op="(natives)")
def test_each_native_answers_some_sample_as_the_body_does(target, xops_seed):
    natives = backend_of_namespace(target.xp).natives
    records = {record.name: record for record in load_records(None)}
    for name, entry in list(natives.items()):
        trial, answers = Trial(records[name], target, xops_seed), []

        def noting(*args, entry=entry, answers=answers, **options):
            answers.append(entry(*args, **options))
            return answers[-1]

        answered = 0
        for sample in [s for dtype in _dtypes(trial) for s in trial.samples(dtype)]:
            with trial.naming(sample), mock.patch.dict(natives, {name: noting}):
                answers.clear()
                result = trial.call(sample, trial.arrays(sample))
                if any(answer is not None for answer in answers):
                    with disabled("natives"):
                        expected = trial.call(sample, trial.arrays(sample))
                    trial.assert_matches(sample, result, _on_host(expected))
                    answered += 1
        # PyTorch's entries that look at values serve the CPU alone.
        assert answered or "cuda" in str(target.device), f"no sample reaches the native {name}"


def _dtypes(trial):
    return [d for d in trial.record.dtypes if d in ("float64", "complex128", "int64", "uint8")]


def _on_host(result):
    return (
        tuple(map(_on_host, result))
        if isinstance(result, tuple)
        else np.asarray(xops.to_numpy(result))
    )


@pytest.mark.xops_case(op="(kernels)")
def test_each_kernel_overrides_a_primitive(xp):
    assert set(backend_of_namespace(xp).kernels) <= set(_primitives.__all__)
