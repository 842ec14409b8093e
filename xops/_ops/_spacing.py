"""Helpers for the ops that sample a range: choosing the dtype, and casting to integers."""

from typing import Any

from .._args import Place, as_dtype
from .._args.arrays import common_traits
from .._backends import Backend
from .._call import Call
from .._dtypes import PYTHON_TYPES
from .._primitives.precision import widest
from .._types import Array, DType, DTypeLike


def sample_dtype(call: Call, place: Place, operands: list[Any], dtype: DTypeLike | None) -> DType:
    """The dtype of the samples: `dtype` if given, or else a floating one for the operands."""
    backend, device = place
    is_complex = common_traits(backend, operands).kind == "c"
    if dtype is not None:
        dtype = as_dtype(call, backend, device, dtype)
        traits = backend.traits[dtype]
        if traits.kind == "b" or (is_complex and traits.kind != "c"):
            samples = "complex" if is_complex else "real"
            raise call.type_error(
                f"dtype must be able to hold {samples} samples, got {traits.name}"
            )
        return dtype
    if all(type(x) in PYTHON_TYPES for x in operands):
        return backend.default_dtype("complex floating" if is_complex else "real floating", device)
    traits = common_traits(backend, operands)
    return backend.dtype(traits.name if traits.is_inexact else "float64", device)


def in_widest(place: Place, x: Any) -> Array:
    """An array or Python scalar as an array of the widest real or complex floating dtype."""
    backend, device = place
    if type(x) is complex:
        return backend.scalar(x, backend.dtype("complex128", device), device)
    if type(x) in PYTHON_TYPES:
        return backend.scalar(float(x), backend.dtype("float64", device), device)
    return widest(backend, x)


def snapped_to_integers(
    call: Call, backend: Backend, x: Array, slack: Array, dtype: DType
) -> Array:
    """Truncate floats to an integer dtype, but round those within `slack` of an integer.

    A value outside the dtype raises, or is clamped under tracing.
    """
    xp = backend.xp
    nearest = xp.round(x)
    x = xp.where(xp.abs(x - nearest) <= slack, nearest, xp.trunc(x))
    traits = backend.traits[dtype]
    least, greatest = traits.bounds
    too_high = x >= float(greatest + 1)
    fits = (x >= float(least)) & ~too_high
    x = backend.require(
        x,
        fits,
        lambda: call.value_error(
            f"dtype {traits.name} cannot hold the samples, which run from "
            f"{float(xp.min(backend.detach(x))):g} to {float(xp.max(backend.detach(x))):g}"
        ),
    )
    integers = backend.cast(xp.where(fits, x, float(least)), dtype)
    return xp.where(too_high, backend.scalar(greatest, dtype, backend.device(x)), integers)
