"""The Array API standard and every xops op, for CuPy."""

import typing as _typing

import cupy as _library

from ._namespaces import publish as _publish

if _typing.TYPE_CHECKING:
    from ._namespaces.members import *  # noqa: F403
    from ._namespaces.members import __array_api_version__ as __array_api_version__
    from ._namespaces.members import __array_namespace_info__ as __array_namespace_info__

_publish(__name__, _library)
