"""NumPy's everyday calls give NumPy's answers on every backend, and bad ones fail clearly."""

import inspect

import numpy as np
import pytest
from numpy.exceptions import AxisError

import xops

from .support import assert_same, calls, outcome

pytestmark = pytest.mark.xops_case(op="standard: signatures")

DATA = {
    "x": np.array([[1.25, -2.5, 3.75], [0.5, 4.0, -6.125]]),
    "v": np.array([3.0, 1.0, 2.0]),
    "s": np.array([[4.0, 1.0], [2.0, 3.0]]),
    "z": np.array([[1 + 2j, 3, -1j], [2, 1j, 5]]),
    "k": np.array([[3, 1, 2], [0, 5, 4]]),
    "m": np.array([[True, False, True], [True, True, False]]),
}

# `on` is the device keyword.
NUMPY_CALLS = """
xp.sqrt([1.0, 4.0]); xp.sqrt(4.0); xp.sqrt(xp.sum(v)); xp.add(x, [1.0, 2.0, 3.0]); xp.add(1, 2)
xp.add(x, xp.sum(v)); xp.multiply(np.float64(2), x); xp.sum([[1, 2], [3, 4]], 0); xp.sum([v, v], 0)
xp.sum(x, 0, "float32"); xp.sum(x, np.int64(1)); xp.sum(x, 1, initial=2, where=m)
xp.prod(k, 0, float); xp.prod(x, where=m[0, :], initial=2); xp.max(x, 1)
xp.max(x, 0, where=m, initial=1); xp.min(x[:0, :], 0, initial=7)
xp.min(k, initial=-1, keepdims=True); xp.all(m, 0); xp.any(m, where=~m); xp.all(x, 1, where=m)
xp.count_nonzero(k, 1); xp.mean(x, 0); xp.mean(k, dtype="float64"); xp.mean(x, 1, where=m)
xp.mean(x, 0, "float32"); xp.var(x, 1, ddof=1); xp.std(x, 1, where=m, ddof=1)
xp.var(z, 1, where=m, keepdims=True); xp.std(k, 0, "float64"); xp.argmax(x, 1); xp.argmin(x)
xp.cumulative_sum(v); xp.cumulative_prod(v[0]); xp.cumulative_sum(k, axis=1, dtype=np.float32)
xp.clip(x, a_min=0, a_max=2); xp.clip(x, [0.0, 1.0, 2.0], None); xp.round(x, 1)
xp.round(x * 10, -1); xp.round(x, decimals=2); xp.round(k, 2); xp.round(z / 3, 2); xp.sort(x, None)
xp.sort(x, 0); xp.argsort(x, axis=None); xp.where(m); xp.where(k, x, 0.0); xp.where(m, 1, 0)
xp.where([True], v, x); xp.searchsorted(xp.sort(v), 2.0, "right")
xp.searchsorted(v, v=[1.5], sorter=[1, 2, 0])
xp.searchsorted(xp.astype(xp.sort(k, None), xp.int8), [-300, 2, 300])
xp.searchsorted(xp.sort(k, None), 2.5); xp.take(x, 4); xp.take(x, -1, 1)
xp.take(x, [[0, 1], [2, 2]], axis=1); xp.take(v, []); xp.take(v, indices=[-4, 5], mode="wrap")
xp.take(v, [-4, 5], mode="clip"); xp.take_along_axis(x, k[0, :], None); xp.concat([x, v], axis=None)
xp.concat(([1, 2], [3])); xp.concat(x); xp.concat([k, k], 1, dtype="float32")
xp.stack([v, [1.0, 2.0, 3.0]], 1); xp.unstack(x, axis=1); xp.reshape(x, 6); xp.reshape(x, [3, -1])
xp.squeeze(x[None, :1, :]); xp.squeeze(x); xp.expand_dims(x, [0, -1])
xp.moveaxis(x, source=[0], destination=[1]); xp.permute_dims(x); xp.permute_dims(x, [-1, 0])
xp.broadcast_to(2.0, 3); xp.broadcast_to(v, [2, 3]); xp.broadcast_arrays(x, 1); xp.repeat(x, 2)
xp.repeat(x, [1, 2], 0); xp.repeat(v, repeats=np.int64(2)); xp.roll(x, 1, 1); xp.roll(x, (1, 2))
xp.roll(x, (1, 1), 1); xp.roll(x, [1, 2], [0, 1]); xp.tile(v, 2); xp.tile(v, reps=[2, 1])
xp.tril(x, 1); xp.triu(v); xp.astype(x, "int32"); xp.astype(k, float)
xp.asarray([1, 2], "float32", **on); xp.asarray([v, v]); xp.asarray(range(3), **on)
xp.asarray(np.float32(1), **on); xp.asarray(np.arange(4.0)[::-1], **on)
xp.asarray([[1, 2], (3, 4)], int, **on); xp.asarray(memoryview(b"ab"), **on)
xp.zeros([2, 3], "int8", **on); xp.ones(np.int64(2), np.dtype("float32"), **on)
xp.full(2, 7, float, **on); xp.full((2, 3), v); xp.zeros_like(x, bool); xp.ones_like(k, shape=2)
xp.full_like(k, v); xp.zeros_like([1, 2]); xp.eye(2, 3, 1, "float64", **on)
xp.eye(N=2, dtype=int, **on); xp.arange(np.int64(1), 3, **on)
xp.arange(0, 1, 0.25, "float64", **on); xp.linspace(0, 1, dtype=float, **on)
xp.linspace(-3, 4, 5, dtype=int, **on); xp.linspace(v, 9, 4, retstep=True)
xp.linspace(v, x, 3, False, axis=-1); xp.linspace(v[0], 5, 1, retstep=True); xp.linspace(z, 0, 3)
xp.linspace(v, 1, 0); xp.meshgrid(v, k[0, :2]); xp.meshgrid(v, [1.0], x, sparse=True)
xp.meshgrid(v, x, indexing="ij", copy=True); xp.meshgrid(v); xp.matmul(x, [1.0, 2.0, 3.0])
xp.tensordot(x, v, 1); xp.tensordot(x, x, (0, 0)); xp.tensordot(v, v, 0)
xp.tensordot(k, k, [[0, -1], [0, 1]]); xp.vecdot(z, z, axis=0)
xp.linalg.det([[1.0, 2.0], [3.0, 4.0]]); xp.linalg.solve(s, [1.0, 2.0]); xp.linalg.eigvalsh(s, "U")
xp.linalg.svd(x, compute_uv=False); xp.abs(xp.linalg.qr(s, "r")); xp.linalg.pinv(x, rcond=0.9)
xp.linalg.matrix_rank(x, 5.0); xp.linalg.matrix_power(s, -2)
xp.linalg.cross(x.T, x.T + 1, axis=0); xp.linalg.vector_norm(x, axis=())
xp.linalg.vector_norm(v[0], axis=(), ord=1); xp.linalg.diagonal(x, offset=1)
xp.fft.fft(z, 4, 0, "ortho"); xp.fft.rfft(x, norm=None); xp.fft.ifftn(z, [2], [1])
xp.fft.fftshift(x, 1); xp.fft.fft(z[:0, :]); xp.fft.irfftn(z[:0, :], axes=[1])
xp.linalg.matrix_rank(x[:0, :], 0.1); xp.mean(z, dtype="complex64"); xp.arange(stop=3, **on)
xp.asarray([np.ones(2), np.zeros(2)], **on); xp.isin(element=k, test_elements=[1, 4]); xp.sum(a=x)
xp.isin(k, test_elements=k[0, :]); xp.linalg.pinv(a=s, hermitian=True); xp.tile(A=v, reps=2)
xp.linalg.matrix_rank(s, 2.0, True); xp.linalg.svd(s, compute_uv=False, hermitian=True)
xp.linalg.solve(b=v[:2], a=s); xp.argsort(a=k, kind="stable"); xp.sort(x, kind="quicksort")
"""


