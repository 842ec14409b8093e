import itertools
import random
import sys

import pytest

from .records import load_records
from .suite.target import Target
from .suite.trial import Trial

_ONE_IN_ON_JAX = 10
_SHARE_OF_SLOW = 0.1
_jax_tests = itertools.count(1)


def pytest_generate_tests(metafunc):
    """Run each `test_<check>(trial, ...)` on every record that the check applies to."""
    if "trial" not in metafunc.fixturenames:
        return
    check = metafunc.function.__name__.removeprefix("test_")
    mark = metafunc.definition.get_closest_marker("records")
    options = metafunc.config.option
    choice = dict(mark.kwargs) if mark else {}
    dtype_count = choice.pop("dtypes", None)
    records = _chosen(load_records(options.family), options, **choice)
    records = [record for record in records if _is_due(record, check, options)]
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


def _chosen(records, options, where=None, one_in=1):
    """The records that a check applies to; of a slow check, every `one_in`-th, from the seed on."""
    records = [record for record in records if where is None or where(record)]
    step = 1 if options.exhaustive or options.family else one_in
    return records[options.xops_seed % step :: step]


def _is_due(record, check, options):
    if not record.slow or options.exhaustive or options.family or check == "values":
        return True
    return random.Random(f"{options.xops_seed} {record.name} {check}").random() < _SHARE_OF_SLOW


def _dtypes(record, options, count):
    count = count or (1 if record.slow and not options.family else None)
    if count is None or options.exhaustive:
        return record.dtypes
    return random.Random(f"{options.xops_seed} {record.name}").sample(list(record.dtypes), count)


def pytest_collection_modifyitems(config, items):
    """JAX compiles each step of an eager test, so without --exhaustive it gets a seeded few."""
    if config.option.exhaustive or config.option.keyword:
        return
    slow = [item for item in items if _is_on_jax(item) and item.path.name != "test_jax.py"]
    quicker = [item for item in slow if item.path.parent.name != "properties"]
    left_out = set(slow) - set(quicker[config.option.xops_seed % _ONE_IN_ON_JAX :: _ONE_IN_ON_JAX])
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def _is_on_jax(item):
    return hasattr(item, "callspec") and item.callspec.params.get("xops_backend") == "jax"


def pytest_runtest_teardown(item):
    # Each compiled program holds memory maps, of which a process may have only so many.
    if _is_on_jax(item) and next(_jax_tests) % 100 == 0 and "jax" in sys.modules:
        sys.modules["jax"].clear_caches()


@pytest.fixture
def target(xp, device):
    return Target(xp, device)


@pytest.fixture
def trial(record, xp, device, xops_seed, pytestconfig):
    return Trial(record, Target(xp, device), xops_seed, pytestconfig.option.exhaustive)
