"""With the default options, every record gets every kind of check that applies to it.

A check that finds no sample to run fails by itself, in `Trial.some`.
"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from conformance.records import load_records
from conformance.suite.gradients import has_gradient

RECORDS = load_records()
EVERY = {record.name for record in RECORDS}
TRACEABLE = {record.name for record in RECORDS if record.static}
DIFFERENTIABLE = {record.name for record in RECORDS if record.differentiable}
OF_ARRAYS = {record.name for record in RECORDS if record.takes_arrays}

IN_MEMORY = {"values": EVERY, "errors": EVERY, "layouts": OF_ARRAYS}
TABLE = {
    "numpy": IN_MEMORY | {"infer": EVERY, "infer_errors": EVERY},
    "torch-cpu": IN_MEMORY
    | {"gradients": DIFFERENTIABLE, "callers_modes": EVERY, "simulated_gpu": EVERY}
    | {"compile": TRACEABLE, "vmap": TRACEABLE & OF_ARRAYS, "simulated_device": TRACEABLE},
    "jax": {"eager": EVERY, "errors": EVERY, "jit_gradient": DIFFERENTIABLE}
    | {"jit": TRACEABLE, "jit_vmap": TRACEABLE & OF_ARRAYS, "jit_without_x64": TRACEABLE},
    "dask": {"chunked_values": EVERY, "deferred_errors": EVERY}
    | {"unknown_sizes": EVERY - {"shape", "size", "roots"}},
}


def test_the_table_of_records_and_checks_is_full():
    for library in ("torch", "jax", "dask"):
        pytest.importorskip(library)
    files = [f"conformance/test_{name}.py" for name in ("records", "jax", "dask", "infer")]
    options = ["--collect-only", "-q", *(f"--xops-backend={backend}" for backend in TABLE)]
    command = [sys.executable, "-m", "pytest", *files, *options]
    listing = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)

    collected = defaultdict(set)
    pattern = rf"::test_(\w+)\[([\w.]+)(?:-\w+)?-({'|'.join(TABLE)})\]"
    for check, name, backend in re.findall(pattern, listing):
        collected[backend, check].add(name)
    for backend, checks in TABLE.items():
        for check, names in checks.items():
            assert not names - collected[backend, check], f"{check} on {backend}"


def test_a_record_is_differentiable_if_a_floating_argument_moves_its_result():
    assert {record.name for record in RECORDS if has_gradient(record)} <= DIFFERENTIABLE
