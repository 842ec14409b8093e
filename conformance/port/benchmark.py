"""What porting costs on PyTorch: on large arrays, on small ones, and an element at a time."""

import linecache
import sys
from functools import partial
from importlib import import_module
from statistics import geometric_mean
from time import perf_counter
from types import FunctionType, SimpleNamespace

import numpy as np
import torch

import xops
import xops.dropin

from ..benchmarks.measure import agree, best_times
from ..benchmarks.targets import TARGETS

SIZE = 1_000_000
NAMESPACE = SimpleNamespace(**vars(xops.torch), ndarray=torch.Tensor)
ANGLE, HEIGHT, RATE, MONEY = (-60, 60), (0, 9e3), (0.01, 0.1), (100, 1e4)
REAL_FUNCTIONS = {
    "numpy_financial.fv": (RATE, (1, 30), MONEY, MONEY),
    "numpy_financial.pv": (RATE, (1, 30), MONEY, MONEY),
    "numpy_financial.pmt": (RATE, (1, 30), MONEY),
    "pymap3d.geodetic2ecef": (ANGLE, ANGLE, HEIGHT),
    "pymap3d.aer2enu": (ANGLE, ANGLE, HEIGHT),
    "pymap3d.enu2aer": (HEIGHT, HEIGHT, HEIGHT),
    "pymap3d.geodetic2spherical": (ANGLE, ANGLE, HEIGHT),
    "pymap3d.uvw2enu": (HEIGHT, HEIGHT, HEIGHT, ANGLE, ANGLE),
    "pymap3d.latitude.geodetic2authalic": (ANGLE,),
    "pymap3d.rcurve.meridian": (ANGLE,),
}
REPEATS = 200
SMALL_OPERATIONS = (
    *("x + y", "x * 2.0", "np.sin(x)", "x < y", "x.sum()", "x[1:]", "x[3]", "x.reshape(2, 4)"),
    *("np.where(mask, x, y)", "np.concatenate([x, y])"),
)
LOOP = "def run(x, y, mask):\n    for _ in range({}):\n        result = {}\n    return result\n"


def on_the_namespace(function):
    """The same code, with NumPy's names bound to those of `xops.torch`, which wraps nothing."""
    package = function.__module__.partition(".")[0]
    modules = [m for name, m in sys.modules.items() if name.partition(".")[0] == package]
    copies = {id(vars(module)): {} for module in modules}

    def rebound(x):
        if type(x) is FunctionType and id(x.__globals__) in copies:
            made = FunctionType(
                x.__code__, copies[id(x.__globals__)], None, x.__defaults__, x.__closure__
            )
            made.__kwdefaults__ = x.__kwdefaults__
            return made
        name = getattr(x, "__name__", "")
        if x is np or getattr(np, name, None) is x is not None:
            return NAMESPACE if x is np else getattr(xops.torch, name, x)
        return x

    for module in modules:
        variables = {name: rebound(x) for name, x in vars(module).items()}
        copies[id(vars(module))].update(variables)
    return rebound(function)


def times(ours, theirs, seconds):
    if not agree(*map(_on_host, (ours(), theirs()))):
        raise ValueError("the two sides disagree")
    return best_times([ours, theirs], TARGETS["torch-cpu"](), seconds)


def _on_host(result):
    parts = result if isinstance(result, tuple) else (result,)
    return [xops.to_numpy(x) for x in parts]


def large():
    rng = np.random.default_rng(0)
    for path, ranges in REAL_FUNCTIONS.items():
        module, _, name = path.rpartition(".")
        function = getattr(import_module(module), name)
        arrays = [torch.from_numpy(rng.uniform(*ends, SIZE)) for ends in ranges]
        sides = xops.port(function), on_the_namespace(function)
        yield path, *times(*[partial(side, *arrays) for side in sides], seconds=2)


def small():
    x = torch.arange(8.0, dtype=torch.float64)
    arguments = x, x.flip(0), x > 3
    for text in SMALL_OPERATIONS:
        sides = [partial(f, *arguments) for f in (xops.port(looped(text, np)), looped(text, torch))]
        yield text, *[time / REPEATS for time in times(*sides, seconds=0.3)]


def looped(text, library):
    """A function whose source can be found, as in a notebook."""
    source, name, variables = LOOP.format(REPEATS, text), f"<{text}>", {"__name__": "__main__"}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), variables)
    variables["np"] = library
    return variables["run"]


def seconds_per_write(size):
    with xops.dropin.using(torch):
        x = xops.dropin.zeros(size)
    start = perf_counter()
    for at in range(size):
        x[at] = 1.5
    return (perf_counter() - start) / size


def print_table(title, rows, unit):
    print(title)
    ratios = []
    for name, ours, theirs in rows:
        ratios.append(ours / theirs)
        print(f"  {name:36} {ours / unit:8.1f} {theirs / unit:8.1f} {ratios[-1]:6.2f}")
    print(f"  {'geometric mean':54} {geometric_mean(ratios):6.2f}")


def main():
    title = f"{SIZE:,} elements: ms ported, ms on xops.namespace, the first over the second"
    print_table(title, large(), 1e-3)
    title = "8 elements: µs ported, µs in PyTorch by hand, the first over the second"
    print_table(title, small(), 1e-6)
    print("Writing n elements one by one: µs for each")
    for size in (2_000, 20_000, 200_000):
        print(f"  {size:<36,} {seconds_per_write(size) / 1e-6:8.1f}")


if __name__ == "__main__":
    main()
