"""Tools for testing array code on every backend.

`assert_close` and `check` work in any test runner. The pytest plugin is enabled with
``-p xops.testing.plugin``, and ``python -m xops.testing DIR`` merges its results into a report.
"""

from .._call import pickle_under as _pickle_under
from ._check import check
from ._compare import assert_close

__all__ = ["assert_close", "check"]
_pickle_under(__name__, assert_close, check)
