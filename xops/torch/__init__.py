"""The Array API standard and every xops op, for PyTorch."""

import typing as _typing

from .._backends.torch import BACKEND as _BACKEND
from .._namespaces import publish as _publish
from . import fft as fft
from . import linalg as linalg

if _typing.TYPE_CHECKING:
    from .._namespaces.members import *  # noqa: F403

_publish(__name__, _BACKEND)
