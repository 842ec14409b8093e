"""The backends that the benchmark runs on: their arrays, clocks and memory."""

from __future__ import annotations

import importlib
import os
import platform
import re
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np


class Unavailable(Exception):
    """This machine cannot run the backend."""


class Target:
    """NumPy, and the base of the others."""

    name = "numpy"
    library_name = "numpy"
    module = "numpy"
    compiles = False
    """Whether calls are traced, so that only those of a static shape can be timed."""

    def __init__(self) -> None:
        try:
            self.library = importlib.import_module(self.module)
        except ModuleNotFoundError as error:
            raise Unavailable(f"{error.name} is not installed") from error
        self.device: Any = "cpu"

    def array(self, x: np.ndarray) -> Any:
        return x

    def prepared(self, call: partial) -> Callable[[], Any]:
        """The call in the form in which it is timed."""
        return call

    def synchronize(self) -> None:
        """Wait for the work that has been queued on the device."""

    def run_with_peak(self, call: Callable[[], Any]) -> tuple[Any, int]:
        """Return the call's result, and the most bytes that it held at once, result included."""
        tracemalloc.start()
        try:
            return call(), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    def describe(self) -> dict[str, str]:
        limit = os.environ.get("OPENBLAS_NUM_THREADS") or os.environ.get("OMP_NUM_THREADS")
        return {
            "version": self.library.__version__,
            "hardware": _processor(),
            "threads": f"1 (BLAS: {limit or _cores()})",
            "NumPy's SIMD": " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", [])),
        }


class TorchCpu(Target):
    name = "torch-cpu"
    library_name = module = "torch"

    def __init__(self) -> None:
        os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # Or the profiler logs each start and stop.
        super().__init__()
        self.device = self.library.device("cpu")

    def array(self, x: np.ndarray) -> Any:
        # A copy, so that the tensor owns its memory, as a user's does.
        return self.library.asarray(np.array(x, order="C"), device=self.device, copy=True)

    def run_with_peak(self, call: Callable[[], Any]) -> tuple[Any, int]:
        # tracemalloc sees NumPy's allocations, which kernels also make on PyTorch, and only the
        # profiler sees PyTorch's. The two peaks need not coincide, so their sum is an upper bound.
        with self.library.autograd.profiler.profile(profile_memory=True) as profile:
            result, numpy_peak = super().run_with_peak(call)
        events = [event for event in profile.kineto_results.events() if event.name() == "[memory]"]
        events.sort(key=lambda event: event.start_ns())
        return result, numpy_peak + max(accumulate((e.nbytes() for e in events), initial=0))

    def describe(self) -> dict[str, str]:
        return super().describe() | {"threads": str(self.library.get_num_threads())}


class TorchCuda(TorchCpu):
    name = "torch-cuda"

    def __init__(self) -> None:
        super().__init__()
        self._cuda = self.library.cuda
        if not self._cuda.is_available():
            raise Unavailable("torch finds no GPU")
        self.device = self.library.device("cuda", self._cuda.current_device())

    def synchronize(self) -> None:
        self._cuda.synchronize()

    def run_with_peak(self, call: Callable[[], Any]) -> tuple[Any, int]:
        self._cuda.reset_peak_memory_stats()
        before = self._cuda.memory_allocated()
        return call(), self._cuda.max_memory_allocated() - before

    def describe(self) -> dict[str, str]:
        return super().describe() | {"hardware": self._cuda.get_device_name()}


class Jax(Target):
    """Both sides under `jax.jit`, on the CPU and with x64. Compiling is not timed."""

    name = library_name = "jax"
    module = "jax.numpy"
    compiles = True
    platform = "cpu"

    def __init__(self) -> None:
        super().__init__()
        self._jax = importlib.import_module("jax")
        self._jax.config.update("jax_enable_x64", True)
        self.device = None
        try:
            self._hardware = self._jax.devices(self.platform)[0]
        except RuntimeError as error:
            raise Unavailable("jax finds no GPU") from error

    def array(self, x: np.ndarray) -> Any:
        return self._jax.device_put(x, self._hardware)

    def prepared(self, call: partial) -> Callable[[], Any]:
        jax = self._jax
        leaves, tree = jax.tree.flatten((call.args, call.keywords))
        arrays = {i: x for i, x in enumerate(leaves) if isinstance(x, jax.Array)}

        def of_arrays(arrays: dict[int, Any]) -> Any:
            args, kwargs = tree.unflatten(arrays.get(i, x) for i, x in enumerate(leaves))
            return call.func(*args, **kwargs)

        return partial(self._finished, jax.jit(of_arrays).lower(arrays).compile(), arrays)

    def _finished(self, program: Any, arrays: dict[int, Any]) -> Any:
        return self._jax.block_until_ready(program(arrays))

    def run_with_peak(self, call: Any) -> tuple[Any, int]:
        plan = call.args[0].memory_analysis()
        return call(), plan.temp_size_in_bytes + plan.output_size_in_bytes

    def describe(self) -> dict[str, str]:
        return {
            "version": self._jax.__version__,
            "hardware": _processor(),
            "threads": f"{_cores()}",
        }


class JaxCuda(Jax):
    name, platform = "jax-cuda", "cuda"

    def describe(self) -> dict[str, str]:
        return super().describe() | {"hardware": self._hardware.device_kind}


TARGETS = {target.name: target for target in (Target, TorchCpu, TorchCuda, Jax, JaxCuda)}


def _cores() -> int | None:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor() or platform.machine()
    return f"{name}, {_cores()} of {os.cpu_count()} cores"
