"""The `linalg` extension for NumPy."""

import typing as _typing

from .._backends.numpy import BACKEND as _BACKEND
from .._namespaces import publish as _publish

if _typing.TYPE_CHECKING:
    from .._ops.linalg import *  # noqa: F403
    from .._standard.linalg import *  # noqa: F403

_publish(__name__, _BACKEND)
