"""The report as Markdown."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ._matrix import Matrix, facts, tally


def render_markdown(matrix: Matrix) -> str:
    blocks = [
        f"# {_text(matrix.title())}",
        f"{matrix.summary().capitalize()}.",
        "## Results",
        _table(["Op", *matrix.backends], ([op, *map(tally, r)] for op, r in matrix.rows.items())),
        *_failures(matrix),
        "## Runs",
        _runs(matrix),
        *_unsupported(matrix),
    ]
    return "\n\n".join(blocks) + "\n"


def _runs(matrix: Matrix) -> str:
    rows = []
    for run in matrix.runs:
        result = f"not run: {run.not_run}" if run.not_run else tally(run.results)
        rows.append([run.backend, run.suite, result, *facts(run).values()])
    return _table(["Backend", "Suite", "Result", *facts(matrix.runs[0])], rows)


def _failures(matrix: Matrix) -> Iterator[str]:
    if failures := matrix.results("failed"):
        yield "## Failures"
    for run, result in failures:
        case = ", ".join(filter(None, [result.op, result.check, result.dtype]))
        yield f"### {_text(f'{case} on {run.backend}')}"
        yield _code(result.message, "text")
        if result.command:
            yield _code(result.command, "sh")


def _unsupported(matrix: Matrix) -> Iterator[str]:
    ops: dict[tuple[str, str], list[str]] = defaultdict(list)
    for run, result in matrix.results("unsupported"):
        ops[run.backend, result.message].append(result.op)
    if ops:
        yield "## Unsupported"
        rows = ([*key, str(len(o)), ", ".join(sorted(set(o)))] for key, o in ops.items())
        yield _table(["Backend", "Reason", "Tests", "Ops"], rows)


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [map(_text, header), ["---"] * len(header), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


# An underscore inside a word is plain text already, and op names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|~#$!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _text(text: str) -> str:
    """Put text on one line, and keep it from being read as markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def _code(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
