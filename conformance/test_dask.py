"""Every op's record, on Dask. Without --exhaustive, a seeded sample of dtypes and calls."""

import numpy as np
import pytest

from .suite import lazy

pytestmark = pytest.mark.xops_only("dask")


@pytest.fixture(autouse=True)
def _synchronous():
    with pytest.importorskip("dask").config.set(scheduler="synchronous"):
        yield


def _skip_if_unsupported(trial):
    if reason := lazy.UNSUPPORTED.get(trial.record.name):
        lazy.check_refusal(trial)
        pytest.skip(reason)


def test_chunked_values(trial):
    _skip_if_unsupported(trial)
    dtypes = [name for name in trial.record.dtypes if hasattr(trial.target.xp, name)]
    for dtype in trial.few(dtypes, 2):
        lazy.check_values(trial, dtype)


@pytest.mark.records(where=lambda record: record.name not in ("shape", "size", "roots"))
def test_unknown_sizes(trial):
    lazy.check_unknown_sizes(trial)
    lazy.check_errors_of_unknown_sizes(trial)


def test_deferred_errors(trial):
    _skip_if_unsupported(trial)
    lazy.check_errors(trial)


_RNG = np.random.default_rng(0)
_ARRAYS = {
    "x": _RNG.normal(size=(4, 5, 6)),
    "v": _RNG.normal(size=6),
    "m": _RNG.normal(size=(3, 4, 4)) + 4 * np.eye(4),
    "i": _RNG.integers(0, 4, (4, 5, 6), np.int8),
    "e": np.empty((3, 0)),
}
_STANDARD_CALLS = """
    xp.clip(x, v, 1), xp.where(x > 0, i, 2), xp.floor_divide(i, 2), xp.astype(x, xp.float16)
    xp.sum(i, axis=(0, 2)), xp.prod(x, axis=1, keepdims=True), xp.sum(e, axis=1), xp.sum(e, axis=0)
    xp.max(x, axis=-1), xp.min(i), xp.all(i, axis=0), xp.any(e, axis=1), xp.count_nonzero(i, axis=1)
    xp.argmax(i, axis=2), xp.argmin(i, keepdims=True), xp.argmax(x[x > 0])
    xp.mean(i, axis=0), xp.var(x * 1j, axis=(1, 2), correction=1), xp.std(x[x > 0])
    xp.cumulative_sum(i, axis=1, include_initial=True), xp.cumulative_prod(v[v > 0])
    xp.reshape(x, (6, 20)), xp.reshape(x, (-1, 1, 2)), xp.reshape(e, (0, 7)), xp.squeeze(x[:1])
    xp.concat([x, i], axis=1), xp.concat([v, x], axis=None), xp.concat([v[v > 0], v])
    xp.stack([x, i], axis=-1), *xp.unstack(x, axis=1), xp.expand_dims(x, axis=(0, 2))
    xp.moveaxis(x, (0, 1), (2, 0)), xp.matrix_transpose(x), xp.roll(x, 7)
    xp.roll(x, (1, 2), (0, 2)), *xp.nonzero(i[i > 1])
    xp.broadcast_to(v, (2, 1, 6)), *xp.broadcast_arrays(v, x[:, :1]), *xp.meshgrid(v, v[:3], v[:2])
    xp.repeat(x, 2, axis=1), xp.repeat(v, i[0, 0]), xp.repeat(v, 0), xp.tile(x, (2, 1, 1, 2))
    xp.take(x, i[0], axis=1), xp.take_along_axis(x, i, axis=0), *xp.nonzero(i)
    xp.sort(x, axis=1, descending=True), xp.argsort(i, axis=0), xp.searchsorted(xp.sort(v), x)
    *xp.unique_all(i), xp.tril(x, k=1), xp.triu(x, k=-1), xp.eye(3, 4, k=1), xp.eye(0)
    xp.full_like(x[x > 0], 2), xp.ones((2, 0)), xp.zeros(3, dtype=xp.int8), xp.full((2,), True)
    xp.arange(1, 9, 2), xp.linspace(0, 1, 5), xp.asarray([[1, 2]]), xp.ones_like(i)
    xp.matmul(x, v), xp.matmul(m, m[0]), xp.matmul(v, v), xp.matmul(e, e.T)
    xp.vecdot(x, i, axis=-2), xp.linalg.cholesky(m[0] @ m[0].T)
    xp.tensordot(i, i, axes=((2, 0), (2, 0))), xp.tensordot(v, v, axes=0), xp.linalg.outer(v, v)
    xp.linalg.inv(m), xp.linalg.det(m), *xp.linalg.slogdet(m), *xp.linalg.qr(x), *xp.linalg.svd(x)
    xp.linalg.solve(m, m[0]), xp.linalg.pinv(x), xp.linalg.matrix_rank(x), *xp.linalg.eigh(m)
    xp.linalg.eigvals(m), xp.linalg.matrix_power(m, 3), xp.linalg.matrix_norm(x, keepdims=True)
    xp.linalg.vector_norm(x, axis=(0, 1), ord=3), xp.linalg.vector_norm(x, ord=np.inf)
    xp.linalg.trace(i, offset=1), xp.linalg.cross(x[..., :3], v[:3])
    xp.fft.fft(x, axis=1), xp.fft.irfft(x, n=7), xp.fft.rfftn(x, axes=(2, 1)), xp.fft.fftshift(x)
"""


@pytest.mark.parametrize("calls", [line.strip() for line in _STANDARD_CALLS.strip().splitlines()])
def test_standard_functions_ignore_chunks(xp, xops_seed, calls):
    def evaluate(xp, arrays):
        return eval(f"[{calls}]", {"xp": xp, "np": np, **arrays})

    lazy.check_like_numpy(xp, evaluate, _ARRAYS, xops_seed)
