"""Puts xops's standard functions into a library's vendored array-api-compat, for PyTorch.

A test that then fails runs again on array-api-compat's own. If it still fails, it is skipped,
and the summary counts it.
"""

import inspect
from contextlib import ExitStack, contextmanager
from importlib import import_module
from unittest import SkipTest

import pytest

from xops import _standard

VENDORED = {"scipy": "scipy._lib.array_api_compat", "sklearn": "sklearn.externals.array_api_compat"}
STANDARD = {
    "": [*_standard.__all__, "diff", "flip", "isin"],
    ".fft": import_module("xops._standard.fft").__all__,
    ".linalg": import_module("xops._standard.linalg").__all__,
}
FAILS_THERE_TOO = "it fails on array-api-compat's functions too"


def pytest_addoption(parser):
    parser.addoption("--library", choices=VENDORED, required=True)


@contextmanager
def replaced(library):
    with ExitStack() as stack:
        for suffix, names in STANDARD.items():
            ours = vars(import_module(f"xops.torch{suffix}"))
            theirs = vars(import_module(f"{VENDORED[library]}.torch{suffix}"))
            stack.callback(theirs.update, {name: theirs[name] for name in names if name in theirs})
            theirs.update({name: ours[name] for name in names})
        yield


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if "torch" in item.name.partition("[")[2]]


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    names = inspect.signature(pyfuncitem.obj).parameters
    arguments = {name: x for name, x in pyfuncitem.funcargs.items() if name in names}
    try:
        with replaced(pyfuncitem.config.option.library):
            pyfuncitem.obj(**arguments)
    except SkipTest:  # scikit-learn skips a missing device in this way
        raise
    except (Exception, pytest.fail.Exception):
        try:
            pyfuncitem.obj(**arguments)
        except (Exception, pytest.fail.Exception):
            pytest.skip(FAILS_THERE_TOO)
        raise
    return True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.when == "setup":
        package = ".".join(item.module.__name__.split(".")[:2])
        report.xops_case = ("torch-cpu", package, item.nodeid.rpartition("/")[2], "")
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    left_out = [report for report in skipped if FAILS_THERE_TOO in str(report.longrepr)]
    for report in left_out:
        terminalreporter.write_line(f"LEFT OUT {report.nodeid}")
    terminalreporter.write_line(f"{len(left_out)} tests fail on array-api-compat's functions too")
