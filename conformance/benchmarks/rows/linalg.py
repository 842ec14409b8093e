"""NumPy's names under `linalg`."""

from ..data import normal
from ..row import Row

X, MATRIX = normal(), normal(0.05).square()
TALL = normal(0.25).rows_of(20)


def same_solution(ours, native):
    return abs(ours[0] - native[0]).max() < 1e-9


ROWS = [
    Row("linalg.norm", "whole", X),
    Row("linalg.norm", "rows", X.rows_of(100), None, 1),
    Row("linalg.norm", "rows, ord=1", X.rows_of(100), 1, 1),
    Row(
        "linalg.lstsq",
        "",
        TALL,
        TALL.map(lambda x: x[:, :2].copy()),
        torch=lambda torch, a, b: torch.linalg.lstsq(a, b, driver="gelsd"),
        jax=None,
        agree=same_solution,
    ),
    Row("linalg.multi_dot", "", [MATRIX, MATRIX, MATRIX]),
    Row("linalg.cond", "p=2", MATRIX),
    Row("linalg.cond", "p=1", MATRIX, 1),
]
