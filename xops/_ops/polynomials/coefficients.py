"""Checks and helpers for arrays of polynomial coefficients."""

from typing import Any

from ..._args import check_known_sizes, check_ndim, promoted, required
from ..._backends import Backend
from ..._call import Call
from ..._types import Array, ArrayLike


def as_coefficients(
    call: Call, /, *, floating: bool = False, **arguments: ArrayLike
) -> tuple[Backend, list[Array]]:
    """The arguments as 1-d arrays of one dtype. A scalar is a polynomial of degree 0."""
    backend, arrays = promoted(call, floating=floating, **required(call, **arguments))
    for name, x in zip(arguments, arrays, strict=True):
        check_ndim(call, name, x, 0, 1)
        check_known_sizes(call, *x.shape)
    return backend, [x if x.ndim else x[None] for x in arrays]


def needs_values(call: Call, advice: str = "") -> Exception:
    return call.type_error(
        f"the result depends on values, which a traced or lazy array does not have{advice}"
    )


def read(call: Call, backend: Backend, x: Array) -> Any:
    return backend.concrete(x, lambda: needs_values(call))


def leading_count(backend: Backend, flags: Array) -> Array:
    """The number of true flags before the first false one."""
    return backend.xp.argmin(padded(backend, backend.cast(flags, backend.xp.int8), 0, 1))


def padded(backend: Backend, p: Array, before: int, after: int = 0) -> Array:
    if before <= 0 and after <= 0:
        return p
    xp, device = backend.xp, backend.device(p)
    head, tail = [
        xp.zeros(max(count, 0), dtype=p.dtype, device=device) for count in (before, after)
    ]
    return xp.concat([head, p, tail])
