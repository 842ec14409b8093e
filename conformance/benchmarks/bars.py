"""A bar chart of ratios, in which bars to the right of 1 are in xops's favour."""

from pathlib import Path


def write_bars(path: Path, ratios: dict[str, float], label: str) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    names = sorted(ratios, key=ratios.get)
    axes = Figure(figsize=(8, 0.8 + 0.2 * len(names)), layout="constrained").subplots()
    colours = ["tab:blue" if ratios[name] >= 1 else "tab:red" for name in names]
    bars = axes.barh(names, [ratios[name] - 1 for name in names], left=1, color=colours)
    axes.bar_label(bars, [f"{ratios[name]:.2g}" for name in names], padding=3, fontsize=9)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.use_sticky_edges = False
    axes.set(xlabel=f"{label} (right of 1: xops is faster)", xmargin=0.08, ymargin=0.01)
    axes.axvline(1, color="black", linewidth=0.8)
    path.parent.mkdir(parents=True, exist_ok=True)
    with matplotlib.rc_context({"svg.fonttype": "none"}):  # text stays text, and the file small
        axes.figure.savefig(path, metadata={"Date": None})
