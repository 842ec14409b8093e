"""What a namespace holds, as editors and type checkers read it."""

# ruff: noqa: F403
from .._ops import *
from .._standard import *
from .._standard import fft as fft
from . import linalg as linalg
from .constants import *
from .spellings import *