@pytest.fixture
def data(array, device):
    return {name: array(value) for name, value in DATA.items()} | {"on": {"device": device}}


@pytest.mark.parametrize("call", calls(NUMPY_CALLS))
def test_numpy_call(xp, data, call):
    got = outcome(call, xp, **data)
    assert xops.namespace(got) is xp
    assert_same(
        got, outcome(call, np, **DATA, on={}), rtol=1e-6 if "32" in call or "x64" in call else 1e-12
    )


BAD_CALLS = {
    AxisError: """
xp.sum(x, 2); xp.max(x, (0, -3)); xp.mean(x, 2); xp.var(x, 2); xp.any(x, 2); xp.argmax(x, 2)
xp.cumulative_sum(x, axis=2); xp.sort(x, 2); xp.argsort(v[0]); xp.take(x, 0, 2); xp.concat([x], 2)
xp.take_along_axis(x, k, 2); xp.stack([x], 3); xp.unstack(x, 2); xp.expand_dims(x, 3)
xp.squeeze(x, 2); xp.moveaxis(x, 0, 2); xp.permute_dims(x, (0, 2)); xp.repeat(x, 1, 2)
xp.roll(x, 1, 2); xp.vecdot(x, x, axis=2); xp.tensordot(x, x, (2, 0)); xp.linspace(0, 1, axis=1)
xp.linalg.vector_norm(x, axis=2); xp.linalg.cross(x, x, axis=2); xp.fft.fft(z, axis=2)
xp.fft.fftn(z, axes=(2,)); xp.fft.fftshift(x, 2)
""",
    ValueError: """
xp.sum(x, (0, 0)); xp.max(x, where=m); xp.var(x, ddof=1, correction=1); xp.cumulative_sum(x)
xp.squeeze(x, 0); xp.where(m, x); xp.nonzero(v[0]); xp.searchsorted(v[0], v)
xp.searchsorted(v, v, "up"); xp.concat([]); xp.broadcast_shapes((2,), (3,))
xp.broadcast_to(v, (-1,)); xp.permute_dims(x, (0,)); xp.repeat(x, -1); xp.arange(0, 1, 0)
xp.linspace(0, 1, -1); xp.vecdot(x, x[:, :1]); xp.tensordot(x, v[:1], 1); xp.finfo(k)
xp.linalg.cross(s, s); xp.linalg.outer(x, v); xp.asarray([1], copy=False)
xp.isdtype(xp.int8, "whole")
""",
    TypeError: """
xp.sin("1"); xp.add(x, None); xp.sum(x, 1.0); xp.zeros(2, "text"); xp.take(x, v); xp.asarray(["a"])
xp.clip(x, 0, a_min=0); xp.sum(np.ma.array([1.0])); xp.asarray(np.ma.array([1.0]))
xp.astype(x, None)
""",
}


