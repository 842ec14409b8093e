"""The standard's functions on shapes. Wherever one takes a size, None is an unknown one."""

# ruff: noqa: F401, F403
import numpy as _np
from array_api_compat.numpy import __array_api_version__, __array_namespace_info__, isdtype
from numpy import e, inf, nan, newaxis, pi

from ...._dtypes import TRAITS as _TRAITS
from . import fft, linalg
from ._creation import *
from ._families import FAMILIES as _FAMILIES
from ._manipulation import *
from ._products import *
from ._selection import *

globals().update(_FAMILIES)
globals().update({name: getattr(_np, name) for name in _TRAITS if hasattr(_np, name)})
