"""The standard's linear algebra extension, with NumPy's and SciPy's additions to it."""

import typing as _typing

from ._ops import linalg as _additions
from ._ops.linalg import *  # noqa: F403
from ._standard import linalg as _extension
from ._standard.linalg import *  # noqa: F403

if not _typing.TYPE_CHECKING:
    __all__ = [*_extension.__all__, *_additions.__all__]
