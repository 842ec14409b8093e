"""Expect the array type's known failures, drop what it cannot compute, and record the results."""

import json
import os
import platform
import re
import shlex
import tomllib
import traceback
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import wraps
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, reject, settings
from hypothesis.extra.array_api import ArrayStrategy

import xops

KNOWN_FAILURES = tomllib.loads(Path(__file__).with_name("known_failures.toml").read_text())
BASELINES = tomllib.loads(Path(__file__).with_name("baselines.toml").read_text())
ARRAY_TYPE_TEST = re.compile(r"test_array_object\.py|\[__\w+__|array_method|array_attribute")
DROPIN = "xops.dropin"
FULLY_REPAIRED = ("numpy", "torch")
TENSOR_LIMIT = re.compile(
    r"not implemented for 'UInt(16|32|64)'"
    r"|Promotion for uint16, uint32, uint64 types is not supported"
    r"|value cannot be converted to type int64_t without overflow"
)

# The suite inherits these. Shrinking the known failures would take longer than all the rest,
# and dropped examples must not look like a faulty strategy.
settings.register_profile(
    "xops-standard",
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.filter_too_much, HealthCheck.too_slow],
    report_multiple_bugs=False,
    database=None,
)
settings.load_profile("xops-standard")


def pytest_addoption(parser):
    parser.addoption("--standard-report", type=Path, help="directory for the results, as JSON")
    parser.addoption("--dropin-over", choices=BASELINES, help="the library under xops.dropin")


def pytest_configure(config):
    module = os.environ["ARRAY_API_TESTS_MODULE"]
    if module == DROPIN:
        library, stack = config.getoption("--dropin-over"), ExitStack()
        stack.enter_context(xops.dropin.using(getattr(xops, library)))
        config.add_cleanup(stack.close)
        return config.pluginmanager.register(OfficialRun(config, library, module))
    for library, baseline in BASELINES.items():
        if module in (f"xops.{library}", baseline):
            return config.pluginmanager.register(OfficialRun(config, library, module))
    raise pytest.UsageError(f"{module} is neither an xops namespace nor one of their baselines")


def is_tensor_limit(error):
    """Tell whether the test's own code, and not xops, asked a Tensor for what it cannot do."""
    package = Path(xops.__file__).parent
    files = [Path(frame.filename) for frame in traceback.extract_tb(error.__traceback__)]
    return TENSOR_LIMIT.search(str(error)) and not any(package in f.parents for f in files)


def known_cause(library, name):
    for group in KNOWN_FAILURES.get(library, []):
        if any(name.startswith(test) if "[" in test else name == test for test in group["tests"]):
            return group["cause"]
    return None


class OfficialRun:
    def __init__(self, config, library, module):
        self.config = config
        self.library = library
        self.module = module
        self.is_baseline = module == BASELINES[library]
        self.is_dropin = module == DROPIN
        self.subject = "dropin" if self.is_dropin else library
        self.dropped = Counter()
        self.reports = {}

    def pytest_collection_modifyitems(self, items):
        for item in [] if self.is_baseline else items:
            if cause := known_cause(self.subject, item.name):
                if self.subject in FULLY_REPAIRED and not ARRAY_TYPE_TEST.search(item.nodeid):
                    raise pytest.UsageError(f"{item.name} tests a function, so it may not fail")
                # Not strict: whether a run draws a failing example is up to chance.
                item.add_marker(pytest.mark.xfail(reason=cause))

    @pytest.fixture(autouse=True)
    def drop_examples(self, request, monkeypatch):
        test = getattr(request.function, "hypothesis", None)
        if test and self.subject == "torch" and not ARRAY_TYPE_TEST.search(request.node.nodeid):
            name = request.node.nodeid
            monkeypatch.setattr(test, "inner_test", self.dropping(name, test.inner_test))
            # Hypothesis reads each element back with `int()` as it draws an array.
            monkeypatch.setattr(
                ArrayStrategy, "do_draw", self.dropping(name, ArrayStrategy.do_draw)
            )

    def dropping(self, name, function):
        @wraps(function)
        def guarded(*args, **kwargs):
            try:
                return function(*args, **kwargs)
            except RuntimeError as error:
                if not is_tensor_limit(error):
                    raise
            self.dropped[name] += 1
            return reject()

        return guarded

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.reports[report.nodeid] = report

    def pytest_collectreport(self, report):
        if report.failed:
            self.reports[report.nodeid] = report

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.line(self.counts())
        if self.dropped:
            title = f"{self.dropped.total()} examples dropped in {len(self.dropped)} tests"
            terminalreporter.section(title)
            for name, count in self.dropped.most_common():
                terminalreporter.line(f"{count:6} {name.partition('::')[2]}")

    def pytest_sessionfinish(self):
        directory = self.config.getoption("--standard-report")
        if directory is None:
            return
        # The baseline's counts wait in a text file for the run of xops's namespace.
        baseline = directory / f"baseline-{self.library}.txt"
        directory.mkdir(parents=True, exist_ok=True)
        if self.is_baseline:
            baseline.write_text(self.counts())
            return
        notes = [self.counts(), *([baseline.read_text()] if baseline.exists() else [])]
        suite = "standard-dropin" if self.is_dropin else "standard"
        backend = {"torch": "torch-cpu"}.get(self.library, self.library)
        seed = self.config.getoption("--hypothesis-seed")
        run = {
            "version": 1,
            "suite": suite,
            "backend": backend,
            "device": f"CPU ({platform.machine()})",
            "libraries": {name: version(name) for name in (self.library, "array-api-compat")},
            "seed": None if seed is None else int(seed),
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            "note": f"array-api-tests. {' '.join(notes)}",
            "results": [self.result(report, seed) for report in self.reports.values()],
        }
        (directory / f"{suite}-{backend}.json").write_text(json.dumps(run))

    def counts(self):
        """How many tests failed, expectedly or not."""
        ran = [r for r in self.reports.values() if not r.skipped or hasattr(r, "wasxfail")]
        failed = Counter(bool(ARRAY_TYPE_TEST.search(r.nodeid)) for r in ran if not r.passed)
        examples = self.config.getoption("--hypothesis-max-examples")
        dropped = f" ({self.dropped.total()} dropped)" if self.dropped else ""
        return (
            f"{self.module} fails {failed[False]} function tests and {failed[True]} of the array "
            f"type, out of {len(ran):,} at {examples} examples each{dropped}."
        )

    def result(self, report, seed):
        check = report.nodeid.rpartition("::")[2]
        row = subject(report.nodeid) + " (dropin)" * self.is_dropin
        result = {"op": row, "check": check, "outcome": report.outcome}
        if report.skipped:
            reason = getattr(report, "wasxfail", None) or report.longrepr[2]
            result |= {"outcome": "unsupported", "message": reason}
        elif report.failed:
            options = ["-k", check.partition("[")[0], *([f"--hypothesis-seed={seed}"] * bool(seed))]
            command = ["nox", "-s", f"standard({self.library})", "--", *options]
            result |= {"message": report.longreprtext[-2000:], "command": shlex.join(command)}
        return result


def subject(nodeid):
    """Name the report's row for a test: the standard's module that it belongs to."""
    if ARRAY_TYPE_TEST.search(nodeid):
        return "standard: the array type"
    module = Path(nodeid.partition("::")[0]).stem.removeprefix("test_")
    return "standard: " + module.removeprefix("operators_and_").replace("_", " ")
