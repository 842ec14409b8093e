"""The standard's Fourier transform extension, with SciPy's cosine and sine transforms."""

import typing as _typing

from ._ops.signal import transforms as _additions
from ._ops.signal.transforms import *  # noqa: F403
from ._standard import fft as _extension
from ._standard.fft import *  # noqa: F403

if not _typing.TYPE_CHECKING:
    __all__ = [*_extension.__all__, *_additions.__all__]
