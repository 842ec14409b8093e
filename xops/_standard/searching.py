"""Functions that find, select and sort elements."""

from typing import Any, Literal

from .. import _primitives as prims
from .._args import (
    as_array,
    as_choice,
    broadcast_shape,
    check_kind,
    check_known_sizes,
    check_ndim,
    locate,
    promoted,
)
from .._args.arrays import clean_backend, convert
from .._backends import Backend
from .._call import Call, body_of, op
from .._dtypes import PYTHON_TYPES
from .._numerics.ranks import as_exact, owner, place_among
from .._types import Array, ArrayLike
from ._operands import array_and_axis, indices_beside
from ._precision import beside_scalar


def _position(call: Call, x: ArrayLike, axis: int | None, keepdims: bool) -> Array:
    if axis is None:
        backend, x = as_array(call, "x", x)
    else:
        backend, x, axis = array_and_axis(call, x, axis)
    return getattr(backend.xp, call.name)(x, axis=axis, keepdims=keepdims)


@op
def argmax(
    call: Call, x: ArrayLike, /, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """Find the index of the first greatest element of `x` along `axis`.

    If `axis` is None, the index is into the flattened array.

    Notes
    -----
    On PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits.
    """
    return _position(call, x, axis, keepdims)


@op
def argmin(
    call: Call, x: ArrayLike, /, axis: int | None = None, *, keepdims: bool = False
) -> Array:
    """Find the index of the first least element of `x` along `axis`.

    If `axis` is None, the index is into the flattened array.

    Notes
    -----
    On PyTorch, xops adds bools and the unsigned dtypes wider than 8 bits.
    """
    return _position(call, x, axis, keepdims)


@op
def nonzero(call: Call, x: ArrayLike, /) -> tuple[Array, ...]:
    """Find the indices of the elements of `x` that are true, or nonzero.

    The result is a tuple with one array of indices for each axis.

    Notes
    -----
    On PyTorch, xops adds the unsigned dtypes wider than 8 bits.
    """
    backend, x = as_array(call, "x", x, 1)
    return tuple(backend.xp.nonzero(x))


@op
def where(
    call: Call, condition: ArrayLike, x1: ArrayLike | None = None, x2: ArrayLike | None = None, /
) -> Any:
    """Choose elements from `x1` where `condition` is true, and from `x2` elsewhere.

    Given only `condition`, it returns ``nonzero(condition)``.

    Notes
    -----
    A Python int that does not fit the other operand's dtype raises `OverflowError`, where the
    backends would wrap it.
    """
    if x1 is None or x2 is None:
        if x1 is not x2:
            raise call.value_error("x1 and x2 must be given together")
        owner, condition = as_array(call, "condition", condition, 1)
        return tuple(owner.xp.nonzero(condition))
    backend = clean_backend(call, (condition, x1, x2)) if x1 is not None is not x2 else None
    if backend is not None and backend.traits[condition.dtype].kind == "b":
        return backend.xp.where(condition, x1, x2)
    place = locate(call, {"condition": condition, "x1": x1, "x2": x2})
    backend, condition = place.backend, convert(call, "condition", condition, place)
    xp = backend.xp
    if backend.traits[condition.dtype].kind != "b":
        condition = backend.cast(condition, xp.bool)
    if type(x1) not in PYTHON_TYPES:
        x1 = convert(call, "x1", x1, place)
    elif type(x2) in PYTHON_TYPES:
        return xp.where(condition, xp.asarray(x1, device=backend.device(condition)), x2)
    if type(x2) not in PYTHON_TYPES:
        x2 = convert(call, "x2", x2, place)
    return xp.where(condition, beside_scalar(backend, x1, x2), beside_scalar(backend, x2, x1))


def _is_stable(call: Call, stable: bool, kind: str | None) -> bool:
    if kind is None:
        return bool(stable)
    as_choice(call, "kind", kind, ("quicksort", "heapsort", "mergesort", "stable"))
    return True  # a stable order is a valid result for every kind


@op
def sort(
    call: Call,
    x: ArrayLike,
    /,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool = True,
    kind: str | None = None,
) -> Array:
    """Sort `x` along `axis`, or sort the flattened array if that is None.

    NaN counts as the greatest value. `kind` takes NumPy's names ("quicksort", "heapsort",
    "mergesort" or "stable"), and each of them gives a stable sort.

    Notes
    -----
    On PyTorch, xops adds complex dtypes. On NumPy, it avoids the unstable float16 sort, which can
    misorder negative values. On Dask, the axis is brought into one chunk.
    """
    backend, x, axis = array_and_axis(call, x, axis)
    return prims.sort(
        backend, x, axis, descending=bool(descending), stable=_is_stable(call, stable, kind)
    )


@op
def argsort(
    call: Call,
    x: ArrayLike,
    /,
    axis: int | None = -1,
    *,
    descending: bool = False,
    stable: bool = True,
    kind: str | None = None,
) -> Array:
    """Find the indices that sort `x` along `axis`, or the flattened array if that is None.

    If `stable`, equal elements keep their order. NaN counts as the greatest value. `kind` takes
    NumPy's names ("quicksort", "heapsort", "mergesort" or "stable"), and each of them gives a
    stable sort.

    Notes
    -----
    On PyTorch, xops adds complex dtypes. On Dask, the axis is brought into one chunk.
    """
    backend, x, axis = array_and_axis(call, x, axis)
    return prims.argsort(
        backend, x, axis, descending=bool(descending), stable=_is_stable(call, stable, kind)
    )


@op
def searchsorted(
    call: Call,
    x1: ArrayLike,
    /,
    v: ArrayLike,
    side: Literal["left", "right"] = "left",
    sorter: ArrayLike | None = None,
) -> Array:
    """Find the indices at which the values `v` would be inserted into the sorted vector `x1`.

    A value goes before its equals if `side` is "left", and after them if it is "right". `sorter`
    holds the indices that sort `x1`, if it is not sorted itself. `x1` may also be a stack of real
    sorted rows. Each is then searched for its own row of `v`, and the two stacks broadcast.

    Notes
    -----
    Integers are compared with floats exactly. On PyTorch, xops repairs the search of an array that
    ends in NaN, and adds bools and the unsigned dtypes wider than 8 bits. On Dask, the sorted array
    is brought into one chunk.
    """
    as_choice(call, "side", side, ("left", "right"))
    place = locate(call, {"x1": x1, "v": v})
    backend, x1 = place.backend, convert(call, "x1", x1, place)
    check_ndim(call, "x1", x1, 1)
    if sorter is not None:
        x1 = body_of(take_along_axis)(call, x1, sorter)
    if (type(v) is int or type(v) is float) and backend.traits[x1.dtype].is_inexact:
        v = backend.xp.asarray(v, dtype=x1.dtype, device=backend.device(x1))
    values = as_exact(call, "v", v, place, x1)
    if x1.ndim > 1:
        check_known_sizes(call, *x1.shape, *values.shape)
        check_kind(call, "x1", backend, x1, "biuf")
        check_kind(call, "v", owner(backend, values), values, "biuf")
        check_ndim(call, "v", values, 1)
        stack = broadcast_shape(call, **{"the stack of x1": x1[..., :0], "of v": values[..., :0]})
        x1, values = [
            owner(backend, x).xp.broadcast_to(x, (*stack[:-1], x.shape[-1])) for x in (x1, values)
        ]
    if all(owner(backend, x).traits[x.dtype].kind != "c" for x in (x1, values)):
        return place_among(backend, x1, values, side)
    x1, v = promoted(call, x1=x1, v=v)[1]
    return prims.searchsorted(backend, x1, v, side)


@op
def take(
    call: Call,
    x: ArrayLike,
    /,
    indices: ArrayLike,
    axis: int | None = None,
    *,
    mode: Literal["raise", "wrap", "clip"] = "raise",
) -> Array:
    """Pick the elements of `x` at `indices` along `axis`.

    If `axis` is None, `x` is flattened first. `indices` may have any shape, which replaces that
    axis in the result. Negative indices count from the end. `mode` says what an index out of range
    does: "raise" raises, "wrap" wraps round, and "clip" moves to the nearest end, so that every
    negative index becomes 0.

    Notes
    -----
    On JAX, "raise" raises too, except under tracing, where the index is clamped. On PyTorch, xops
    accepts indices of any integer dtype. On Dask, the axis is brought into one chunk.
    """
    backend, x, axis = array_and_axis(call, x, axis)
    xp = backend.xp
    indices = indices_beside(call, backend, x, "indices", indices)
    if mode != "raise":
        as_choice(call, "mode", mode, ("raise", "wrap", "clip"))
        indices = _within(backend, indices, max(x.shape[axis], 1), mode)
    else:
        indices = _in_range(call, backend, indices, x, axis)
    if indices.ndim == 1:
        return xp.take(x, indices, axis=axis)
    taken = xp.take(x, xp.reshape(indices, (-1,)), axis=axis)
    return xp.reshape(taken, (*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]))


