"""The mark that a factorisation leaves where tracing stops it from raising."""

import math

from .._types import Array, Namespace


def nan_where_failed(xp: Namespace, result: Array, has_failed: Array) -> Array:
    """`result`, with NaN wherever `has_failed`, which broadcasts to it.

    A product marks the gradient too, where `where` would pass a harmless-looking 0 back.
    """
    return result * xp.where(has_failed, math.nan, xp.ones_like(has_failed, dtype=result.dtype))
