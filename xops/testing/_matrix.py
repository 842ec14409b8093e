"""Merge runs into a matrix of op by backend, which both forms of the report draw."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ._discovery import BACKENDS
from ._results import OUTCOMES, Result, Run

ASPECTS = ("values", "gradient", "compile", "device")
# Patterns that infer a check's aspect from its name. The first match wins.
_WORDS = {"gradient": "grad|derivative", "compile": "compile|jit|vmap", "device": "device|gpu"}


class Matrix:
    def __init__(self, runs: list[Run]) -> None:
        reported = {run.backend for run in runs}
        absent = [Run("", name, not_run="no results") for name in BACKENDS if name not in reported]
        #: Every known backend has a column, so that one which was left out shows as not run.
        self.backends = [*BACKENDS, *sorted(reported - BACKENDS.keys())]
        self.runs = sorted(runs + absent, key=lambda run: self.backends.index(run.backend))

        cells: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
        for run in self.runs:
            for result in run.results:
                cells[result.op][run.backend].append(result)
        #: For each op, the results in each backend's column.
        self.rows = {op: [cells[op][name] for name in self.backends] for op in sorted(cells)}

    def results(self, outcome: str) -> list[tuple[Run, Result]]:
        return [(run, r) for run in self.runs for r in run.results if r.outcome == outcome]

    def title(self) -> str:
        packages = " and ".join(sorted({run.package for run in self.runs} - {""}))
        return f"Conformance of {packages}" if packages else "Conformance report"

    def summary(self) -> str:
        return tally(result for run in self.runs for result in run.results)


def by_aspect(results: Iterable[Result]) -> dict[str, str]:
    """For each aspect that was checked: failed if any test did, else passed if any did."""
    seen = defaultdict(set)
    for result in results:
        named = next(
            (name for name, words in _WORDS.items() if re.search(words, result.check)), None
        )
        aspects = {name: result.aspects[name] for name in ASPECTS if name in result.aspects}
        for name, outcome in (aspects or {named or "values": result.outcome}).items():
            # A failed aspect takes the test's outcome, so an expected failure is not shown as one.
            seen[name].add(result.outcome if outcome == "failed" else outcome)
    worst_first = ("failed", "passed", "unsupported")
    return {name: min(seen[name], key=worst_first.index) for name in ASPECTS if name in seen}


def count(results: Iterable[Result]) -> list[int]:
    """How many results have each outcome, in the order of `OUTCOMES`."""
    counts = Counter(result.outcome for result in results)
    return [counts[outcome] for outcome in OUTCOMES]


def tally(results: Iterable[Result]) -> str:
    counts = zip(count(results), OUTCOMES, strict=True)
    return ", ".join(f"{n:,} {outcome}" for n, outcome in counts if n) or "not run"


def facts(run: Run) -> dict[str, str]:
    """What a reader needs to know about the setting of a run."""
    return {
        "Device": run.device,
        "Versions": ", ".join(f"{name} {version}" for name, version in run.libraries.items()),
        "Seed": "" if run.seed is None else str(run.seed),
        "Finished": run.finished,
        "Note": run.note,
    }
