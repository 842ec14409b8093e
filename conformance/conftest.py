import pytest

from .records import load_records
from .suite.target import Target
from .suite.trial import Trial


def pytest_generate_tests(metafunc):
    """Run each `test_<check>(trial, ...)` on every record that the check applies to."""
    if "trial" not in metafunc.fixturenames:
        return
    check = metafunc.function.__name__.removeprefix("test_")
    mark = metafunc.definition.get_closest_marker("records")
    options = metafunc.config.option
    records = _chosen(load_records(options.family), options, **(mark.kwargs if mark else {}))
    by_dtype = "dtype" in metafunc.fixturenames
    cases = []
    for record in records:
        skips = [
            pytest.mark.xops_skip(name, reason=why) for name, why in record.unsupported.items()
        ]
        for dtype in record.dtypes if by_dtype else [None]:
            case = pytest.mark.xops_case(op=record.name, check=check, dtype=dtype)
            values, name = (
                ((record, dtype), f"{record.name}-{dtype}")
                if by_dtype
                else ((record,), record.name)
            )
            cases.append(pytest.param(*values, id=name, marks=[case, *skips]))
    metafunc.parametrize(("record", "dtype") if by_dtype else ("record",), cases)


def _chosen(records, options, where=None, one_in=1):
    """The records that a check applies to; of a slow check, every `one_in`-th, from the seed on."""
    records = [record for record in records if where is None or where(record)]
    step = 1 if options.exhaustive or options.family else one_in
    return records[options.xops_seed % step :: step]


@pytest.fixture
def target(xp, device):
    return Target(xp, device)


@pytest.fixture
def trial(record, xp, device, xops_seed, pytestconfig):
    return Trial(record, Target(xp, device), xops_seed, pytestconfig.option.exhaustive)
