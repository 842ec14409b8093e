"""The standard on PyTorch."""

from array_api_compat.torch import *  # noqa: F403
from array_api_compat.torch import __array_namespace_info__, fft, linalg  # noqa: F401
