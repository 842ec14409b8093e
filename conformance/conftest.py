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
    applies = mark.kwargs["where"] if mark else lambda record: True
    by_dtype = "dtype" in metafunc.fixturenames
    cases = []
    for record in filter(applies, load_records(metafunc.config.option.family)):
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


@pytest.fixture
def target(xp, device):
    return Target(xp, device)


@pytest.fixture
def trial(record, xp, device, xops_seed, pytestconfig):
    return Trial(record, Target(xp, device), xops_seed, pytestconfig.option.exhaustive)
