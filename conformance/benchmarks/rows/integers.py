"""Divisors and bits."""

from ..data import ints_below, mask, wide_ints
from ..row import Row

FACTORS = ints_below(10**6, 0.25)

ROWS = [
    Row("gcd", "", FACTORS, FACTORS),
    Row("lcm", "", FACTORS, FACTORS),
    Row("bitwise_count", "", wide_ints(), torch=None),
    Row("packbits", "", mask(size=8.0), torch=None),
    Row("unpackbits", "", ints_below(256).astype("uint8"), torch=None),
]
