"""The results of one suite on one backend, and their JSON file (see docs/testing.md)."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

VERSION = 1
OUTCOMES = ("passed", "failed", "unsupported")


class ReportError(ValueError):
    """The results cannot be made into a report."""


@dataclass
class Result:
    op: str
    check: str
    outcome: str
    dtype: str = ""
    message: str = ""
    command: str = ""
    aspects: dict[str, str] = field(default_factory=dict)
    """The outcome of each aspect (values, gradient and so on), if the test reports them apart."""


@dataclass
class Run:
    suite: str
    backend: str
    not_run: str = ""
    device: str = ""
    libraries: dict[str, str] = field(default_factory=dict)
    seed: int | None = None
    finished: str = ""
    note: str = ""
    package: str = ""
    results: list[Result] = field(default_factory=list)


def write_run(run: Run, directory: Path) -> None:
    """Write the run's file, replacing that of an earlier run of its suite on its backend."""
    results = [_given(vars(result)) for result in run.results]
    document = {"version": VERSION, **_given(vars(run)), "results": results}
    name = re.sub(r"[^\w.-]", "_", f"{run.suite}-{run.backend}")
    directory.mkdir(parents=True, exist_ok=True)
    # Another session may be merging this directory, and must never see half a file.
    draft = directory / f"{name}.part"
    draft.write_text(json.dumps(document), encoding="utf-8")
    draft.replace(directory / f"{name}.json")


def read_runs(directory: Path) -> list[Run]:
    paths = sorted(directory.glob("*.json"))
    if not paths:
        raise ReportError(f"{directory} holds no results; run pytest with --xops-report first")
    return [_read_run(path) for path in paths]


def _read_run(path: Path) -> Run:
    try:
        document = json.loads(path.read_bytes())
        if not isinstance(document, dict) or "version" not in document:
            raise ValueError("it has no 'version' field")
        if (version := document["version"]) != VERSION:
            raise ValueError(f"its format version is {version!r}, and this xops reads {VERSION}")
        run = Run(**_fields(document, Run, required=("suite", "backend")))
        run.results = [_read_result(entry) for entry in run.results]
        if run.not_run and run.results:
            raise ValueError("it is marked 'not_run', yet has results")
    except (OSError, RecursionError, ValueError) as error:
        raise ReportError(f"cannot read {path} as test results: {error}") from error
    return run


def _read_result(entry: object) -> Result:
    result = Result(**_fields(entry, Result, required=("op", "check", "outcome")))
    if result.outcome not in OUTCOMES:
        raise ValueError(f"'outcome' must be one of {OUTCOMES}, got {result.outcome!r}")
    if not all(outcome in OUTCOMES for outcome in result.aspects.values()):
        raise ValueError(f"'aspects' must hold outcomes from {OUTCOMES}, got {result.aspects!r}")
    return result


# Fields that are not listed here are strings.
_FIELD_TYPES = {"aspects": dict, "libraries": dict, "seed": int, "results": list}


def _fields(entry: object, record: type[Run | Result], required: tuple[str, ...]) -> dict[str, Any]:
    """Pick the record's fields from a JSON object, checking their types."""
    if not isinstance(entry, dict):
        raise ValueError(f"expected an object, got {entry!r}")
    fields = {}
    for name in record.__annotations__:
        value, expected = entry.get(name), _FIELD_TYPES.get(name, str)
        if isinstance(value, expected):
            fields[name] = value
        elif value is not None or name in required:
            raise ValueError(f"{name!r} must be a {expected.__name__}, got {value!r}")
    return fields


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in ("", None, {})}
