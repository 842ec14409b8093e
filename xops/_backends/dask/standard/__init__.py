"""The standard on Dask: the NumPy backend's functions, run on chunks.

Dask lacks some of the standard's functions, and many of its own fail on chunks that are empty or of
unknown size (seen in Dask 2026.11). That is the reason for every module here. The functions that
are primitives, such as `sort`, are not repeated here.
"""

# ruff: noqa: F401, F403
from numpy import (
    bool,
    complex64,
    complex128,
    finfo,
    float16,
    float32,
    float64,
    iinfo,
    int8,
    int16,
    int32,
    int64,
    uint8,
    uint16,
    uint32,
    uint64,
)

from ...._compat import compat_module
from . import fft, linalg
from ._creation import *
from ._elementwise import *
from ._manipulation import *
from ._products import *
from ._reductions import *

__array_namespace_info__ = compat_module("dask.array").__array_namespace_info__
