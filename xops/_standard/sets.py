"""The distinct values of an array. Each NaN is distinct, and -0.0 equals 0.0."""

from typing import NamedTuple

from .._args import as_array
from .._call import Call, op
from .._types import Array, ArrayLike


class UniqueAllResult(NamedTuple):
    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array


class UniqueCountsResult(NamedTuple):
    values: Array
    counts: Array


class UniqueInverseResult(NamedTuple):
    values: Array
    inverse_indices: Array


@op
def unique_all(call: Call, x: ArrayLike, /) -> UniqueAllResult:
    """The distinct values, where each first occurs, the indices that rebuild `x`, and counts."""
    backend, x = as_array(call, "x", x)
    return UniqueAllResult(*backend.xp.unique_all(x))


@op
def unique_counts(call: Call, x: ArrayLike, /) -> UniqueCountsResult:
    """The distinct values, and how often each occurs."""
    backend, x = as_array(call, "x", x)
    return UniqueCountsResult(*backend.xp.unique_counts(x))


@op
def unique_inverse(call: Call, x: ArrayLike, /) -> UniqueInverseResult:
    """The distinct values, and the indices into them that rebuild `x`."""
    backend, x = as_array(call, "x", x)
    return UniqueInverseResult(*backend.xp.unique_inverse(x))


@op
def unique_values(call: Call, x: ArrayLike, /) -> Array:
    """The distinct values."""
    backend, x = as_array(call, "x", x)
    return backend.xp.unique_values(x)
