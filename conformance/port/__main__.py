"""Replay the libraries on one backend, print the shares, and add a row for each to the report.

It fails on any miss that known_misses.toml does not list.
"""

import argparse
import sys
import tomllib
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import xops
from xops.testing._discovery import BACKENDS
from xops.testing._results import Result, Run, write_run

from . import replay
from .cases import LIBRARIES, cases_of
from .replay import DIFFERS, NOT_FINITE, ON_A_BRANCH, RAISES, RIGHT

WORST_FIRST = (DIFFERS, ON_A_BRANCH, RAISES, NOT_FINITE, RIGHT)
NEEDS_HOST, NOT_UNIQUE = "needs other compiled code", "is not unique"
KNOWN_MISSES = tomllib.loads(Path(__file__).with_name("known_misses.toml").read_text())


def verdicts(library, options, xp, device):
    """For each function and aspect, the worst verdict among its calls."""
    not_unique = LIBRARIES[library].get("not_unique", {})
    for name, cases in cases_of(library, options.calls, options.limit):
        if options.only not in name:
            continue
        pure = [case for case in cases if not case.leaves_python_and_numpy()]
        aspects = {"values": replay.values}
        if pure and xops.backend_name(xp) in replay.SLOPES:
            aspects["gradient"] = replay.gradient
        for aspect, judge in aspects.items():
            given = list(filter(None, [judge(case, xp, device) for case in pure or cases]))
            if not given:
                continue
            verdict, reason = min(given, key=lambda pair: WORST_FIRST.index(pair[0]))
            if verdict == DIFFERS and (why := not_unique.get(name.rpartition(".")[2])):
                verdict, reason = NOT_UNIQUE, why
            elif not pure and (verdict == RIGHT or reason.startswith("PortError")):
                verdict = NEEDS_HOST
            yield name, aspect, verdict, reason
        if options.backend == "jax":
            sys.modules["jax"].clear_caches()  # a process may hold only so many programs


def outcome_of(backend_library, name, aspect, verdict):
    """A listed function may also miss in a milder way, as it does when given fewer calls."""
    if verdict == RIGHT:
        return "passed"
    if verdict in (NEEDS_HOST, NOT_UNIQUE):
        return "unsupported"
    lists = [KNOWN_MISSES.get(where, {}).get(aspect, {}) for where in ("all", backend_library)]
    as_bad_or_worse = WORST_FIRST[: WORST_FIRST.index(verdict) + 1]
    is_known = any(name in listed.get(kind, ()) for listed in lists for kind in as_bad_or_worse)
    return "unsupported" if is_known else "failed"


def shares(counts):
    lines = []
    for aspect in ("values", "gradient"):
        own = Counter({verdict: n for (kind, verdict), n in counts.items() if kind == aspect})
        needing = own.pop(NEEDS_HOST, 0)
        if own:
            rest = [f"{n} {verdict}" for verdict, n in own.items() if verdict != RIGHT]
            rest += [f"{needing} more {NEEDS_HOST}"] * bool(needing)
            share = f"{own[RIGHT]} of {own.total()} right ({own[RIGHT] / own.total():.1%})"
            lines.append(f"{aspect}: {', '.join([share, *rest])}.")
    return " ".join(lines)


def main():
    parser = argparse.ArgumentParser(prog="python -m conformance.port", description=__doc__)
    parser.add_argument("libraries", nargs="*", help=f"of {', '.join(LIBRARIES)}; by default, all")
    parser.add_argument("--backend", choices=BACKENDS, default="torch-cpu")
    parser.add_argument(
        "--quick", action="store_true", help="one call each, of the small libraries"
    )
    parser.add_argument("--limit", type=int, default=3, help="calls of each function")
    parser.add_argument("--only", default="", help="a part of the functions' names")
    parser.add_argument("--calls", type=Path, default=Path(".nox/calls"), help="for recordings")
    parser.add_argument("--report", type=Path, help="directory for the results, as JSON")
    options = parser.parse_args()
    options.limit = 1 if options.quick else options.limit
    backend = BACKENDS[options.backend]
    module, device = backend.load()

    run, totals = Run("port", backend.name, device=backend.hardware), Counter()
    chosen = [name for name, entry in LIBRARIES.items() if entry.get("quick") or not options.quick]
    for library in options.libraries or chosen:
        counts = Counter()
        for name, aspect, verdict, reason in verdicts(
            library, options, xops.namespace(module), device
        ):
            counts[aspect, verdict] += 1
            message = "" if verdict == RIGHT else f"{verdict}: {reason}".removesuffix(": ")
            outcome = outcome_of(backend.library, name, aspect, verdict)
            command = f"nox -s 'port({backend.name})' -- {library} --only {name}" * (
                outcome == "failed"
            )
            run.results.append(
                Result(f"port: {library}", f"{name} {aspect}", outcome, "", message, command)
            )
            if verdict not in (RIGHT, NEEDS_HOST):
                print(f"  {name} {aspect} {message}")
        print(f"{library}: {shares(counts)}", flush=True)
        if not counts and not options.only:
            sys.exit(f"the tests of {library} made no call that can be replayed")
        totals += counts
    run.note, run.libraries = shares(totals), backend.versions()
    run.finished = datetime.now(UTC).isoformat(timespec="seconds")
    print(f"All: {run.note}")
    if options.report:
        write_run(run, options.report)
    if failed := [result.check for result in run.results if result.outcome == "failed"]:
        sys.exit("\n  ".join(["These misses are not in known_misses.toml:", *failed]))


if __name__ == "__main__":
    main()
