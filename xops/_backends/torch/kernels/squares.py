from ...._types import Array
from ...base import Backend
from ...numpy.kernels import squares as unscaled
from ...portable.squares import Squares, Terms
from ..modes import is_readable

__all__ = ["sum_of_squares", "sums_of_products"]


def sum_of_squares(backend: Backend, x: Array, kept: Array | None, terms: Terms) -> Squares | None:
    suits = is_readable(x) and (kept is None or is_readable(kept))
    return unscaled.sum_of_squares(backend, x, kept, terms) if suits else None


def sums_of_products(
    backend: Backend, x: Array, shares: Array | None, terms: Terms
) -> Squares | None:
    suits = is_readable(x) and (shares is None or is_readable(shares))
    return unscaled.sums_of_products(backend, x, shares, terms) if suits else None
