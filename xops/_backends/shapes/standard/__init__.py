"""The standard's functions on shapes. Wherever one takes a size, None is an unknown one."""

# ruff: noqa: F401, F403
import numpy as _np
from numpy import __array_api_version__, e, inf, isdtype, nan, newaxis, pi

from ...._compat import compat_module as _compat_module
from ...._dtypes import TRAITS as _TRAITS
from . import fft, linalg
from ._creation import *
from ._families import FAMILIES as _FAMILIES
from ._manipulation import *
from ._products import *
from ._selection import *

__array_namespace_info__ = _compat_module("numpy").__array_namespace_info__
globals().update(_FAMILIES)
globals().update({name: getattr(_np, name) for name in _TRAITS if hasattr(_np, name)})
