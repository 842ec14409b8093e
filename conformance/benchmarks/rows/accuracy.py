"""What accurate totals and rescaled squares cost, beside functions that drift or overflow."""

import numpy as np

from ..data import uniform
from ..row import Row


def _roughly(ours, native):
    return np.allclose(ours, native, rtol=0.02, atol=1e-3)


def _of_columns(name):
    return lambda library, x: getattr(library, name)(x, 0)


def _rows(dtype):
    x = uniform().astype(dtype)
    tall, wide = x.rows_of(4), x.rows_of(1000)

    def row(op, label, *args, **options):
        return Row(op, f"{dtype}, {label}", *args, agree=_roughly, **options)

    def deviation(torch, x, axis=None):
        return torch.std(x, axis, correction=0)

    return [
        *[row(op, "whole", x) for op in ("sum", "mean", "nansum", "linalg.vector_norm")],
        *[
            row(op, label, data, axis=0, **natives)
            for op, natives in {"sum": {}, "mean": {}, "std": {"torch": deviation}}.items()
            for label, data in {"4 columns": tall, "1000 columns": wide}.items()
        ],
        row("std", "whole", x, torch=deviation),
        row("cumulative_sum", "whole", x, torch=_of_columns("cumsum")),
        row("cumulative_sum", "4 columns", tall, axis=0, torch=_of_columns("cumsum")),
        row("vecdot", "whole", x, x, torch="linalg.vecdot"),
        row("dot", "whole", x, x),
        row("corrcoef", "4 variables", x.in_rows(4)),
    ]


ROWS = _rows("float32") + _rows("float64")
