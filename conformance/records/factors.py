"""Triangular solves, LU and the matrix exponential."""

import mpmath
import numpy as np

from ..suite import NUMERIC, Bad, Record, Sample, floating_dtype, typed

SQUARE, WIDE = np.eye(2), np.ones((2, 3))


def _wide(x):
    return np.multiply(x, np.float64(1))


def _regular(data, *shape):
    return data.of(data.plain(*shape, low=-1, high=1) + 4 * np.eye(shape[-1]))


def solve_samples(data):
    yield Sample(_regular(data, 5, 5), data.plain(5))
    yield Sample(_regular(data, 2, 3, 3), data.plain(3, 2), lower=True)
    yield Sample(_regular(data, 3, 3), data.plain(2, 3, 1), "T", True)
    yield Sample(_regular(data, 4, 2, 2), data.plain(2), trans=2)
    yield Sample(data.plain(3, 3, low=-1, high=1), data.plain(3), unit_diagonal=True)
    yield Sample(data.plain(0, 0), data.plain(0))
    yield Sample(_regular(data, 2, 2), data.plain(2, 0))


def solve_reference(a, b, trans=0, lower=False, unit_diagonal=False):
    matrix = np.tril(_wide(a)) if lower else np.triu(_wide(a))
    if unit_diagonal:
        matrix = np.where(np.eye(a.shape[-1]), 1, matrix)
    matrix = {0: matrix, "T": matrix.mT, 2: matrix.conj().mT}[trans]
    return typed(np.linalg.solve(matrix, _wide(b)), floating_dtype(a, b))


def cho_samples(data):
    yield Sample((_regular(data, 4, 4), True), data.plain(4))
    yield Sample((_regular(data, 2, 3, 3), False), data.plain(3, 2))


def cho_reference(c_and_lower, b):
    c, lower = c_and_lower
    factor = np.tril(_wide(c)) if lower else np.triu(_wide(c)).conj().mT
    return typed(np.linalg.solve(factor @ factor.conj().mT, _wide(b)), floating_dtype(c, b))


def _bands(data, lower, upper, *shape):
    """One diagonal outweighs the others, so that the matrix is far from singular."""
    bands = data.plain(*shape[:-1], lower + upper + 1, shape[-1], low=-1, high=1)
    return (lower, upper), data.of(bands + 6 * (np.arange(lower + upper + 1) == upper)[:, None])


def banded_samples(data):
    yield Sample(*_bands(data, 1, 1, 6), data.plain(6))
    yield Sample(*_bands(data, 2, 1, 2, 5), data.plain(5, 2))
    yield Sample(*_bands(data, 0, 2, 4), data.plain(2, 4, 1))
    yield Sample(*_bands(data, 3, 0, 2), data.plain(2))
    yield Sample(*_bands(data, 0, 0, 3), data.plain(3))
    yield Sample((1, 1), data.of([[9, 5, 1, 7], [0, 0, 1, 0], [4, 1, 6, 9]]), data.plain(4))
    yield Sample(*_bands(data, 1, 1, 0), data.plain(0))


def banded_reference(l_and_u, ab, b):
    size, upper = ab.shape[-1], l_and_u[1]
    matrix = np.zeros((*ab.shape[:-2], size, size), _wide(ab).dtype)
    for i, j in np.ndindex(size, size):
        if 0 <= upper + i - j < ab.shape[-2]:
            matrix[..., i, j] = ab[..., upper + i - j, j]
    return typed(np.linalg.solve(matrix, _wide(b)), floating_dtype(ab, b))


def _pivoting(data, *shape):
    """Each column has a clear pivot, in a row of its own."""
    heavy = 9 * np.eye(*shape[-2:])[data.rng.permutation(shape[-2])]
    return data.of(data.plain(*shape, low=-1, high=1) + heavy)


