"""Array ops written once, with the same answer on NumPy, PyTorch and any Array API library."""

import importlib as _importlib
import typing as _typing
from importlib import util as _util

from . import _authoring, _interop, _ops
from . import fft as fft
from . import linalg as linalg
from . import random as random
from ._authoring import *  # noqa: F403
from ._call import pickle_under as _pickle_under
from ._infer import Spec as Spec
from ._infer import infer as infer
from ._interop import *  # noqa: F403
from ._interop.configuration import VERSION as _VERSION
from ._namespaces import top_level_absence as _top_level_absence
from ._namespaces.protocol import Namespace as Namespace
from ._ops import *  # noqa: F403
from ._ops.selection import Selected as Selected
from ._standard.dtypes import FloatInfo as FloatInfo
from ._standard.dtypes import IntegerInfo as IntegerInfo
from ._standard.sets import UniqueAllResult as UniqueAllResult
from ._standard.sets import UniqueCountsResult as UniqueCountsResult
from ._standard.sets import UniqueInverseResult as UniqueInverseResult
from ._types import Array as Array

__version__ = _VERSION

_pickle_under(__name__, Spec, infer, _interop.is_array, _interop.show_config)
_pickle_under(__name__, FloatInfo, IntegerInfo, Selected)
_pickle_under(__name__, UniqueAllResult, UniqueCountsResult, UniqueInverseResult)

if _typing.TYPE_CHECKING:
    from . import cupy as cupy
    from . import dask as dask
    from . import dropin as dropin
    from . import jax as jax
    from . import mlx as mlx
    from . import numpy as numpy
    from . import special as special
    from . import testing as testing
    from . import torch as torch
    from .dropin._port.front import port as port
else:
    __all__ = ["Array", "Namespace", "Spec", "infer", "port", *_interop.__all__, *_ops.__all__]
    __all__ += _authoring.__all__

    def __getattr__(name):
        if name == "port":
            port = _importlib.import_module(f"{__name__}.dropin._port.front").port
            _pickle_under(__name__, port)
            return port
        # Loaded on demand, since each imports a library or tables of coefficients.
        if name.isidentifier() and _util.find_spec(f"{__name__}.{name}"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise _top_level_absence(__name__, name)
