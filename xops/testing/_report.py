"""Merge a directory of results into the report."""

from __future__ import annotations

from pathlib import Path

from ._html import render_html
from ._markdown import render_markdown
from ._matrix import Matrix
from ._results import read_runs


def write_report(directory: Path) -> Path:
    """Write report.md and report.html beside the results, and return the page's path."""
    matrix = Matrix(read_runs(directory))
    page = directory / "report.html"
    for path, render in ((page, render_html), (page.with_suffix(".md"), render_markdown)):
        # A failure's message may hold lone surrogates, which UTF-8 cannot encode.
        path.write_text(render(matrix), encoding="utf-8", errors="backslashreplace")
    return page
