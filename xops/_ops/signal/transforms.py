"""Cosine and sine transforms, as in `scipy.fft`."""

from ... import _primitives as prims
from ..._args import (
    as_axis,
    as_choice,
    as_flag,
    as_integer,
    check_allocatable,
    check_holdable,
    check_known_sizes,
)
from ..._call import Call, op
from ..._primitives.formulas import complex_from
from ..._primitives.transforms import Transform
from ..._shapes import element_count, extent
from ..._standard._precision import narrowed, widened_array
from ..._standard.fft import Norm
from ..._types import Array, ArrayLike

__all__ = ["dct", "dst", "idct", "idst"]

_OPPOSITE_NORMS = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def _transformed(
    call: Call,
    x: ArrayLike,
    type: int,
    n: int | None,
    axis: int,
    norm: Norm,
    orthogonalize: bool | None,
) -> Array:
    backend, x, dtype = widened_array(call, x)
    xp, name, axis = backend.xp, call.name.removeprefix("i"), as_axis(call, axis, x.ndim)
    if (type := as_integer(call, "type", type)) not in (1, 2, 3, 4):
        raise call.value_error(f"type must be 1, 2, 3 or 4, got {type}")
    scaling = "backward" if norm is None else as_choice(call, "norm", norm, _OPPOSITE_NORMS)
    is_orthogonal = scaling == "ortho" if orthogonalize is None else orthogonalize
    if name != call.name:
        type, scaling = {2: 3, 3: 2}.get(type, type), _OPPOSITE_NORMS[scaling]
    how = Transform(name, type, scaling, as_flag(call, "orthogonalize", is_orthogonal))

    check_known_sizes(call, *x.shape)
    length, least = extent(x, axis), 2 if how[:2] == ("dct", 1) else 1
    n = length if n is None else as_integer(call, "n", n)
    if n is not None and n < least:
        raise call.value_error(f"this transform needs a length of at least {least}, got {n}")
    lanes = xp.moveaxis(x, axis, -1)
    if n != length:
        shape = (*lanes.shape[:-1], n if length is None else max(n - length, 0))  # type: ignore[operator]
        check_holdable(call, "n", [n])
        check_allocatable(call, "n", shape)
        zeros = xp.zeros(shape, dtype=x.dtype, device=backend.device(x))
        lanes = xp.concat([lanes, zeros], axis=-1)[..., :n]

    if element_count(lanes) == 0:
        result = xp.asarray(lanes, copy=True)
    elif backend.traits[x.dtype].kind == "c":
        parts = [prims.real_transform(backend, part(lanes), how) for part in (xp.real, xp.imag)]
        result = complex_from(backend, *parts)
    else:
        result = prims.real_transform(backend, lanes, how)
    return narrowed(backend, xp.moveaxis(result, -1, axis), dtype)


@op
def dct(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """The discrete cosine transform of type 1, 2, 3 or 4 along an axis, as in `scipy.fft`.

    `n` pads or cuts the signal. With `orthogonalize`, the default for ``norm="ortho"``, the ends
    are weighted so that the transform's matrix is orthogonal.

    Examples
    --------
    >>> xops.fft.dct([3, 1], norm="ortho") ** 2
    array([8., 2.])
    """
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def idct(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of `dct`."""
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def dst(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """The discrete sine transform, with the arguments of `dct`."""
    return _transformed(call, x, type, n, axis, norm, orthogonalize)


@op
def idst(
    call: Call,
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of `dst`."""
    return _transformed(call, x, type, n, axis, norm, orthogonalize)
