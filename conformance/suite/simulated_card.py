"""xops's own GPU kernels, built by the C++ compiler and run on CPU tensors, a thread at a time.

That checks their arithmetic and their indices. It proves nothing of a card or its driver.
"""

import ctypes
import hashlib
import os
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

import torch

from xops._backends.torch import modes
from xops._backends.torch.cuda import TorchCard

BUILDS = Path(__file__).parents[2] / "build" / "simulated"

# The threads of a phase go from last to first, so that one that relied on another would show.
_CUDA = r"""
#define __device__
#define __forceinline__ inline
#define __global__
#define __launch_bounds__(threads)
#define __shared__ static
#define ONE(name) \
  inline double name(double x) { return __builtin_##name(x); } \
  inline float name(float x) { return __builtin_##name##f(x); } \
  inline float name##f(float x) { return name(x); }
#define TWO(name) \
  inline double name(double x, double y) { return __builtin_##name(x, y); } \
  inline float name(float x, float y) { return __builtin_##name##f(x, y); } \
  inline float name##f(float x, float y) { return name(x, y); }
ONE(cos) ONE(exp) ONE(expm1) ONE(fabs) ONE(floor) ONE(log) ONE(log1p) ONE(log2) ONE(nearbyint)
ONE(sin) ONE(sqrt) ONE(trunc) TWO(copysign) TWO(hypot) TWO(pow)
inline double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
using Word = unsigned long long;
inline double __longlong_as_double(Word x) { double y; __builtin_memcpy(&y, &x, 8); return y; }
inline unsigned __umulhi(unsigned x, unsigned y) { return Word(x) * y >> 32; }
inline Word __umul64hi(Word x, Word y) { return __uint128_t(x) * y >> 64; }
static struct { unsigned x; } blockIdx;
template <class Work> void each_thread(Work work) { for (int t = 256; t--;) work(t); }
"""
_GRID = """
extern "C" __attribute__((visibility("default"))) void grid(unsigned blocks, const Int64* p) {
  for (blockIdx.x = blocks; blockIdx.x--;) body(p);
}
"""


@cache
def _built(source):
    text = _CUDA + source + _GRID
    library = BUILDS / f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.so"
    if not library.exists():
        BUILDS.mkdir(parents=True, exist_ok=True)
        own = library.with_suffix(f".{os.getpid()}")
        options = ["-xc++", "-std=c++17", "-O1", "-ffp-contract=off", "-shared", "-fPIC", "-w"]
        options += ["-fvisibility=hidden"]  # or kernels would share tables of the same name
        subprocess.run(["c++", *options, "-", "-o", own], input=text.encode(), check=True)
        own.replace(library)
    return ctypes.CDLL(str(library)).grid


def _run(card, source, blocks, words):
    _built(source)(blocks, (ctypes.c_int64 * len(words))(*words))


def not_the_cpu():
    """So that xops takes its other branches, in a backward pass too."""
    return mock.patch.object(torch.Tensor, "is_cpu", False)


@contextmanager
def simulated_card():
    """The kernels take CPU tensors."""
    takes = staticmethod(modes.holds_its_values)
    with mock.patch.object(TorchCard, "takes", takes), mock.patch.object(TorchCard, "run", _run):
        yield
