"""The Array API standard and every xops op, for MLX."""

import typing as _typing

import mlx.core as _library

from ._namespaces import publish as _publish

if _typing.TYPE_CHECKING:
    from ._namespaces.members import *  # noqa: F403

_publish(__name__, _library)
