"""Writes the manual's generated pages, from the package and from the suite's records."""

import inspect
import tomllib
from collections import defaultdict
from importlib import resources

import xops
import xops.numpy
from conformance.records import load_records
from conformance.suite import ALL, Data, lazy

REFUSALS = tomllib.loads(
    resources.files("conformance.others").joinpath("refusals.toml").read_text()
)


def write_pages(directory):
    directory.mkdir(exist_ok=True)
    sections = reference_sections()
    for title, entries in sections.items():
        (directory / f"{title.lower()}.rst").write_text(section_page(title, entries), "utf-8")
    listing = "".join(f"   {title.lower()}\n" for title in sections)
    index = f"Reference\n=========\n\n.. toctree::\n   :maxdepth: 1\n\n{listing}"
    (directory / "reference.rst").write_text(index, "utf-8")
    (directory / "support.md").write_text(support_page(), "utf-8")


def reference_sections():
    """Every public function's dotted name, under the title of its family."""
    sections = defaultdict(list)
    for name in set(xops.__all__) - {"Array", "Namespace"}:
        family = getattr(xops, name).__module__.partition("._ops.")[2].partition(".")[0]
        title = family.capitalize() or ("Porting" if name == "port" else "Helpers")
        title = "Transforms" if name in xops._authoring.__all__ else title
        sections[title].append(f"xops.{name}")
    sections["Porting"].append("xops.dropin.using")
    for name in xops.numpy.__all__:
        if name not in xops.__all__ and inspect.isroutine(getattr(xops.numpy, name)):
            sections["Standard"].append(f"xops.numpy.{name}")
    for extension in ("fft", "linalg", "random", "special"):
        names = getattr(xops, extension).__all__
        sections[extension.capitalize()] = [f"xops.{extension}.{name}" for name in names]
    sections["Testing"] = ["xops.testing.assert_close", "xops.testing.check"]
    return dict(sorted(sections.items()))


def section_page(title, entries):
    lines = [title, "=" * len(title), ""]
    if entries[0].startswith("xops.numpy"):
        lines += ["These are in every namespace, with the same signatures as shown for NumPy.", ""]
    for entry in sorted(entries):
        lines += [f".. auto{'class' if entry == 'xops.Spec' else 'function'}:: {entry}", ""]
    return "\n".join(lines)


def support_page():
    header = """# What runs where

This table is generated from the records that drive the test suite. Every op runs on NumPy, PyTorch,
JAX, Dask and array-api-strict unless its row says otherwise. "Traced" covers
`torch.compile(fullgraph=True)`, `torch.func.vmap`, the meta device and `jax.jit`; "in part" means
that some arguments need values, which the op's entry names. CUDA and CuPy have not been run.
The last three columns say whether [those libraries](../libraries.md) answer a seeded few calls.

| op | dtypes | gradients | traced | unsupported on Dask | MLX | ndonnx | sparse |
|---|---|---|---|---|---|---|---|
"""
    records = sorted(load_records(), key=lambda record: record.name)
    return header + "".join(f"| {' | '.join(support_row(record))} |\n" for record in records)


def support_row(record):
    is_always_static = all(s.is_static for s in record.samples(Data(record.dtypes[-1], seed=0)))
    traced = "no" if not record.static else "yes" if is_always_static else "in part"
    unsupported = lazy.UNSUPPORTED.get(record.name, "")
    if record.name in lazy.PARTLY_SUPPORTED:
        unsupported = f"if {lazy.PARTLY_SUPPORTED[record.name]}"
    gradients = "yes" if record.differentiable else "no"
    others = [answers(record, REFUSALS[library]) for library in ("mlx", "ndonnx", "sparse")]
    return f"`{record.name}`", kinds_of(record.dtypes), gradients, traced, unsupported, *others


def answers(record, refusals):
    if record.name in refusals["all"].split():
        return "no"
    return "in part" if record.name in refusals["some"].split() else "yes"


def kinds_of(dtypes):
    if set(dtypes) == set(ALL):
        return "all"
    kinds = [name.rstrip("0123456789").replace("bfloat", "float") for name in ALL if name in dtypes]
    return ", ".join(dict.fromkeys(kinds))
