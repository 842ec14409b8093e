"""Reductions and scans that ignore NaN. Unlike NumPy's, they do not warn of all-NaN slices."""

from .extremes import nanargmax, nanargmin, nanmax, nanmin
from .moments import nanmean, nanstd, nanvar
from .quantiles import nanmedian, nanpercentile, nanquantile
from .totals import nancumprod, nancumsum, nanprod, nansum

__all__ = [
    "nanargmax",
    "nanargmin",
    "nancumprod",
    "nancumsum",
    "nanmax",
    "nanmean",
    "nanmedian",
    "nanmin",
    "nanpercentile",
    "nanprod",
    "nanquantile",
    "nanstd",
    "nansum",
    "nanvar",
]
