"""Launching xops's own kernels on PyTorch's tensors, through NVIDIA's `cuda-bindings`.

PyTorch's CUDA builds for Linux install that package. PyTorch's own `_compile_kernel` would need the
whole CUDA toolkit.
"""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

import torch
from torch import Tensor

from ..._cuda.card import OPTIONS, THREADS, BuildError, Card
from . import modes


class TorchCard(Card):
    is_array: Any = staticmethod(torch.is_tensor)

    @staticmethod
    def takes(x: Tensor) -> bool:
        # On ROCm, AMD's GPUs report `is_cuda` too.
        return x.is_cuda and not torch.version.hip and modes.holds_its_values(x)

    def layout(self, x: Tensor) -> tuple[int, Sequence[int]]:
        return x.data_ptr(), [stride * x.itemsize for stride in x.stride()]

    def run(self, source: str, blocks: int, words: Sequence[int]) -> None:
        function, driver = _loaded(source, self.device.index), _bindings("driver")
        stream = torch.cuda.current_stream(self.device).cuda_stream
        parameters = tuple(words), (ctypes.c_int64,) * len(words)
        with _current(self.device.index):
            sizes = blocks, 1, 1, THREADS, 1, 1
            _value(driver.cuLaunchKernel(function, *sizes, 0, stream, parameters, 0))


def compiled(source: str, architecture: str) -> bytes:
    """The machine code for an architecture such as "sm_90". This needs no GPU."""
    nvrtc = _bindings("nvrtc")
    options = [option.encode() for option in (*OPTIONS, f"--gpu-architecture={architecture}")]
    program = _value(nvrtc.nvrtcCreateProgram(source.encode(), b"xops.cu", 0, [], []))
    try:
        if nvrtc.nvrtcCompileProgram(program, len(options), options)[0]:
            log = bytearray(_value(nvrtc.nvrtcGetProgramLogSize(program)))
            nvrtc.nvrtcGetProgramLog(program, log)
            raise BuildError(log.decode())
        code = bytearray(_value(nvrtc.nvrtcGetCUBINSize(program)))
        _value(nvrtc.nvrtcGetCUBIN(program, code))
        return bytes(code)
    finally:
        nvrtc.nvrtcDestroyProgram(program)


@cache
def _loaded(source: str, device: int) -> Any:
    try:
        driver, (major, minor) = _bindings("driver"), torch.cuda.get_device_capability(device)
        code = compiled(source, f"sm_{major}{minor}")
        with _current(device):
            return _value(driver.cuModuleGetFunction(_value(driver.cuModuleLoadData(code)), b"run"))
    except (ImportError, RuntimeError) as error:
        raise BuildError(f"{error} (NVRTC and the package cuda-bindings are needed)") from error


@contextmanager
def _current(device: int) -> Iterator[None]:
    """Make the device's CUDA context current.

    A thread that has only reused cached memory, such as one of autograd's, may have none yet.
    """
    _value(_bindings("driver").cuCtxPushCurrent(_context(device)))
    try:
        yield
    finally:
        _bindings("driver").cuCtxPopCurrent()


@cache
def _context(device: int) -> Any:
    driver = _bindings("driver")
    return _value(driver.cuDevicePrimaryCtxRetain(_value(driver.cuDeviceGet(device))))


@cache
def _bindings(name: str) -> Any:
    return import_module(f"cuda.bindings.{name}")


def _value(answer: tuple[Any, ...]) -> Any:
    """The result of a call of `cuda-bindings`, which returns a status and then any result."""
    if answer[0]:
        raise BuildError(f"a CUDA call failed with {answer[0]!r}")
    return answer[-1]
