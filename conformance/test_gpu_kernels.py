"""xops's own GPU kernels, simulated on the CPU and compiled for an H100. No card is involved.

A kernel that gives way to its portable form warns, and the suite takes that for an error.
"""

import json
import shutil
from contextlib import contextmanager
from unittest import mock

import numpy as np
import pytest
import scipy.signal

import xops
from xops._cuda import first_use, scans
from xops._cuda.card import BuildError
from xops._primitives.primitive import PRIMITIVES

from .suite import gradients
from .suite.thresholds import shrunk

torch = pytest.importorskip("torch")

from torch.fx.experimental.proxy_tensor import make_fx  # noqa: E402

from xops._backends.torch import cuda  # noqa: E402

from .benchmarks.launches import cases  # noqa: E402
from .benchmarks.launches.counter import counted  # noqa: E402
from .suite.modes import check_in  # noqa: E402
from .suite.simulated_card import not_the_cpu, simulated_card  # noqa: E402

pytestmark = [
    pytest.mark.xops_only("torch-cpu"),
    pytest.mark.skipif(not shutil.which("c++"), reason="the simulation needs a C++ compiler"),
]

SERVED = """
    bfill cbrt cdist convolve correlate_nd ewm_mean ffill fft.dct gaussian_filter histogram i0
    interp isin lerp lfilter linalg.vector_norm linear_recurrence log_softmax logaddexp2 logspace
    logsumexp median median_filter nanmean nanstd nansum polyval quantile rolling_reduce
    searchsorted sigmoid sosfilt std topk var
"""
COUNTS = json.loads(cases.RECORDS.read_text("utf-8"))


@contextmanager
def on_card():
    with not_the_cpu(), simulated_card():
        yield


def _is_served(record):
    return record.name in SERVED.split() or record.name.startswith(("random.", "special."))


@pytest.mark.records(where=_is_served)
def test_simulated_kernels(trial):
    for dtype in [name for name in ("float32", "float64") if name in trial.record.dtypes]:
        for sample in trial.samples(dtype):
            check_in(on_card, trial, sample)
            with shrunk():
                check_in(on_card, trial, sample)
    if trial.record.differentiable:
        with on_card():
            gradients.check_gradients(trial)


def _moving(how, window):
    return lambda x: xops.rolling_reduce(x, window, how, min_count=2)


ALONG_ROWS = {
    "var": lambda x: xops.torch.var(x.nan_to_num(), axis=-1),
    "nanstd": lambda x: xops.nanstd(x, axis=-1),
    "nanmean": lambda x: xops.nanmean(x, axis=-1),
    "norm": lambda x: xops.torch.linalg.vector_norm(x.nan_to_num(), axis=-1),
    "log_softmax": lambda x: xops.log_softmax(x.nan_to_num(), axis=-1),
    "ffill": lambda x: xops.ffill(x, limit=1),
    "ewm_mean": lambda x: xops.ewm_mean(x, 0.01),
    "recurrence": lambda x: xops.linear_recurrence(x.nan_to_num().cos(), x.nan_to_num()),
    "lfilter": lambda x: xops.lfilter([1, 0.5], [1, -1.5, 0.9, -0.2], x.nan_to_num()),
    "convolve": lambda x: xops.convolve(*[x.nan_to_num().ravel()[:5000]] * 2, "valid"),
    **{how: _moving(how, 7) for how in ("mean", "std", "max")},
    **{f"long {how}": _moving(how, 2500) for how in ("sum", "var", "min")},
}


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("name", ALONG_ROWS)
def test_lanes_of_every_length(xp, name, dtype):
    """Many short lanes share a block, and a long one is cut into spans."""
    rng, tolerance = np.random.default_rng(0), 1e-4 if dtype == "float32" else 1e-10
    for shape in [(700, 9), (5, 300), (3, 2049), (1, 20_001)]:
        values = np.where(rng.random(shape) < 0.05, np.nan, rng.normal(size=shape)).astype(dtype)
        x = torch.tensor(values.T).T.requires_grad_()

        def value_and_gradient(x=x):
            y = ALONG_ROWS[name](x)
            weights = torch.arange(y.numel()).reshape(y.shape).cos().to(y.dtype)
            return y, *torch.autograd.grad(y, x, torch.where(y.isnan(), 0, weights))

        with on_card():
            found = value_and_gradient()
        for own, expected in zip(found, value_and_gradient(), strict=True):
            margin = tolerance * expected.nan_to_num().abs().max().item()
            torch.testing.assert_close(own, expected, rtol=0, atol=margin, equal_nan=True)


def test_close_poles_lose_no_more_than_in_the_loop(xp):
    b, a = scipy.signal.butter(8, 0.02)
    x = np.random.default_rng(0).normal(size=5000)
    exact = scipy.signal.lfilter(*[each.astype(np.longdouble) for each in (b, a, x)])
    with on_card():
        found = xops.lfilter(b.tolist(), a.tolist(), torch.tensor(x)).numpy()
    assert abs(found - exact).max() < 10 * abs(scipy.signal.lfilter(b, a, x) - exact).max()


def test_an_unstable_filter_at_rest_stays_there(xp):
    x = torch.zeros(5000, dtype=torch.float64)
    x[-2] = 1
    with on_card():
        assert xops.lfilter([1], [1, -1e10, 1], x)[-3:].tolist() == [0, 1, 1e10]


def _wrong(card, x, limit):
    return scans.fill_forward(card, x, limit) + 1


def _unbuilt(card, x, limit):
    raise BuildError("no compiler")


@pytest.mark.parametrize(("kernel", "cause"), [(_wrong, "disagrees"), (_unbuilt, "no compiler")])
def test_a_bad_kernel_warns_once_and_gives_way(xp, kernel, cause):
    primitive, x = PRIMITIVES["fill_forward"], torch.tensor([1, np.nan, 3])
    planted = [(first_use.checked(primitive, kernel, cuda.TorchCard), False)]
    with on_card(), mock.patch.dict(primitive.kernels, torch=planted):
        with pytest.warns(RuntimeWarning, match=cause):
            assert xops.ffill(x).tolist() == [1, 1, 3]
        assert xops.ffill(x).tolist() == [1, 1, 3]


def test_nothing_is_launched_under_a_trace(xp):
    def calls(x):
        return xops.special.j0(xops.ffill(x))

    x = torch.tensor([[1, np.nan, 3]])
    expected = calls(x)
    with on_card(), mock.patch.object(cuda.TorchCard, "run", side_effect=AssertionError):
        torch.testing.assert_close(make_fx(calls)(x + 1)(x), expected)
        capturing = mock.patch.object(torch.cuda, "is_current_stream_capturing", lambda: True)
        with mock.patch.object(torch.Tensor, "is_cuda", True), capturing:
            torch.testing.assert_close(calls(x), expected)


@pytest.fixture(scope="module")
def passes():
    return dict(cases.ops(cases.RECORDED_SIZE))


@pytest.mark.parametrize("name", COUNTS)
def test_launches(xp, passes, name):
    """`python -m conformance.benchmarks.launches --record` writes the counts."""
    if not torch.__version__.startswith(cases.RECORDED_ON):
        pytest.skip("PyTorch's own steps differ between its releases")
    assert counted(passes[name]()[0]).counts() == COUNTS[name]


@pytest.mark.parametrize("name", COUNTS)
def test_kernels_compile_for_an_h100(xp, passes, name):
    pytest.importorskip("cuda.bindings.nvrtc")
    for source in counted(passes[name]()[0]).sources:
        assert cuda.compiled(source, "sm_90").startswith(b"\x7fELF")
