"""Comparisons of whole arrays, and tests of what their values are."""

from .closeness import allclose, array_equal, isclose
from .predicates import (
    asarray_chkfinite,
    iscomplex,
    iscomplexobj,
    isneginf,
    isposinf,
    isreal,
    isrealobj,
    real_if_close,
)

__all__ = [
    "allclose",
    "array_equal",
    "asarray_chkfinite",
    "isclose",
    "iscomplex",
    "iscomplexobj",
    "isneginf",
    "isposinf",
    "isreal",
    "isrealobj",
    "real_if_close",
]
