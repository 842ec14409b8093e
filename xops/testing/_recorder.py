"""Turn pytest's reports into one run per backend. Under xdist, this lives in the controller."""

from __future__ import annotations

import os
import shlex
import sys
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest

from ._discovery import Backend
from ._report import write_report
from ._results import ReportError, Result, Run, write_run

_MESSAGE_LIMIT = 2000


class Recorder:
    def __init__(self, config: pytest.Config, backends: list[Backend], directory: Path) -> None:
        self._config = config
        self._backends = backends
        self._directory = directory
        self._results: dict[str, dict[str, Result]] = defaultdict(dict)
        self._running: dict[str, Result] = {}
        self._uncollected: dict[str, pytest.CollectReport] = {}
        self._summary = ""

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._uncollected[report.nodeid] = report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # The case is attached to the set-up report, so it is known even if a worker then crashes.
        if case := getattr(report, "xops_case", None):
            backend, op, check, dtype = case
            result = self._running[report.nodeid] = Result(op, check, "", dtype)
            self._results[backend][report.nodeid] = result
        checks = getattr(report, "xops_checks", None)
        checked = _by_backend(report, *checks) if checks else {}
        if running := self._running.get(report.nodeid):
            _update(running, report)
            for result in checked.values():
                running.aspects = result.aspects
        else:
            for backend, result in checked.items():
                self._results[backend][report.nodeid] = result

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if exitstatus == pytest.ExitCode.USAGE_ERROR:
            return
        stopped = exitstatus == pytest.ExitCode.INTERRUPTED or bool(session.shouldfail)
        try:
            for backend in self._backends:
                write_run(self._run(backend, stopped), self._directory)
            self._summary = f"xops: report written to {write_report(self._directory)}"
        except (OSError, ReportError) as error:
            self._summary = f"xops: no report: {error}"
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.write_line(self._summary)

    def _run(self, backend: Backend, stopped: bool) -> Run:
        option = self._config.option
        finished = datetime.now(UTC).isoformat(timespec="seconds")
        run = Run(
            option.xops_suite, backend.name, finished=finished, package=_package(self._config)
        )
        if backend.why_unavailable:
            run.not_run = backend.why_unavailable
            return run

        results = {test: r for test, r in self._results[backend.name].items() if r.outcome}
        for test, report in self._uncollected.items():
            results[test] = Result(test or ".", "collection", "failed", message=_failure(report))
        for test, result in sorted(results.items()):
            if result.outcome == "failed":
                result.command = self._command(test, backend)
            run.results.append(result)

        notes = [f"only tests matching -k {option.keyword!r}"] if option.keyword else []
        run.note = "; ".join(notes + ["stopped early"] * stopped)
        run.not_run = "" if results else "no test ran on this backend"
        run.device = backend.hardware or ""
        run.libraries = backend.versions()
        run.seed = option.xops_seed
        return run

    def _command(self, test: str, backend: Backend) -> str:
        """The command that repeats one test, from the directory that pytest was started in."""
        config = self._config
        python, start = Path(sys.executable), config.invocation_params.dir
        # An environment inside the project, such as nox's, is unlikely to be the active one.
        program = str(python.relative_to(start)) if python.is_relative_to(start) else "python"
        pytest_ = [program, "-m", "pytest", "-p", f"{__package__}.plugin"]
        options = [f"--xops-backend={backend.name}", f"--xops-seed={config.option.xops_seed}"]
        path, separator, name = test.partition("::")
        path = os.path.relpath(config.rootpath / path, start)
        return shlex.join([*pytest_, path + separator + name, *options])


def _update(result: Result, report: pytest.TestReport) -> None:
    """Fold one phase of a test into its result. The first failure stands."""
    if result.outcome == "failed":
        return
    if report.failed:
        result.outcome, result.message = "failed", _failure(report)
    elif report.skipped:
        result.outcome, result.message = "unsupported", _skip_reason(report)
    elif report.when == "call":
        result.outcome, result.message = "passed", ""


def _by_backend(
    report: pytest.TestReport, case: Sequence[str], verdicts: Sequence[Sequence[Any]]
) -> dict[str, Result]:
    """The result on each backend, for a test that calls `check`.

    If the test failed because `check` found a difference, only the backends that differed fail.
    Otherwise they all share the test's outcome.
    """
    op, check, dtype = case
    is_explained = not report.passed and any(outcome == "failed" for _, outcome, *_ in verdicts)
    results = {}
    for backend in dict.fromkeys(verdict[0] for verdict in verdicts):
        own = {outcome: message for name, outcome, message, _ in verdicts if name == backend}
        result = results[backend] = Result(op, check, "passed", dtype)
        if own.keys() == {"unsupported"}:
            result.outcome, result.message = "unsupported", own["unsupported"]
        elif "failed" in own and report.failed:
            result.outcome, result.message = "failed", own["failed"][:_MESSAGE_LIMIT]
        elif "failed" in own or not is_explained:
            _update(result, report)
        told = [pair for name, *_, aspects in verdicts if name == backend for pair in aspects]
        # Record the aspects only if they agree with the test's outcome. They do not if the test
        # expected the failure, or failed outside `check`.
        if any(outcome == "failed" for _, outcome in told) == (result.outcome != "passed"):
            result.aspects = dict(sorted(map(tuple, told), key=lambda pair: pair[1] == "failed"))
    return results


def _package(config: pytest.Config) -> str:
    """The name of the package under test."""
    if config.option.xops_package:
        return str(config.option.xops_package)
    project = config.rootpath / "pyproject.toml"
    settings = tomllib.loads(project.read_text("utf-8")) if project.is_file() else {}
    return str(settings.get("project", {}).get("name", ""))


def _failure(report: pytest.TestReport | pytest.CollectReport) -> str:
    crash = getattr(report.longrepr, "reprcrash", None)
    return str(crash.message)[:_MESSAGE_LIMIT] if crash else str(report.longrepr)[-_MESSAGE_LIMIT:]


def _skip_reason(report: pytest.TestReport) -> str:
    if hasattr(report, "wasxfail"):
        return str(report.wasxfail) or "expected to fail"
    reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else str(report.longrepr)
    return reason.removeprefix("Skipped: ")
