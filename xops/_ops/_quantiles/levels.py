"""The argument `q`: the levels at which quantiles are taken."""

from typing import NamedTuple

from ... import _primitives as prims
from ..._args import as_arrays, check_kind, check_known_sizes
from ..._args.literals import Literal, read_literal
from ..._backends import Backend
from ..._call import Call
from ..._primitives.precision import widest
from ..._types import Array, ArrayLike, Shape


class Levels(NamedTuple):
    shape: Shape
    values: list[float] | Array
    """Flat, from 0 to 1. Python numbers stay on the host, where they are double on any device."""

    def column(self, backend: Backend, like: Array, ndim: int) -> Array:
        """The values in the widest float, along a first axis followed by `ndim` of length 1."""
        values = self.values
        if isinstance(values, list):
            device = backend.device(like)
            values = backend.from_python(values, backend.dtype("float64", device), device)
        return values[(slice(None), *[None] * ndim)]


def arrays_and_levels(
    call: Call, q: ArrayLike, whole: int, jumps: bool, /, **arguments: ArrayLike
) -> tuple[Backend, list[Array], Levels]:
    """Read the arguments as `as_arrays` does, and `q` as levels from 0 to 1.

    `whole` is the top of the range of `q`: 1 or 100. `jumps` is the method's `Method.jumps`.
    """
    if q is None:
        raise call.type_error("q must be numeric array data, got None")
    literal = read_literal(call, "q", float(q) if isinstance(q, float) else q)
    if literal is not None:
        backend, arrays = as_arrays(call, **arguments)
        return backend, arrays, _from_literal(call, literal, whole)
    backend, arrays = as_arrays(call, **arguments, q=q)
    return backend, arrays[:-1], _from_array(call, backend, arrays[-1], whole, jumps)


def _from_literal(call: Call, q: Literal, whole: int) -> Levels:
    if q.widest is complex:
        raise call.type_error("q must be real, got a complex number")
    for value in q.values:
        if not 0 <= value <= whole:
            raise call.value_error(f"q must lie from 0 to {whole}, got {value}")
    return Levels(q.shape, [value / whole for value in q.values])


def _from_array(call: Call, backend: Backend, q: Array, whole: int, jumps: bool) -> Levels:
    xp = backend.xp
    traits = check_kind(call, "q", backend, q, "biuf")
    check_known_sizes(call, *q.shape)
    flat = xp.reshape(q, (-1,))
    values = widest(backend, flat)
    in_range = (values >= 0) & (values <= whole)

    def error() -> Exception:
        (first,) = prims.compact(backend, backend.detach(values), ~in_range, 1)
        return call.value_error(f"q must lie from 0 to {whole}, got {float(first)}")

    checked = backend.require(values, in_range, error)
    if jumps and traits.kind == "f" and q.dtype != values.dtype:
        # float32 0.9 is below 0.9, which would put the level on the wrong side of a jump. So a
        # level is read as the short decimal that rounds to it, if there is one.
        scale = 10.0 ** (traits.digits // 4)
        decimal = xp.divide(xp.round(checked * scale), scale)
        checked = xp.where(backend.cast(decimal, q.dtype) == flat, decimal, checked)
    return Levels(tuple(q.shape), checked if whole == 1 else xp.divide(checked, whole))
