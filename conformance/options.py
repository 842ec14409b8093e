"""The suite's own pytest options, as a plugin so that they work whichever paths are given."""

import gc
import re

import pytest

from xops._host import core
from xops._primitives.tuning import enabled

_NEEDING_COMPLEX128 = r"""
    complex128 | test_default_dtype | test_logspace_complex | test_one_value_fills.*j
    | test_alias.*conjugate | test_numpy_call.*(fft|[(]z\b) | test_random_calls.*tri
    | dropin/test_(calls|programs) | test_scipys_values.*transforms
    | \[(poly|roots)- | test_roots | test_integers_become_float64
    | (isclose|logsumexp)-complex64 | test_scaled.*float_power
"""


def pytest_addoption(parser):
    add = parser.getgroup("conformance", "the xops reference suite").addoption
    add(
        "--family",
        action="append",
        default=[],
        help="take only the records in conformance/records/FAMILY.py; repeatable.",
    )
    add(
        "--exhaustive",
        action="store_true",
        help="give the slow checks every record and sample, rather than a seeded few.",
    )
    add("--without-core", action="store_true", help="run as if the compiled core were not built.")


def pytest_configure(config):
    enabled.core = not config.option.without_core
    config.addinivalue_line("markers", "core: a test of the compiled core, which needs it built.")
    config.addinivalue_line("markers", "records(where, dtypes): what a check takes.")


def pytest_collection_finish():
    # Walking over the tests and the libraries again and again took a third of a compiler's time.
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("core") and not core.is_on():
        pytest.skip("the compiled core is not built, or is switched off")
    is_on_mlx = hasattr(item, "callspec") and item.callspec.params.get("xops_backend") == "mlx"
    if is_on_mlx and re.search(_NEEDING_COMPLEX128, item.nodeid, re.VERBOSE):
        pytest.skip("MLX has no complex128")