@pytest.mark.parametrize(
    ("call", "error"), [(call, error) for error, text in BAD_CALLS.items() for call in calls(text)]
)
def test_bad_call(xp, data, call, error):
    with pytest.raises(error):
        outcome(call, xp, **data)


def test_integers_give_float64_except_in_moments(xp, array, device):
    default = xp.__array_namespace_info__().default_dtypes(device=device)["real floating"]
    k = array([[2**40 + 1, 0], [-(2**40), 1]])
    for result in [xp.mean(k), xp.var(k), xp.std(k), xp.asarray([0.5])]:
        assert result.dtype == default
    for result in [xp.linalg.inv(k), xp.linspace(k, 1, 2), xp.linalg.vector_norm(k)]:
        assert result.dtype == xp.float64
    assert float(xp.mean(k)) == 0.5


@pytest.mark.parametrize("dtype", ["float32", "float64", "complex64"])
def test_finfo_gives_python_numbers(xp, dtype):
    got, want = xp.finfo(dtype), np.finfo(dtype)
    for name in ["eps", "max", "min", "smallest_normal", "tiny", "smallest_subnormal"]:
        assert type(getattr(got, name)) is float
        assert getattr(got, name) == getattr(want, name)
    assert (got.bits, got.precision) == (want.bits, want.precision)
    assert got.dtype == getattr(xp, want.dtype.name)


def test_dtype_questions_take_names(xp, array):
    assert xp.iinfo("uint64") == (64, 0, 2**64 - 1, xp.uint64)
    assert xp.isdtype("float32", ("integral", "real floating"))
    assert not xp.isdtype(array([1]).dtype, ("bool", xp.int8))
    assert xp.result_type("int8", np.uint8, 1) == xp.int16
    assert xp.broadcast_shapes(3, [2, 1], ()) == (2, 3)


def test_an_end_of_arange_may_be_an_array(xp, array, device, xops_backend):
    stop = array(3)
    if xops.is_lazy(stop) and xops_backend != "dask":  # whose graph holds this value
        with pytest.raises(TypeError, match="stop must be known now"):
            xp.arange(1, stop, device=device)
    else:
        assert_same(xp.arange(1, stop, device=device), np.arange(1, 3))


def test_from_dlpack(xp):
    assert_same(xp.from_dlpack(np.arange(3)), np.arange(3))


def test_one_signature_on_every_backend(xp):
    reference = xops.namespace(np)
    for ours, numpys in [(xp, reference), (xp.linalg, reference.linalg), (xp.fft, reference.fft)]:
        for name, function in inspect.getmembers(numpys, inspect.ismethod):
            assert inspect.signature(getattr(ours, name)) == inspect.signature(function)


def test_no_degrees_of_freedom_give_nan_on_any_library(xp, device):
    x = xp.asarray([[1.0, 3.0]], device=device)
    assert xp.all(xp.isnan(xp.var(x, correction=2)))
    assert xp.all(xp.isnan(xp.std(x, axis=0, ddof=1)))
    assert xp.all(xp.var(x, axis=1, ddof=1) == 2)