def _in_range(call: Call, backend: Backend, indices: Array, x: Array, axis: int) -> Array:
    if backend.checks_indices(x):
        return indices
    xp, length = backend.xp, x.shape[axis]
    is_valid = xp.greater_equal(indices, max(-length, backend.traits[indices.dtype].bounds[0]))
    if length <= backend.traits[indices.dtype].bounds[1]:
        is_valid = is_valid & xp.less(indices, length)
    problem = f"{call.name}: an index is out of range for length"
    return backend.require(indices, is_valid, lambda: IndexError(f"{problem} {length}"))


def _within(backend: Backend, indices: Array, length: int, mode: str) -> Array:
    name = "uint64" if backend.traits[indices.dtype].kind == "u" else "int64"
    indices = backend.cast(indices, backend.dtype(name, backend.device(indices)))
    if mode == "wrap":
        return backend.xp.remainder(indices, length)
    return backend.xp.clip(indices, 0, length - 1)


@op
def take_along_axis(
    call: Call, x: ArrayLike, /, indices: ArrayLike, axis: int | None = -1
) -> Array:
    """Pick elements of `x` along `axis`, with separate `indices` for each slice.

    `indices` has as many dimensions as `x`, like the result of `argsort`. If `axis` is None, `x` is
    flattened first.

    Notes
    -----
    An index out of range raises on PyTorch and JAX too, except under JAX's tracing, where it is
    clamped. On PyTorch, xops accepts indices of any integer dtype. On Dask, the axis is brought
    into one chunk.
    """
    backend, x, axis = array_and_axis(call, x, axis)
    indices = indices_beside(call, backend, x, "indices", indices)
    if indices.ndim != x.ndim:
        raise call.value_error(
            f"indices must have {x.ndim} dimensions, as x does, got shape {tuple(indices.shape)}"
        )
    return backend.xp.take_along_axis(x, _in_range(call, backend, indices, x, axis), axis=axis)
