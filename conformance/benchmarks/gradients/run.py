"""The three tables. Both sides must agree, in their values and gradients, before they are timed."""

from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import torch

import xops
from xops._trees import leaves

from ..bars import write_bars
from ..measure import best_times
from ..row import families, load_rows
from ..targets import TorchCpu
from .ops import common_ops
from .routines import DIRECT, ROUTINES

LARGE, SMALL, SECONDS = 1_000_000, 1000, 0.1
TARGET = TorchCpu()
CHART = Path("reports/benchmarks/gradients.svg")


class Pass:
    """One call of a function and, for the inputs that are tracked, its backward pass."""

    def __init__(self, function, inputs):
        self._function = function
        self._inputs = [x for x in inputs if getattr(x, "requires_grad", False)]
        self.weights, self.saved = None, 0
        if self._inputs:
            storages = {}

            def note(x):
                storages[x.untyped_storage().data_ptr()] = x.untyped_storage().nbytes()
                return x.detach()

            with torch.autograd.graph.saved_tensors_hooks(note, lambda x: x):
                results = self._results()
            generator = torch.Generator().manual_seed(0)
            self.weights = [torch.rand(y.shape, generator=generator).to(y.dtype) for y in results]
            self.saved = sum(storages.values())
            self.moved = sum(x.nbytes for x in (*inputs, *results))

    def _results(self):
        return [y for y in leaves(self._function(), torch.is_tensor) if y.requires_grad]

    def __call__(self):
        if not self._inputs:
            return [self._function()]
        results = self._results()
        gradients = torch.autograd.grad(results, self._inputs, self.weights, allow_unused=True)
        return [*results, *gradients]


def check_agreement(name, ours, theirs):
    """Loosely, since the other side may be careless, and may share a gradient among ties."""
    for got, expected in zip(ours(), theirs(), strict=True):
        got, expected = xops.to_numpy(got), xops.to_numpy(expected)
        error = np.linalg.norm(np.nan_to_num(got - expected)) / np.linalg.norm(expected)
        if not error < 0.05:
            raise ValueError(f"{name}: xops and PyTorch differ by {error:.2g}")


def compared(name, inputs, ours, *rivals, tracked=True):
    """The ratio of the fastest rival's time to xops's, and the two passes."""
    inputs = [x.detach().requires_grad_() for x in inputs] if tracked else inputs
    ours, *rivals = [Pass(partial(function, *inputs), inputs) for function in (ours, *rivals)]
    for rival in rivals:
        check_agreement(name, ours, rival)
    own, *others = best_times([ours, *rivals], TARGET, SECONDS)
    return min(others) / own, own, ours, rivals[others.index(min(others))]


def show(headings, rows):
    """Each row is a name, a ratio under each heading, and a note."""
    print(f"{'':24}" + "".join(f"{heading:>18}" for heading in headings))
    columns = [[] for _ in headings]
    for name, ratios, note in rows:
        print(f"{name[:24]:24}" + "".join(f"{ratio:18.2f}" for ratio in ratios), note, flush=True)
        for column, ratio in zip(columns, ratios, strict=True):
            column.append(ratio)
    if columns[0]:
        means = "".join(f"{geometric_mean(column):18.2f}" for column in columns)
        print(f"{f'geometric mean of {len(columns[0])}':24}{means}\n")


def saved_bytes(own_time, ours, theirs):
    return (
        f"  {1e3 * own_time:7.2f} ms; saves {ours.saved / 1e6:.0f} MB against "
        f"{theirs.saved / 1e6:.0f}, {ours.saved / ours.moved:.1f} times its input and output"
    )


def time_ops(pattern, dtypes):
    settings = [(size, dtype) for size in (LARGE, SMALL) for dtype in dtypes]
    tables = [common_ops(size, getattr(torch, dtype)) for size, dtype in settings]

    def row(name):
        results = [compared(name, *table[name]) for table in tables]
        return name, [result[0] for result in results], saved_bytes(*results[0][1:])

    headings = [f"{dtype}, {size}" for size, dtype in settings]
    rows = list(map(row, filter(pattern.search, tables[0])))
    show(headings, rows)
    label = f"PyTorch's time / that of xops, {dtypes[0]}, forward and backward"
    write_bars(CHART, {name: ratios[0] for name, ratios, _ in rows}, label)


def time_routines(pattern, dtypes):
    libraries = {"NumPy": np, "PyTorch": torch, "gradients": torch}
    settings = [(size, library) for size in ("large", "small") for library in libraries]

    def ratio(routine, dtype, size, heading):
        rng, library = np.random.default_rng(0), libraries[heading]
        shapes = ROUTINES[routine][size == "small"]
        inputs = [library.asarray(rng.standard_normal(shape, dtype)) for shape in shapes]
        sides = [partial(routine, xp) for xp in (xops.namespace(library), DIRECT[library.__name__])]
        return compared(routine.__name__, inputs, *sides, tracked=heading == "gradients")[0]

    for dtype in dtypes:
        print(dtype)
        chosen = [routine for routine in ROUTINES if pattern.search(routine.__name__)]
        rows = ((f.__name__, [ratio(f, dtype, *each) for each in settings], "") for f in chosen)
        show([", ".join(each) for each in settings], rows)


class Tracked(TorchCpu):
    """Gives a row's floating inputs one dtype, and a gradient."""

    def __init__(self, dtype):
        super().__init__()
        self.dtype, self.inputs = dtype, []

    def array(self, x):
        is_floating = x.dtype.kind == "f"
        tensor = super().array(x.astype(self.dtype) if is_floating else x)
        self.inputs.append(tensor.requires_grad_(is_floating))
        return tensor


def time_rows(pattern, dtypes):
    """The first case of each op in the main benchmark that both sides can differentiate."""

    def timed(row, dtype):
        target = Tracked(dtype)
        ours, theirs, _ = row.bind(target, LARGE)
        if theirs is None or not any(x.requires_grad for x in target.inputs):
            return None
        try:
            theirs = Pass(theirs, target.inputs)
            if not theirs.weights:
                return None
            theirs()
        except (RuntimeError, TypeError):  # PyTorch has no derivative for it
            return None
        ours = Pass(ours, target.inputs)
        if not ours.weights:
            return None
        own, other = best_times([ours, theirs], TARGET, SECONDS / 3)
        return other / own, saved_bytes(own, ours, theirs)

    def rows():
        done = set()
        for row in [row for family in families() for row in load_rows(family)]:
            suits = row.natives["torch"] and not row.tiny and "torch" not in row.views
            if suits and row.op not in done and pattern.search(row.name):
                results = [timed(row, dtype) for dtype in dtypes]
                if all(results):
                    done.add(row.op)
                    yield row.name, [ratio for ratio, _ in results], results[0][1]

    show(dtypes, rows())


TABLES = {"ops": time_ops, "routines": time_routines, "rows": time_rows}
