"""The suite's own pytest options, as a plugin so that they work whichever paths are given."""

import pytest

from xops._host import core
from xops._primitives.tuning import enabled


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
    config.addinivalue_line("markers", "records(where, one_in, dtypes): what a check takes.")


def pytest_runtest_setup(item):
    if item.get_closest_marker("core") and not core.is_on():
        pytest.skip("the compiled core is not built, or is switched off")
