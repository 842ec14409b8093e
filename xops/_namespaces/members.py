"""What a namespace holds, as editors and type checkers read it."""

# ruff: noqa: F403
from .. import fft as fft
from .. import linalg as linalg
from .. import random as random
from .. import special as special
from .._ops import *
from .._standard import *
from .constants import *
from .spellings import *
