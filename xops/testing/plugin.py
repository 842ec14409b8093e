"""A pytest plugin that runs tests on every installed array backend and reports the results.

Enable it with ``-p xops.testing.plugin``. A test that asks for `xp`, `device` or `xops_backend`
runs once per backend.
"""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from .. import namespace
from ._check import Verdict, requests, witnesses
from ._discovery import ALIASES, BACKENDS, MARKED, Backend
from ._recorder import Recorder

__all__ = ["device", "xops_backend", "xops_seed", "xp"]

_MARKS = (
    "xops_case(op, check, dtype=None): place the test in the report's matrix.",
    "xops_only(*names): run on these backends or libraries alone, leaving no trace on others.",
    "xops_skip(*names, reason): skip on these backends or libraries.",
    "xops_xfail(*names, reason, strict=True, raises=None): expect failure on these backends.",
    "xops: set on every test that runs per backend, for use with -m.",
)
_CASE_FIELDS = ("op", "check", "dtype")
_VERDICTS = pytest.StashKey[list[Verdict]]()


@pytest.fixture(scope="session")
def xops_backend(request: pytest.FixtureRequest) -> str:
    """The name of the backend under test, such as "torch-cpu"."""
    BACKENDS[request.param].load()
    return str(request.param)


@pytest.fixture(scope="session")
def xp(xops_backend: str) -> Any:
    """The xops namespace of the backend under test."""
    library, _ = BACKENDS[xops_backend].load()
    return namespace(library)


@pytest.fixture(scope="session")
def device(xops_backend: str) -> Any:
    """The device under test, as the backend's arrays report it."""
    _, device = BACKENDS[xops_backend].load()
    return device


@pytest.fixture(scope="session")
def xops_seed(pytestconfig: pytest.Config) -> int:
    """The seed for random test data, which the report records."""
    return int(pytestconfig.option.xops_seed)


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("xops", "testing on several array backends").addoption
    add(
        "--xops-backend",
        action="append",
        default=[],
        choices=list(ALIASES),
        metavar="NAME",
        help=f"run on this backend ({', '.join(BACKENDS)}); repeatable. Default: all installed.",
    )
    add("--xops-seed", type=int, default=0, metavar="N", help="value of the xops_seed fixture.")
    add("--xops-report", metavar="DIR", help="write results and the merged report into DIR.")
    add("--xops-suite", default="tests", metavar="NAME", help="the run's name in the report.")
    add("--xops-package", metavar="NAME", help="what the report is about. Default: the project.")


def pytest_configure(config: pytest.Config) -> None:
    for mark in _MARKS:
        config.addinivalue_line("markers", mark)
    requested = {backend.name for backend in _selected(config)}
    requests.append(requested)
    config.add_cleanup(lambda: requests.remove(requested))
    directory = config.option.xops_report
    if directory and not config.option.collectonly and not hasattr(config, "workerinput"):
        directory = config.invocation_params.dir / Path(directory).expanduser()
        config.pluginmanager.register(Recorder(config, _selected(config), directory))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "xops_backend" not in metafunc.fixturenames:
        if not any(mark.name.startswith("xops_") for mark in metafunc.definition.iter_markers()):
            return
        metafunc.fixturenames.append("xops_backend")
    selected = _selected(metafunc.config)
    # pytest would show an empty parameter list as a skip. So if no backend is available, one is
    # listed anyway, and `_apply_marks` drops its tests.
    backends = [backend for backend in selected if not backend.why_unavailable] or selected[:1]
    parameters = [pytest.param(b.name, id=b.name, marks=pytest.mark.xops) for b in backends]
    metafunc.parametrize("xops_backend", parameters, indirect=True, scope="session")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # Marks are read here, not while parametrising, so that they also work on a `pytest.param`.
    items[:] = [item for item in items if _apply_marks(item)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if call.when == "setup" and (backend := _backend_of(item)):
        vars(report)["xops_case"] = (backend.name, *_case(item, backend.name))
    elif call.when == "call" and (found := item.stash.get(_VERDICTS, [])):
        vars(report)["xops_checks"] = (_case(item, ""), [tuple(verdict) for verdict in found])
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    witnesses.append(item.stash.setdefault(_VERDICTS, []))
    # A test that runs once per backend checks that one alone.
    requests.append({backend.name} if (backend := _backend_of(item)) else requests[-1])
    try:
        return (yield)
    finally:
        witnesses.pop()
        requests.pop()


def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> None:
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and _missing(session.config):
        session.exitstatus = pytest.ExitCode.OK


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    for backend in _missing(terminalreporter.config):
        line = f"xops: {backend.name} was not run: {backend.why_unavailable}"
        terminalreporter.write_line(line, yellow=True)


def _selected(config: pytest.Config) -> list[Backend]:
    names = {name for alias in config.option.xops_backend for name in ALIASES[alias]}
    return [backend for name, backend in BACKENDS.items() if name in names or not names]


def _missing(config: pytest.Config) -> list[Backend]:
    """The backends that were asked for by name and cannot run."""
    named = _selected(config) if config.option.xops_backend else []
    return [backend for backend in named if backend.why_unavailable]


def _backend_of(item: pytest.Item) -> Backend | None:
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return BACKENDS.get(parameters.get("xops_backend", ""))


def _apply_marks(item: pytest.Item) -> bool:
    """Translate this plugin's marks into pytest's, and say whether the test is kept."""
    backend = _backend_of(item)
    if backend is None:
        return True
    keep = not backend.why_unavailable
    for mark in list(item.iter_markers()):
        if mark.name == "xops_only":
            keep &= backend.name in _named(item, mark)
        elif mark.name in ("xops_skip", "xops_xfail"):
            if not mark.kwargs.get("reason"):
                raise pytest.UsageError(f"{item.nodeid}: {mark.name} needs reason=")
            if backend.name not in _named(item, mark):
                continue
            if mark.name == "xops_skip":
                item.add_marker(pytest.mark.skip(**mark.kwargs))
            else:
                item.add_marker(pytest.mark.xfail(**{"strict": True, **mark.kwargs}))
        elif mark.name == "xops_case" and (mark.args or mark.kwargs.keys() - _CASE_FIELDS):
            raise pytest.UsageError(f"{item.nodeid}: xops_case takes op=, check= and dtype=")
    return keep


def _named(item: pytest.Item, mark: pytest.Mark) -> set[str]:
    if not mark.args or not all(isinstance(a, str) and a in ALIASES for a in mark.args):
        raise pytest.UsageError(
            f"{item.nodeid}: {mark.name} takes names from {list(ALIASES)}, got {list(mark.args)}"
        )
    return {name for alias in mark.args for name in MARKED[alias]}


def _case(item: pytest.Item, backend: str) -> list[str]:
    """The test's op, check and dtype. Each comes from the closest mark that gives it."""
    function = getattr(item, "originalname", item.name)
    # Remove the backend from the test's id, so that the id is the same in every column of the
    # report.
    parts = f"-{item.name.removeprefix(function)[1:-1]}-".replace(
        f"-{backend}-", "-", bool(backend)
    )
    case = {"op": function, "check": parts[1:-1] or function, "dtype": ""}
    # pytest lists a parameter's marks after its function's, although they are the closer ones.
    on_parameters = item.callspec.marks if hasattr(item, "callspec") else []
    for mark in [*reversed(list(item.iter_markers())), *on_parameters]:
        if mark.name == "xops_case":
            case |= {name: str(value) for name, value in mark.kwargs.items() if value is not None}
    return [case[name] for name in _CASE_FIELDS]
