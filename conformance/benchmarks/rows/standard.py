"""The standard's functions beside array-api-compat's: what fronts and repairs cost."""

import importlib
from functools import cache

from ..data import ints_below, normal, uniform
from ..row import Row

LARGE_FLOOR = 1 / 1.1
ALLOWED_MICROSECONDS = 1.0


@cache
def compat(library):
    return importlib.import_module(f"array_api_compat.{library.__name__}")


def against_compat(op, label, function, *args, **options):
    return Row(
        op,
        f"{label}, against array-api-compat",
        *args,
        call=lambda xp, *arrays: function(xp, *arrays),
        native=lambda library, *arrays: function(compat(library), *arrays),
        **options,
    )


def unrepaired(op, function, arity, microseconds):
    """A small and a large row. `microseconds` is what array-api-compat's small call takes on
    NumPy and PyTorch, which turns the allowance into a ratio that holds on any machine.
    """
    floor = tuple(time / (time + ALLOWED_MICROSECONDS) for time in microseconds)
    return [
        against_compat(op, "4x4", function, *[normal((4, 4))] * arity, tiny=True, floor=floor),
        against_compat(op, "square", function, *[normal().square()] * arity, floor=LARGE_FLOOR),
    ]


def repaired(op, *args):
    """A repair that must look at the values, and so is timed but has no floor."""
    return against_compat(
        op, "special values", lambda xp, *xs: getattr(xp, op)(*xs), *args, floor=0
    )


complex_normal = normal().map(lambda x: x + 1j * x[::-1])

ROWS = [
    *unrepaired("sin", lambda xp, x: xp.sin(x), 1, (0.7, 1.6)),
    *unrepaired("add", lambda xp, x, y: xp.add(x, y), 2, (0.6, 2.5)),
    *unrepaired("multiply", lambda xp, x: xp.multiply(x, 2.0), 1, (0.9, 3.5)),
    *unrepaired("less", lambda xp, x, y: xp.less(x, y), 2, (0.6, 3.0)),
    *unrepaired("clip", lambda xp, x: xp.clip(x, 0.0, 1.0), 1, (10, 3.7)),
    *unrepaired("where", lambda xp, x, y: xp.where(x > 0, x, y), 2, (2.2, 7)),
    *unrepaired("sum", lambda xp, x: xp.sum(x, axis=0), 1, (2.8, 3.1)),
    *unrepaired("max", lambda xp, x: xp.max(x), 1, (2.8, 2.5)),
    *unrepaired("var", lambda xp, x: xp.var(x, axis=0), 1, (12, 6)),
    *unrepaired("concat", lambda xp, x, y: xp.concat([x, y]), 2, (1.1, 2.2)),
    *unrepaired("astype", lambda xp, x: xp.astype(x, xp.float32), 1, (0.9, 2.4)),
    *unrepaired("matmul", lambda xp, x: xp.matmul(x, x[0]), 1, (1.6, 6)),
    against_compat(
        "floor_divide",
        "int64",
        lambda xp, x: xp.floor_divide(x, 7),
        ints_below(),
        floor=LARGE_FLOOR,
    ),
    repaired("floor_divide", normal(), uniform(low=1, high=2)),
    repaired("remainder", normal(), uniform(low=1, high=2)),
    repaired("add", complex_normal, complex_normal),
    *[repaired(op, complex_normal) for op in ("acos", "expm1", "log1p", "sign", "tanh")],
]
