"""Reductions and scans that pass over NaN. None warns of a slice that holds nothing else."""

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
