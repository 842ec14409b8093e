"""Every op's record, on Dask. Without --exhaustive, a seeded sample of dtypes and calls."""

import pytest

from .suite import lazy

pytestmark = pytest.mark.xops_only("dask")


@pytest.fixture(autouse=True)
def _synchronous():
    with pytest.importorskip("dask").config.set(scheduler="synchronous"):
        yield


def _skip_if_unsupported(trial):
    if reason := lazy.UNSUPPORTED.get(trial.record.name):
        lazy.check_refusal(trial)
        pytest.skip(reason)


def test_chunked_values(trial):
    _skip_if_unsupported(trial)
    dtypes = [name for name in trial.record.dtypes if hasattr(trial.target.xp, name)]
    for dtype in trial.few(dtypes, 2):
        lazy.check_values(trial, dtype)


def test_deferred_errors(trial):
    _skip_if_unsupported(trial)
    lazy.check_errors(trial)
