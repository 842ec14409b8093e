"""The standard's linear algebra extension, with NumPy's additions to it."""

from .._ops import linalg as _additions
from .._ops.linalg import *  # noqa: F403
from .._standard import linalg as _extension
from .._standard.linalg import *  # noqa: F403

__all__: list[str] = []
__all__ += _extension.__all__
__all__ += _additions.__all__
