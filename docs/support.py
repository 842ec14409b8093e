"""Says where each function runs, from the test suite's records and its lists of refusals."""

import tomllib
from importlib import resources

from conformance.records import load_records
from conformance.standard.test_gradients import WITHOUT_GRADIENT
from conformance.suite import ALL, Data, lazy

RECORDS = {record.name: record for record in load_records()}
REFUSALS = tomllib.loads(
    resources.files("conformance.others").joinpath("refusals.toml").read_text()
)
OTHER_LIBRARIES = {"mlx": "MLX", "ndonnx": "ndonnx", "sparse": "sparse"}
UNTESTED = "CUDA and CuPy are untested."

INTRODUCTION = """\
# What runs where

This table is generated from the records that drive the test suite. Every op in it runs on NumPy,
PyTorch, JAX and array-api-strict, on the CPU. CUDA and CuPy are [untested](../gpu.md).

"Traced" covers `torch.compile(fullgraph=True)`, `torch.func.vmap`, PyTorch's meta device and
`jax.jit`. "In part" means that only some calls work. Those that cannot be traced need the value of
an array, to know a size, a count of steps or a dtype; give a Python number or `size=` in its place.
The last three columns come from a few sample calls on [those libraries](../libraries.md).
The few functions of the standard that are listed may take more dtypes than their records test.

| op | dtypes tested | gradients | traced | Dask | MLX | ndonnx | sparse |
|---|---|---|---|---|---|---|---|
"""
# Any call of these can be traced. The suite leaves out only samples at the ends of the floats'
# range, where a compiler's own arithmetic differs, as by flushing subnormal numbers.
TRACED_BUT_FOR_ROUNDING = "allclose divmod exp2 fmod heaviside isclose ldexp logaddexp2 sigmoid"


def support_page(functions):
    rows = []
    for name, record in sorted(RECORDS.items()):
        link = f"{{func}}`{name} <{functions[name].path}>`"
        gradients = "yes" if record.differentiable else "no"
        libraries = [on_dask(name), *(on_library(name, library) for library in OTHER_LIBRARIES)]
        rows.append([link, dtype_kinds(record), gradients, traced(record), *libraries])
    return INTRODUCTION + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def where_it_runs(function):
    """The fields to show in a function's entry, as reStructuredText."""
    if record := RECORDS.get(function.name):
        fields = {
            "Backends": f"{', '.join(backends(record.name))}. {UNTESTED}",
            "Gradients": "yes" if record.differentiable else "no",
            "Tracing": traced(record),
        }
        # The record of a standard function may cover only some of the dtypes that it takes.
        return fields if function.specification else fields | {"Dtypes": dtype_kinds(record)}
    if function.specification:
        suite = ":doc:`official suite's results </standard>`"
        return {
            "Backends": f"NumPy, PyTorch, JAX, Dask; see the {suite}. {UNTESTED}",
            "Gradients": "no" if function.name in WITHOUT_GRADIENT.split() else "yes",
        }
    return {}


def backends(name):
    answers = {title: on_library(name, library) for library, title in OTHER_LIBRARIES.items()}
    yield from ("NumPy", "PyTorch", "JAX")
    for title, answer in {"Dask": on_dask(name), **answers}.items():
        if answer != "no":
            yield title if answer == "yes" else f"{title} ({answer})"


def on_dask(name):
    if name in lazy.PARTLY_SUPPORTED:
        return f"unless {lazy.PARTLY_SUPPORTED[name]}"
    return "no" if name in lazy.UNSUPPORTED else "yes"


def on_library(name, library):
    if name in REFUSALS[library]["all"].split():
        return "no"
    return "in part" if name in REFUSALS[library]["some"].split() else "yes"


def traced(record):
    if not record.static:
        return "no"
    if record.name in TRACED_BUT_FOR_ROUNDING.split():
        return "yes"
    samples = record.samples(Data(record.dtypes[-1], seed=0))
    return "yes" if all(sample.is_static for sample in samples) else "in part"


def dtype_kinds(record):
    if set(record.dtypes) == set(ALL):
        return "all"
    names = [name for name in ALL if name in record.dtypes]
    kinds = [name.rstrip("0123456789").replace("bfloat", "float") for name in names]
    return ", ".join(dict.fromkeys(kinds))
