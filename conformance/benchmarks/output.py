"""The benchmark's table, chart and JSON."""

from __future__ import annotations

import json
import platform
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from statistics import geometric_mean

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .growth import FAMILIES
from .measure import Measurement

#: For each backend, its version, hardware and threads, or why it was not run.
Setting = dict[str, dict[str, str]]


def geometric_means(results: list[Measurement]) -> dict[str, dict[int, float]]:
    """The mean ratio by backend and size. Each op counts once, however many cases it has.

    Views are left out, since they do no work.
    """
    ratios = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for result in results:
        if result.ratio and not result.view:
            ratios[result.backend][result.size][result.name.partition(",")[0]].append(result.ratio)
    return {
        backend: {n: geometric_mean(map(geometric_mean, sizes[n].values())) for n in sorted(sizes)}
        for backend, sizes in ratios.items()
    }


def print_tables(console: Console, results: list[Measurement], setting: Setting) -> None:
    hard = [result for result in results if result.family in FAMILIES]
    means = {"all ops": geometric_means(results), "the hard ops": geometric_means(hard)}
    for backend, facts in setting.items():
        described = "; ".join(f"{name}: {value}" for name, value in facts.items())
        console.print(Text.assemble("\n", (backend, "bold"), f" ({described})"))
        if own := [result for result in results if result.backend == backend]:
            console.print(_table(own))
        for ops, by_backend in means.items():
            listed = [f"{mean:.2f} ({_size(n)})" for n, mean in by_backend.get(backend, {}).items()]
            if listed:
                console.print(
                    f"Native time / xops time, geometric mean of {ops}: {', '.join(listed)}"
                )
    console.print(f"\n{len(results)} cases, of which {sum(bool(r.error) for r in results)} failed")


def _table(results: list[Measurement]) -> Table:
    table = Table(
        "case", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1)
    )
    for heading in ("size", "xops", "native", "ratio", "xops MB", "native MB"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("", overflow="fold")
    for r in results:
        remark = (
            Text(f"FAILED {r.error}", "red") if r.error else Text(r.note or "view" * r.view, "dim")
        )
        times = map(_duration, (r.xops_time, r.native_time))
        memory = ("" if n is None else f"{n / 1e6:.1f}" for n in (r.xops_memory, r.native_memory))
        ratio = f"{r.ratio:.2f}" if r.ratio else ""
        table.add_row(Text(r.name), _size(r.size), *times, ratio, *memory, remark)
    return table


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.2f} ms"


def _size(n: int) -> str:
    for unit, suffix in ((10**6, "M"), (10**3, "k"), (1, "")):
        if n >= unit:
            return f"{n / unit:g}{suffix}"
    return "tiny"


def write_json(path: Path, results: list[Measurement], setting: Setting) -> None:
    document = {
        "version": 1,
        "python": platform.python_version(),
        "backends": setting,
        "geometric_means": geometric_means(results),
        "results": [asdict(result) | {"ratio": result.ratio} for result in results],
    }
    path.write_text(json.dumps(document, indent=1), encoding="utf-8")


def write_chart(path: Path, results: list[Measurement], setting: Setting) -> None:
    """Draw each case's ratio on a log scale, with a panel per backend and a marker per size."""
    from matplotlib.figure import Figure

    names = {name: i for i, name in enumerate(dict.fromkeys(r.name for r in results))}
    backends = list(dict.fromkeys(result.backend for result in results))
    sizes = sorted({result.size for result in results})
    height = 1.6 + 0.22 * len(names)
    figure = Figure((3 + 4 * len(backends), height))
    panels = figure.subplots(1, len(backends), sharex=True, sharey=True, squeeze=False)[0]
    figure.subplots_adjust(bottom=0.8 / height, top=1 - 0.8 / height, wspace=0.06)
    for panel, backend in zip(panels, backends, strict=True):
        for index, size in enumerate(sizes):
            own = [r for r in results if (r.backend, r.size) == (backend, size)]
            ratios, places = [r.ratio for r in own], [names[r.name] for r in own]
            panel.plot(ratios, places, "so^Dv"[index % 5], markersize=5, label=_size(size))
        panel.axvline(1, color="0.3", linewidth=1)
        panel.grid(color="0.92")
        panel.set_xlabel("native time / xops time (right of 1: xops is faster)")
        panel.set_xscale("log", base=2)
        panel.xaxis.set_major_formatter("{x:.3g}")
        facts = setting[backend]
        title = f"{backend} {facts['version']}, threads: {facts['threads']}\n{facts['hardware']}"
        panel.set_title(title, fontsize=9)
    panels[0].set_yticks(list(names.values()), list(names), fontsize=8, parse_math=False)
    panels[0].set_ylim(len(names) - 0.5, -0.5)
    panels[-1].legend(title="elements", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.savefig(path, bbox_inches="tight")