def lu_samples(data):
    yield Sample(_pivoting(data, 4, 4))
    yield Sample(_pivoting(data, 5, 2, 3), permute_l=True)
    yield Sample(_pivoting(data, 2, 4, 2), p_indices=True)
    yield Sample(data.positive(1, 1))
    yield Sample(data.of([[0, 1], [0, 2]])).kinked()
    yield Sample(data.plain(2, 0))


def lu_reference(a, permute_l=False, p_indices=False):
    dtype, packed, rank = floating_dtype(a), _wide(a), min(a.shape[-2:])
    order = np.broadcast_to(np.arange(a.shape[-2]), a.shape[:-1]).copy()
    for *batch, k in np.ndindex(*a.shape[:-2], rank):
        matrix, rows = packed[*batch, ...], order[*batch, ...]
        best = k + np.argmax(abs(matrix[k:, k].real) + abs(matrix[k:, k].imag))
        matrix[[k, best]], rows[[k, best]] = matrix[[best, k]], rows[[best, k]]
        matrix[k + 1 :, k] /= matrix[k, k] or 1
        matrix[k + 1 :, k + 1 :] -= np.outer(matrix[k + 1 :, k], matrix[k, k + 1 :])
    lower = np.tril(packed[..., :rank], -1) + np.eye(a.shape[-2], rank)
    upper, p = typed(np.triu(packed[..., :rank, :]), dtype), np.eye(a.shape[-2])[order].mT
    if permute_l:
        return typed(p @ lower, dtype), upper
    first = np.argsort(order) if p_indices else typed(p, np.finfo(dtype).dtype)
    return first, typed(lower, dtype), upper


def expm_samples(data):
    yield Sample(data.plain(3, 3, low=-1, high=1))
    yield Sample(data.plain(2, 2, 2, low=-4, high=4))
    yield Sample(data.of([[0, 0], [100, 1]]))
    yield Sample(data.of(np.zeros((2, 2))))
    if data.kind != "u":
        yield Sample(data.of([[-120, 0, 0], [100, 0, 1], [0, 0, -1]]))
    yield Sample(data.plain(0, 2, 2))


def expm_reference(a):
    out = _wide(a)
    with mpmath.workdps(30):
        for at in np.ndindex(a.shape[:-2]):
            out[at] = np.array(mpmath.expm(mpmath.matrix(out[at].tolist())).tolist(), out.dtype)
    return typed(out, floating_dtype(a))


def _record(name, samples, reference, bad, **options):
    options |= {"ulps": 32, "cancels": True, "slow": True}
    return Record(f"linalg.{name}", samples, reference, bad, NUMERIC, **options)


RECORDS = [
    _record(
        "solve_triangular",
        solve_samples,
        solve_reference,
        [
            Bad(np.linalg.LinAlgError, "singular", Sample(np.diag([1.0, 0]), [1, 1])),
            Bad(ValueError, "square", Sample(WIDE, [1, 1])),
            Bad(ValueError, "equally many rows", Sample(SQUARE, [1, 1, 1])),
            Bad(ValueError, "trans", Sample(SQUARE, [1, 1], 3)),
        ],
        checks_values=True,
    ),
    _record(
        "solve_banded",
        banded_samples,
        banded_reference,
        [
            Bad(np.linalg.LinAlgError, "singular", Sample((1, 1), np.ones((3, 2)), [1, 1])),
            Bad(ValueError, "3 diagonals", Sample((1, 1), SQUARE, [1, 1])),
            Bad(ValueError, "each row of b", Sample((0, 1), SQUARE, [1, 1, 1])),
            Bad(TypeError, "a pair", Sample(1, SQUARE, [1, 1])),
        ],
        checks_values=True,
    ),
    _record(
        "cho_solve",
        cho_samples,
        cho_reference,
        [Bad(TypeError, "a pair", Sample(SQUARE, [1, 1]))],
        checks_values=True,
    ),
    _record(
        "lu",
        lu_samples,
        lu_reference,
        [Bad(ValueError, "2 or more", Sample(WIDE[0]))],
        checks_values=True,
    ),
    _record("expm", expm_samples, expm_reference, [Bad(ValueError, "square", Sample(WIDE))]),
]
