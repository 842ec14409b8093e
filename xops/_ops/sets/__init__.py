"""Operations on arrays as sets."""

from .combining import intersect1d, setdiff1d, setxor1d, union1d
from .membership import isin

__all__ = ["intersect1d", "isin", "setdiff1d", "setxor1d", "union1d"]
