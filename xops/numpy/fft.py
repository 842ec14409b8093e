"""The `fft` extension for NumPy."""

import typing as _typing

from .._backends.numpy import BACKEND as _BACKEND
from .._namespaces import publish as _publish

if _typing.TYPE_CHECKING:
    from .._standard.fft import *  # noqa: F403

_publish(__name__, _BACKEND)
