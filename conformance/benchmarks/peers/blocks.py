"""The jobs of the building blocks. Their usual function is pandas's, SciPy's or NumPy's."""

from functools import partial

import scipy.ndimage
import scipy.signal
import scipy.special

import xops

from .jobs import Job, installed, named, series

WINDOW, ALPHA = 100, 0.1
BLOCKS = {}


def job(name):
    return lambda make: BLOCKS.setdefault(name, make)


def _in_pandas(method):
    return lambda x: method(installed["pandas"].Series(x, copy=False)).to_numpy()


def _moving(name, data):
    spread = {"ddof": 0} if name == "std" else {}
    peers = {
        "bottleneck": named(f"move_{name}", window=WINDOW),
        "polars": series(lambda x: getattr(x, f"rolling_{name}")(WINDOW, **spread)),
    }
    if name in ("mean", "std"):
        peers["numbagg"] = named(f"move_{name}", window=WINDOW)
    usual = _in_pandas(lambda x: getattr(x.rolling(WINDOW), name)(**spread))
    return Job([data.normal()], lambda x: xops.rolling_reduce(x, WINDOW, name), usual, **peers)


BLOCKS |= {f"moving {name}": partial(_moving, name) for name in ("mean", "std", "max", "median")}


@job("ffill")
def _(data):
    return Job(
        [data.with_nans()],
        xops.ffill,
        _in_pandas(lambda x: x.ffill()),
        bottleneck=named("push"),
        numbagg=named("ffill"),
        polars=lambda polars, x: polars.Series(x, nan_to_null=True).forward_fill,
    )


@job("ewm_mean")
def _(data):
    return Job(
        [data.normal()],
        lambda x: xops.ewm_mean(x, ALPHA),
        _in_pandas(lambda x: x.ewm(alpha=ALPHA).mean()),
        numbagg=named("move_exp_nanmean", alpha=ALPHA),
        polars=series(lambda x: x.ewm_mean(alpha=ALPHA)),
    )


@job("lfilter, order 4")
def _(data):
    b, a = [each.astype(data.dtype) for each in scipy.signal.butter(4, 0.2)]
    return Job([b, a, data.normal()], xops.lfilter, scipy.signal.lfilter)


def _on_image(name, data, **options):
    ours, usual = [partial(getattr(module, name), **options) for module in (xops, scipy.ndimage)]
    return Job([data.matrix(data.normal())], ours, usual)


BLOCKS["gaussian_filter, sigma 2"] = partial(_on_image, "gaussian_filter", sigma=2)
BLOCKS["median_filter, 3 by 3"] = partial(_on_image, "median_filter", size=3)


@job("ndtri")
def _(data):
    chances = data.rng.random(data.size).astype(data.dtype)
    return Job([chances], xops.special.ndtri, scipy.special.ndtri)


@job("normal draws")
def _(data):
    return Job(
        [xops.random.key(0)],
        lambda key: xops.random.normal(key, data.size),
        lambda key: data.rng.standard_normal(data.size),
        is_random=True,
    )
