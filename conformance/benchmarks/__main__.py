"""Time xops beside each backend's own functions.

Both sides must agree before they are timed. They then take turns in this process, and each one's
best time counts. The exit status is 1 if a case raised an error or the two sides disagreed.
Ctrl-C keeps the cases that have finished, and gives the status 2.
"""

from __future__ import annotations

import argparse
import re
import sys
from contextlib import suppress
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from .measure import measure
from .output import Setting, print_tables, write_chart, write_json
from .row import families, load_rows
from .targets import TARGETS, Target, Unavailable

SIZES = [15_000, 150_000, 1_500_000]
SECONDS_PER_CASE, QUICK_SECONDS_PER_CASE = 0.15, 0.03


def size(text: str) -> int:
    value = float(text)
    if not (value >= 1 and value.is_integer()):
        raise ValueError(text)
    return int(value)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m conformance.benchmarks", description=__doc__)
    add = parser.add_argument
    add("--backend", action="append", choices=TARGETS, help="repeatable; default: all available")
    add("--family", action="append", choices=families(), help="repeatable; default: all")
    add("-k", type=pattern, default="", metavar="REGEX", help="only cases whose name matches")
    add("--size", action="append", type=size, help=f"elements; repeatable; default: {SIZES}")
    add("--quick", action="store_true", help=f"fewer repeats, at {SIZES[-1]} alone, and no chart")
    add("--output", type=Path, default="reports/benchmarks", metavar="DIR", help="%(default)s")
    return parser


def open_targets(names: list[str]) -> tuple[list[Target], Setting]:
    targets, setting = [], {}
    for name in dict.fromkeys(names):
        try:
            targets.append(TARGETS[name]())
            setting[name] = targets[-1].describe()
        except Unavailable as reason:
            setting[name] = {"not run": str(reason)}
    return targets, setting


def main(argv: list[str] | None = None) -> int:
    parser = make_parser()
    options = parser.parse_args(argv)
    chosen = dict.fromkeys(options.family or families())
    rows = [(f, row) for f in chosen for row in load_rows(f) if options.k.search(row.name)]
    if not rows:
        parser.error(f"no case matches {options.k.pattern!r}")
    try:
        options.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot write to --output: {error}")

    sizes = options.size or (SIZES[-1:] if options.quick else SIZES)
    seconds = QUICK_SECONDS_PER_CASE if options.quick else SECONDS_PER_CASE
    targets, setting = open_targets(options.backend or list(TARGETS))
    cases = [
        (family, row, target, n)
        for target in targets
        for family, row in rows
        if row.suits(target)
        for n in ([0] if row.tiny else sizes)
    ]

    results = []
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Without auto_refresh, no thread redraws the bar while a case is being timed.
    progress = Progress(*columns, console=Console(stderr=True), auto_refresh=False)
    with suppress(KeyboardInterrupt), progress:
        for case in progress.track(cases, description="Timing"):
            results.append(measure(*case, seconds))

    console = Console(width=None if sys.stdout.isatty() else 200, highlight=False, markup=False)
    print_tables(console, results, setting)
    write_json(options.output / "results.json", results, setting)
    chart = options.output / "chart.svg"
    chart.unlink(missing_ok=True)  # An older chart would not match these results.
    if not options.quick and (timed := [result for result in results if result.ratio]):
        write_chart(chart, timed, setting)
    console.print(f"Written to {options.output}")
    if len(results) < len(cases):
        console.print(f"Stopped early, after {len(results)} of {len(cases)} cases")
        return 2
    return int(any(result.error for result in results))


if __name__ == "__main__":
    sys.exit(main())
