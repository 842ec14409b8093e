"""CuPy's repairs and kernels, simulated: NumPy stands in, with the faults of CuPy's source planted.

This runs their Python, and says nothing about a GPU. The `cupy` session does that.
"""

import importlib
import itertools
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from types import ModuleType, SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from xops import _primitives as prims

CUDA = 2  # in DLPack
SPECIAL = [0.0, -0.0, 0.1, 1.0, -7.5, 1e22, -1e-200, 1e200, np.inf, -np.inf, np.nan, -np.nan]


@dataclass
class Device:
    id: int = 0


def radix_argsort(x, axis, kind=None):
    bits = x.view(np.int64)
    return np.argsort(np.where(bits < 0, bits ^ (2**63 - 1), bits), axis, kind)


def solve_without_broadcasting(a, b):
    assert a.shape[:-2] == b.shape[:-2]
    return np.linalg.solve(a, b)


def from_dlpack_on_the_card(x, *, device=None, copy=None):
    assert x.__dlpack_device__()[0] == CUDA
    assert device is None
    return x


@pytest.fixture
def backend(monkeypatch):
    cupy = ModuleType("cupy")
    vars(cupy).update({name: getattr(np, name) for name in np.__all__})
    # As on an AMD card, xops launches none of its own kernels.
    cupy.cuda = SimpleNamespace(Device=Device, runtime=SimpleNamespace(is_hip=True))
    cupy.from_dlpack = from_dlpack_on_the_card
    cupy.argsort = radix_argsort
    cupy.sort = lambda x, axis, kind=None: np.take_along_axis(x, radix_argsort(x, axis, kind), axis)
    cupy.linalg = ModuleType("cupy.linalg")
    vars(cupy.linalg).update(vars(np.linalg), solve=solve_without_broadcasting)
    modules = {"": cupy, ".linalg": cupy.linalg, ".fft": np.fft, ".cuda.device": cupy.cuda}
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, f"cupy{name}", module)
    monkeypatch.setitem(
        sys.modules, "cupyx", SimpleNamespace(errstate=lambda linalg: nullcontext())
    )
    before = set(sys.modules)
    with np.errstate(all="ignore"):
        yield importlib.import_module("xops._backends.cupy").BACKEND
    for name in set(sys.modules) - before:
        if ".cupy" in name:
            del sys.modules[name]


def assert_identical(got, want):
    np.testing.assert_array_equal(got, want, strict=True)
    assert np.array_equal(np.signbit(got[want == 0]), np.signbit(want[want == 0]))


@pytest.mark.parametrize("name", ["remainder", "floor_divide"])
def test_division(backend, name):
    import xops.numpy

    x1, x2 = np.array(list(itertools.product(SPECIAL, repeat=2))).T
    assert_identical(getattr(backend.xp, name)(x1, x2), getattr(xops.numpy, name)(x1, x2))
    single = np.array([1, -7.5], "float32")
    assert_identical(getattr(backend.xp, name)(single, 0.1), getattr(np, name)(single, 0.1))


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_a_quotient_that_underflows_or_rounds_is_floored(backend, dtype):
    limits = np.finfo(dtype)
    sizes = np.array([limits.tiny, 0.1, 1.7, 3, 1777, 2047, limits.max], dtype)
    x1, x2 = np.array(list(itertools.product([*sizes, *-sizes], repeat=2))).T
    assert_identical(backend.xp.floor_divide(x1, x2), np.floor_divide(x1, x2))
    assert backend.xp.floor_divide(-sizes[:1], float(limits.max)).tolist() == [-1]


def test_from_dlpack_copies_from_the_host(backend):
    x = np.arange(3.0)[::-1]
    assert backend.xp.from_dlpack(x).tolist() == [2, 1, 0]
    assert backend.xp.from_dlpack(x, device=0, copy=True).tolist() == [2, 1, 0]
    with pytest.raises(ValueError, match="copy=False"):
        backend.xp.from_dlpack(x, copy=False)


def test_from_dlpack_takes_the_current_device(backend):
    x = SimpleNamespace(__dlpack_device__=lambda: (CUDA, 0))
    assert backend.xp.from_dlpack(x, device=0, copy=False) is x
    with pytest.raises(ValueError, match="current device"):
        backend.xp.from_dlpack(x, device=1)


def test_nan_sorts_last_and_zeros_tie(backend):
    x = np.array(SPECIAL)
    assert np.array_equal(prims.argsort(backend, x, 0), np.argsort(x, stable=True))
    np.testing.assert_array_equal(prims.sort(backend, x, 0), np.sort(x))


def test_clip_keeps_the_dtype(backend):
    x = np.array([-5, 100], "int8")
    assert_identical(backend.xp.clip(x, np.array([-1000, 101]), 2**70), np.array([-5, 101], "int8"))


def test_kernels(backend):
    totals = prims.scatter(backend, np.array([1, 1]), np.array([1, 1]), np.array([-5, 2]), "sum")
    assert totals.tolist() == [1, -2]
    x = np.arange(24).reshape(2, 3, 4)
    want = np.lib.stride_tricks.sliding_window_view(x, 2, 1)
    assert np.array_equal(prims.window_view(backend, x, 2, 1), want)


def test_another_device_is_refused(backend):
    assert backend.resolve_device(0) == Device()
    with pytest.raises(ValueError, match="current device"):
        backend.resolve_device(1)


def test_solve_broadcasts(backend):
    a, b = np.array([1.0, 2])[:, None, None] * np.eye(2), np.array([4.0, 8])
    assert backend.xp.linalg.solve(a, b).tolist() == [[4, 8], [2, 4]]
    assert backend.xp.linalg.solve(a, b[:, None]).tolist() == [[[4], [8]], [[2], [4]]]


def test_a_kernel_is_given_only_64_bit_integers(backend, monkeypatch):
    from xops._backends.cupy.cuda import CupyCard

    kernel = Mock()
    monkeypatch.setattr(sys.modules["cupy"], "RawKernel", kernel, raising=False)
    CupyCard(backend, np.ones(1)).run("source", 3, [2**40, -1])
    kernel.assert_called_once_with("source", "run", ("--std=c++17", "--fmad=false"))
    grid, block, words = kernel.return_value.call_args.args
    assert (grid, block, words) == ((3,), (256,), (2**40, -1))
    assert all(type(word) is np.int64 for word in words)
