"""The report as one HTML page.

The runs and the matrix are plain markup. The detail behind each op is far larger, so it is packed
as JSON and drawn by the page's script when the op is opened.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from html import escape
from importlib.resources import files

from ._matrix import Matrix, by_aspect, count, facts, tally
from ._results import OUTCOMES, Result, Run

_SYMBOLS = dict(zip(OUTCOMES, "✓✗⊘", strict=True))
_FAILURES_LISTED = 50


def render_html(matrix: Matrix) -> str:
    slots = {
        "title": escape(matrix.title()),
        "summary": matrix.summary().capitalize(),
        "runs": "\n".join(map(_run_card, matrix.runs)),
        "failures": _failures(matrix),
        "columns": "".join(_heading(name, matrix) for name in matrix.backends),
        "rows": "\n".join(_row(op, cells) for op, cells in matrix.rows.items()),
        "details": _details(matrix),
    }
    page = files(__package__).joinpath("_page.html").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], page)


def _heading(backend: str, matrix: Matrix) -> str:
    """A backend with no result gets a narrow column."""
    has_run = any(run.results for run in matrix.runs if run.backend == backend)
    return f"<th scope=col{'' if has_run else ' class=not-run'}>{escape(backend)}</th>"


def _run_card(run: Run) -> str:
    if run.not_run:
        status = f"<span class=not-run>not run: {escape(run.not_run)}</span>"
    else:
        counts = zip(count(run.results), OUTCOMES, strict=True)
        status = " ".join(f"<span class={name}>{n:,} {name}</span>" for n, name in counts if n)
    listed = "".join(f"<dt>{k}</dt><dd>{escape(v)}</dd>" for k, v in facts(run).items() if v)
    title = f"{escape(run.backend)} <small>{escape(run.suite)}</small>"
    return f"<article><h3>{title}</h3><p>{status}</p><dl>{listed}</dl></article>"


def _failures(matrix: Matrix) -> str:
    failures = matrix.results("failed")
    if not failures:
        return ""
    parts = ["<h2>Failures</h2>"]
    for run, result in failures[:_FAILURES_LISTED]:
        case = " · ".join(filter(None, [result.op, result.check, result.dtype, run.backend]))
        command = result.command and f"<pre class=command>{escape(result.command)}</pre>"
        parts.append(
            f"<details class=failure><summary>{escape(case)}</summary>"
            f"<pre>{escape(result.message)}</pre>{command}</details>"
        )
    if (more := len(failures) - _FAILURES_LISTED) > 0:
        parts.append(f"<p>Open the ops below for the other {more:,}.</p>")
    return "\n".join(parts)


def _row(op: str, cells: list[list[Result]]) -> str:
    button = f"<button aria-expanded=false>{escape(op)}</button>"
    return f"<tbody><tr><th scope=row>{button}{''.join(map(_cell, cells))}"


def _cell(results: list[Result]) -> str:
    if not results:
        return "<td><span class=not-run>—</span>"
    badges = [
        f"<span class={outcome}>{_SYMBOLS[outcome]}{aspect}</span>"
        for aspect, outcome in by_aspect(results).items()
    ]
    return f'<td title="{tally(results)}">{" ".join(badges)}'


def _details(matrix: Matrix) -> str:
    """Pack each op as rows of [check, dtype, *cells], with every text given by its index.

    A cell is the number of passes when nothing else happened, and otherwise that number followed
    by [outcome, message, command] for each of the other results.
    """
    texts: dict[str, int] = {}

    def index(*strings: str) -> list[int]:
        return [texts.setdefault(string, len(texts)) for string in strings]

    def pack(results: list[Result]) -> object:
        others = [index(r.outcome, r.message, r.command) for r in results if r.outcome != "passed"]
        return [len(results) - len(others), *others] if others else len(results)

    ops = []
    for cells in matrix.rows.values():
        cases: dict[tuple[str, str], list[list[Result]]]
        cases = defaultdict(lambda: [[] for _ in matrix.backends])
        for column, results in enumerate(cells):
            for result in results:
                cases[result.check, result.dtype][column].append(result)
        ops.append([[*index(*case), *map(pack, cases[case])] for case in sorted(cases)])

    packed = json.dumps({"texts": list(texts), "ops": ops}, separators=(",", ":"))
    return packed.replace("<", "\\u003c")  # No text may close the script element.
