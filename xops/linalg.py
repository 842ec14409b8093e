"""The standard's linear algebra extension, with NumPy's and SciPy's additions to it."""

import typing as _typing

from ._call import pickle_under as _pickle_under
from ._ops import linalg as _additions
from ._ops.linalg import *  # noqa: F403
from ._standard import linalg as _extension
from ._standard.linalg import *  # noqa: F403
from ._standard.linalg import EigResult as EigResult
from ._standard.linalg import QRResult as QRResult
from ._standard.linalg import SlogdetResult as SlogdetResult
from ._standard.linalg import SVDResult as SVDResult

_pickle_under(__name__, EigResult, QRResult, SlogdetResult, SVDResult)

if not _typing.TYPE_CHECKING:
    __all__ = [*_extension.__all__, *_additions.__all__]
