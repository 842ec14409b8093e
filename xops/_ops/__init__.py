"""Every op, written once: argument checks, then one body over the standard and the primitives."""

# ruff: noqa: F403
import types as _types
import typing as _typing

from .calculus import *
from .comparison import *
from .creation import *
from .distances import *
from .distinct import *
from .elementwise import *
from .histograms import *
from .images import *
from .indexing import *
from .integers import *
from .joining import *
from .log_domain import *
from .loops import *
from .nan import *
from .polynomials import *
from .products import *
from .recurrences import *
from .rolling import *
from .scans import *
from .segment_quantiles import *
from .segment_reduction import *
from .selection import *
from .sets import *
from .shape import *
from .signal import *
from .sorting import *
from .statistics import *
from .updates import *

# Type checkers follow the imports above, but not a list that is computed.
if not _typing.TYPE_CHECKING:
    __all__ = sorted(name for name, x in vars().items() if isinstance(x, _types.MethodType))
