import itertools
import random
import sys

import pytest

from xops.testing._discovery import MARKED

from .records import load_records
from .suite.target import Target
from .suite.trial import Trial

_ONE_IN_ON_JAX = 10
_jax_tests = itertools.count(1)


def pytest_generate_tests(metafunc):
    """Run each `test_<check>(trial, ...)` on every record that the check applies to."""
    if "trial" not in metafunc.fixturenames:
        return
    check = metafunc.function.__name__.removeprefix("test_")
    mark = metafunc.definition.get_closest_marker("records")
    options = metafunc.config.option
    choice = mark.kwargs if mark else {}
    dtype_count = choice.get("dtypes")
    records = filter(choice.get("where"), load_records(options.family))
    by_dtype = "dtype" in metafunc.fixturenames
    cases = []
    for record in records:
        for dtype in _dtypes(record, options, dtype_count) if by_dtype else [None]:
            case = pytest.mark.xops_case(op=record.name, check=check, dtype=dtype)
            values, name = (
                ((record, dtype), f"{record.name}-{dtype}")
                if by_dtype
                else ((record,), record.name)
            )
            cases.append(pytest.param(*values, id=name, marks=case))
    metafunc.parametrize(("record", "dtype") if by_dtype else ("record",), cases)


def _dtypes(record, options, count):
    count = count or (1 if record.slow and not options.family else None)
    if count is None or options.exhaustive:
        return record.dtypes
    return random.Random(f"{options.xops_seed} {record.name}").sample(list(record.dtypes), count)


def pytest_collection_modifyitems(config, items):
    """JAX compiles each step of an eager test, so without --exhaustive it gets a seeded few.

    A test that is marked for JAX and not for NumPy is about JAX, and always runs.
    """
    if config.option.exhaustive or config.option.keyword:
        return
    slow = [item for item in items if _is_on_jax(item) and not _is_about_jax(item)]
    quicker = [item for item in slow if item.path.parent.name != "properties"]
    left_out = set(slow) - set(quicker[config.option.xops_seed % _ONE_IN_ON_JAX :: _ONE_IN_ON_JAX])
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def _is_on_jax(item):
    return hasattr(item, "callspec") and item.callspec.params.get("xops_backend") in MARKED["jax"]


def _is_about_jax(item):
    return any("numpy" not in mark.args for mark in item.iter_markers("xops_only"))


def pytest_runtest_teardown(item):
    # Each compiled program holds memory maps, of which a process may have only so many.
    if _is_on_jax(item) and next(_jax_tests) % 60 == 0 and "jax" in sys.modules:
        sys.modules["jax"].clear_caches()


@pytest.fixture
def target(xp, device):
    return Target(xp, device)


@pytest.fixture
def trial(record, xp, device, xops_seed, pytestconfig):
    return Trial(record, Target(xp, device), xops_seed, pytestconfig.option.exhaustive)
