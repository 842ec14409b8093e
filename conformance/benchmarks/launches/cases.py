"""Pairs of calls to count: xops's, and its rivals' on PyTorch."""

from functools import partial
from pathlib import Path

import torch

import xops.torch as xp

from ..gradients.ops import common_ops
from ..gradients.run import Pass, Tracked
from ..row import families, load_rows

RECORDS = Path(__file__).with_name("counts.json")
RECORDED_ON, RECORDED_SIZE = "2.13", 10_000


def _forward_ops(size):
    generator = torch.Generator().manual_seed(0)
    x, edges = torch.randn(size, generator=generator), torch.linspace(-4, 4, 1000)
    ids, key = torch.randint(1000, (size,), generator=generator), xp.random.key(0)
    matrix, single = x[: size // 100 * 100].reshape(100, -1), {"dtype": torch.float32}
    return {
        "isin": ([x, x[:2000]], xp.isin, torch.isin),
        "unique": ([ids], xp.unique, torch.unique),
        "histogram": ([x], lambda x: xp.histogram(x, 128), lambda x: x.histc(128)),
        "bincount": ([ids], xp.bincount, torch.bincount),
        "searchsorted": ([edges, x], xp.searchsorted, torch.searchsorted),
        "topk": ([x], lambda x: xp.topk(x, 50), lambda x: x.topk(50)),
        "argsort": ([x], xp.argsort, lambda x: x.argsort(stable=True)),
        "diff": ([x], xp.diff, torch.diff),
        "flip": ([x], xp.flip, lambda x: x.flip(0)),
        "diagonal": ([matrix], xp.diagonal, torch.diagonal),
        "logspace": (
            [],
            *[partial(f, 0, 3, size, **single) for f in (xp.logspace, torch.logspace)],
        ),
        "random.normal": (
            [],
            lambda: xp.random.normal(key, size, **single),
            lambda: torch.randn(size),
        ),
        "random.uniform": (
            [],
            lambda: xp.random.uniform(key, (size,), **single),
            lambda: torch.rand(size),
        ),
    }


def ops(size):
    """By name, the 51 ops with their backward passes, and 13 more that have none."""

    def passes(inputs, *functions, tracked):
        inputs = [x.detach().requires_grad_() for x in inputs] if tracked else inputs
        return [Pass(partial(function, *inputs), inputs) for function in functions]

    for table, tracked in ((common_ops(size, torch.float32), True), (_forward_ops(size), False)):
        for name, case in table.items():
            yield name, partial(passes, *case, tracked=tracked)


def rows(size):
    """The first case of each op in the main benchmark that PyTorch has, in float32."""

    def passes(row):
        target = Tracked("float32")
        calls = row.bind(target, size)[:2]
        try:
            found = [Pass(call, target.inputs) for call in calls]
            if all(each.weights for each in found):
                found[1]()
                return found
        except (RuntimeError, TypeError):  # PyTorch has no derivative for it
            pass
        for x in target.inputs:
            x.requires_grad_(False)
        return calls

    suitable = [row for family in families() for row in load_rows(family) if row.natives["torch"]]
    for row in {row.op: row for row in reversed(suitable) if not row.tiny}.values():
        yield row.name, partial(passes, row)
