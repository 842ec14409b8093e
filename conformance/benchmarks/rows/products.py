"""Products."""

from ..data import normal
from ..row import Row

X, MATRIX = normal(), normal(0.1).square()
STACK, VECTORS = normal().rows_of(10, 10), normal().rows_of(10, 10).map(lambda x: x[:, 0].copy())
SIDE = normal().square().map(lambda x: x[0].copy())
BLOCK = SIDE.square()


def einsum(equation, *operands, **options):
    return Row("einsum", equation, equation, *operands, **options)


ROWS = [
    Row("dot", "matrices", MATRIX, MATRIX, torch="matmul"),
    Row("dot", "vectors", X, X),
    Row("vdot", "", X, X),
    Row("inner", "", MATRIX, MATRIX),
    Row("outer", "", SIDE, SIDE),
    Row("kron", "", BLOCK, BLOCK),
    Row("cross", "", X.rows_of(3), X.rows_of(3), torch="linalg.cross"),
    Row("trace", "one matrix", normal((1000, 1000)), tiny=True),
    Row(
        "trace",
        "stacked",
        X.rows_of(2, 2),
        0,
        1,
        2,
        torch=lambda _, x, k, i, j: x.diagonal(k, i, j).sum(-1),
    ),
    Row("matvec", "", STACK, VECTORS, torch=lambda _, m, v: (m @ v[..., None])[..., 0]),
    Row("vecmat", "", VECTORS, STACK, torch=lambda _, v, m: (v[:, None] @ m)[:, 0]),
    einsum("ij,ij->i", X.rows_of(100), X.rows_of(100)),
    einsum("bij,bjk->bik", STACK, STACK),
    einsum(
        "ij,jk,kl->il",
        MATRIX,
        MATRIX,
        MATRIX,
        optimize=True,
        torch=lambda torch, s, a, b, c: torch.einsum(s, a, b, c),
    ),
]
