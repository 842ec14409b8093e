"""Cosine and sine transforms, against the matrices that define them."""

from functools import partial

import numpy as np
from numpy.exceptions import AxisError

from ..suite import Bad, Record, Sample, floating_dtype, typed

LINE = np.arange(4.0)

# For each type: the angle over pi, the inputs that count once, the outputs that `orthogonalize`
# shrinks, and by how much the period exceeds twice the length.
_DEFINITIONS = {
    "dct": {
        1: (lambda k, n, N: k * n / (N - 1), [0, -1], [0, -1], -2),
        2: (lambda k, n, N: k * (2 * n + 1) / (2 * N), [], [0], 0),
        3: (lambda k, n, N: (2 * k + 1) * n / (2 * N), [0], [], 0),
        4: (lambda k, n, N: (2 * k + 1) * (2 * n + 1) / (4 * N), [], [], 0),
    },
    "dst": {
        1: (lambda k, n, N: (k + 1) * (n + 1) / (N + 1), [], [], 2),
        2: (lambda k, n, N: (k + 1) * (2 * n + 1) / (2 * N), [], [-1], 0),
        3: (lambda k, n, N: (2 * k + 1) * (n + 1) / (2 * N), [-1], [], 0),
        4: (lambda k, n, N: (2 * k + 1) * (2 * n + 1) / (4 * N), [], [], 0),
    },
}


def reference(name, x, type=2, n=None, axis=-1, norm=None, orthogonalize=None):
    angle, once, shrunk, excess = _DEFINITIONS[name[-3:]][type]
    length, wave = n or x.shape[axis], np.cos if "c" in name else np.sin
    matrix = 2 * wave(np.pi * angle(*np.indices((length, length)), length))
    matrix[:, once] /= 2
    if norm == "ortho" if orthogonalize is None else orthogonalize:
        matrix[:, once] *= 2**0.5
        matrix[shrunk] /= 2**0.5
    matrix /= (2 * length + excess) ** {"ortho": 0.5, "forward": 1}.get(norm, 0)
    matrix = np.linalg.inv(matrix) if name[0] == "i" else matrix
    lanes = np.moveaxis(x, axis, -1)[..., :length] * np.float64(1)
    return typed(np.moveaxis(lanes @ matrix[:, : lanes.shape[-1]].T, -1, axis), floating_dtype(x))


def samples(data):
    for type, norm in zip((1, 2, 3, 4), (None, "forward", "backward", "forward"), strict=True):
        yield Sample(data.plain(2, 6), type, norm=norm)
        yield Sample(data.plain(5, 2), type, axis=0, norm="ortho")
    yield Sample(data.plain(3), n=7, orthogonalize=True)
    yield Sample(data.plain(7), 3, 4, norm="ortho", orthogonalize=False)
    yield Sample(data.plain(1))
    yield Sample(data.plain(0, 3))


BAD = [
    Bad(ValueError, "type must be", Sample(LINE, 5)),
    Bad(ValueError, "at least 1", Sample(LINE, n=0)),
    Bad(ValueError, "norm", Sample(LINE, norm="unit")),
    Bad(AxisError, "1", Sample(LINE, axis=1)),
]

RECORDS = [
    Record(f"fft.{name}", samples, partial(reference, name), BAD, ulps=16, cancels=True, slow=True)
    for name in ("dct", "idct", "dst", "idst")
]
