"""A NumPy package that knows nothing of xops, in the styles that real ones are written in."""

from .numbers import *  # noqa: F403
