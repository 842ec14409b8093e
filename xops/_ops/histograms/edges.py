"""From the `bins` and `range` of one dimension to its edges."""

from typing import Any, NamedTuple

from ..._args import (
    Place,
    as_choice,
    as_integer,
    check_holdable,
    check_kind,
    check_known_sizes,
    check_ndim,
)
from ..._args.arrays import convert
from ..._args.literals import SEQUENCES, read_literal
from ..._backends import Backend
from ..._call import Call
from ..._numerics.ranks import as_compared_with, as_exact, comparable, round_into
from ..._primitives.precision import floating_dtype, lacks_digits_for, widest, without_half
from ..._shapes import extent
from ..._types import Array, DType
from .estimators import ESTIMATORS, estimate_bin_count
from .spacing import spaced_edges


class Bins(NamedTuple):
    edges: Array
    limits: Array
    """The edges to compare values with, which may be rounded differently from those returned."""


def has_length(value: Any) -> bool:
    if isinstance(value, int):  # under `torch.compile` it may be symbolic, and has no attributes
        return False
    return isinstance(value, SEQUENCES) or getattr(value, "ndim", 0) > 0


def as_bins(call: Call, place: Place, x: Array, bins: Any, range: Any, index: str = "") -> Bins:
    """The bins of the 1-d array `x`. Errors append `index`, such as "[0]", to argument names."""
    backend, name = place.backend, f"bins{index}"
    if has_length(bins):
        edges = _given_edges(call, place, name, bins)
        if lacks_digits_for(backend, x):
            return Bins(edges, as_exact(call, name, bins, place, x))
        return Bins(edges, as_compared_with(call, backend, bins, edges, x))

    if isinstance(bins, str):
        as_choice(call, name, bins, ESTIMATORS)
    elif (bins := as_integer(call, name, bins)) < 1:
        raise call.value_error(f"{name} must be positive, got {bins}")
    ends, dtype = _outer_edges(call, place, f"range{index}", x, range)
    if isinstance(bins, str):
        if backend.allows_unknown_sizes and backend.is_lazy(x):
            unknown = backend.xp.zeros((None,), dtype=dtype)
            return Bins(unknown, unknown)
        bins = estimate_bin_count(call, backend, bins, x, ends, dtype, is_cut=range is not None)
    check_holdable(call, name, (bins + 1,))
    positions = backend.xp.arange(bins + 1, device=place.device)
    edges = spaced_edges(backend, ends, positions, positions[-1], dtype)
    return Bins(edges, edges)


def check_distinct(call: Call, backend: Backend, edges: Array) -> Array:
    """Refuse bins so narrow that edges coincide, except in half precision, where many would."""
    traits = backend.traits[edges.dtype]
    if traits.is_half:
        return edges
    return backend.require(
        edges,
        edges[:-1] < edges[1:],
        lambda: call.value_error(
            f"too many bins: {traits.name} cannot tell {edges.shape[0] - 1} of them apart between "
            f"{_listed(backend, edges[0])} and {_listed(backend, edges[-1])}"
        ),
    )


def _given_edges(call: Call, place: Place, name: str, bins: Any) -> Array:
    backend = place.backend
    edges = convert(call, name, bins, place)
    check_kind(call, name, backend, edges, "biuf")
    check_ndim(call, name, edges, 1, 1)
    check_known_sizes(call, *edges.shape)
    if edges.shape[0] == 0:
        raise call.value_error(f"{name} must hold at least one edge, got none")
    values = comparable(backend, edges)
    return backend.require(
        edges,
        backend.xp.less_equal(values[:-1], values[1:]),
        lambda: call.value_error(f"{name} must increase monotonically and hold no NaN"),
    )


def _outer_edges(call: Call, place: Place, name: str, x: Array, range: Any) -> tuple[Array, DType]:
    """The first and last edge, in the dtype to compute edges in, and the dtype to return."""
    backend = place.backend
    xp = backend.xp
    dtype = floating_dtype(backend, x)
    if range is not None:
        ends = convert(call, name, range, place)
        check_kind(call, name, backend, ends, "biuf")
        check_known_sizes(call, *ends.shape)
        if ends.shape != (2,):
            raise call.value_error(f"{name} must be a pair, got shape {tuple(ends.shape)}")
        if read_literal(call, name, range) is None:
            dtype = floating_dtype(backend, x, ends)
        problem = f"{name} must be finite and must not decrease, got"
    elif extent(x, 0) == 0:
        return xp.arange(
            2, dtype=backend.dtype("float64", place.device), device=place.device
        ), dtype
    else:
        values = x if backend.traits[x.dtype].is_inexact else comparable(backend, x)
        ends = xp.stack([xp.min(values), xp.max(values)])
        problem = f"{name} must be given, since the data's range is not finite:"

    if backend.traits[ends.dtype].is_inexact:
        ends = without_half(backend, ends)
        low, high = ends[0], ends[1]
    else:
        # Rounding to nearest could leave the extremes of large integers outside.
        wide = backend.dtype("float64", place.device)
        low, high = [round_into(backend, ends[end], wide, up=end == 1)[0] for end in (0, 1)]
    margin = backend.cast(low == high, low.dtype) / 2
    spread = xp.stack([low - margin, high + margin])
    with backend.quiet():
        is_valid = xp.isfinite(backend.cast(spread, dtype)) & (low <= high)
    spread = backend.require(
        spread, is_valid, lambda: call.value_error(f"{problem} {_listed(backend, ends)}")
    )
    return (widest(backend, spread) if backend.traits[dtype].bits == 64 else spread), dtype


def _listed(backend: Backend, x: Array) -> Any:
    return backend.concrete(x, ValueError)
