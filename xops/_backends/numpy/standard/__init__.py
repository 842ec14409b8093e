"""The standard on NumPy."""

from array_api_compat.numpy import *  # noqa: F403
from array_api_compat.numpy import __array_namespace_info__, fft, linalg  # noqa: F401
