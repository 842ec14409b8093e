"""Derivatives estimated from samples, and differences of a flattened array."""

from ... import _primitives as prims
from ..._args import Place, as_axes, as_integer, check_known_sizes, check_ndim, locate, required
from ..._args.arrays import convert
from ..._args.literals import from_literal, read_literal
from ..._backends import Backend
from ..._call import Call, op
from ..._primitives.differences import difference, loses_digits
from ..._primitives.precision import floating_dtype, working_dtype
from ..._shapes import along, extent
from ..._types import Array, ArrayLike, Axes
from .differences import gaps

_KINDS_THAT_FIT = {"b": "b", "u": "bu", "i": "bui", "f": "buif", "c": "buifc"}


@op
def ediff1d(
    call: Call, ary: ArrayLike, to_end: ArrayLike | None = None, to_begin: ArrayLike | None = None
) -> Array:
    """Take the differences of neighbouring elements in a flattened array.

    Parameters
    ----------
    ary : array_like
        Values of any shape.
    to_end, to_begin : array_like, optional
        Values to put after and before the differences. They are flattened and cast to the dtype of
        `ary`.

    Returns
    -------
    array
        A vector in the dtype of `ary`. Bools, which NumPy refuses, tell whether neighbours differ.

    Raises
    ------
    TypeError
        If `to_end` or `to_begin` is of a higher kind than `ary`, such as a float beside integers.
    ValueError
        If `to_end` or `to_begin` holds a Python int that does not fit the dtype.

    See Also
    --------
    xops.diff : Works along one axis, and to any order.

    Examples
    --------
    >>> xops.ediff1d([[1, 2], [4, 7]], to_begin=0, to_end=[8, 9])
    array([0, 1, 2, 3, 8, 9])
    """
    place = locate(call, {"ary": ary, "to_end": to_end, "to_begin": to_begin})
    backend, x = place.backend, convert(call, "ary", ary, place)
    steps = prims.neighbour_differences(backend, backend.xp.reshape(x, (-1,)), 1, 0)
    if to_begin is None and to_end is None:
        return steps
    before = _to_join(call, place, "to_begin", to_begin, steps)
    return backend.xp.concat([*before, steps, *_to_join(call, place, "to_end", to_end, steps)])


def _to_join(call: Call, place: Place, name: str, given: ArrayLike, steps: Array) -> list[Array]:
    if given is None:
        return []
    backend = place.backend
    wanted = backend.traits[steps.dtype]
    literal = read_literal(call, name, given)
    if literal is not None and (
        not literal.values or (literal.widest is int and wanted.is_integer)
    ):
        end = from_literal(call, name, literal, place, steps.dtype)
    else:
        end = convert(call, name, given, place)
    traits = backend.traits[end.dtype]
    if traits.kind not in _KINDS_THAT_FIT[wanted.kind]:
        raise call.type_error(
            f"{name} must be compatible with the dtype of ary, {wanted.name}; got {traits.name}"
        )
    return [backend.xp.reshape(backend.cast(end, steps.dtype), (-1,))]


@op
def gradient(
    call: Call, f: ArrayLike, *varargs: ArrayLike, axis: Axes | None = None, edge_order: int = 1
) -> Array | tuple[Array, ...]:
    """Estimate derivatives from samples, by finite differences.

    Central differences of second order are used inside, and one-sided ones at the ends.

    Parameters
    ----------
    f : array_like
        Samples of a function on a grid.
    *varargs : scalar or array_like
        For each axis, the distance between samples, or a vector of their coordinates. A single
        distance serves for all axes. The default is 1.
    axis : int or sequence of int, optional
        The axes along which to differentiate. By default, all.
    edge_order : {1, 2}, default 1
        The order of accuracy at the ends. An axis needs one sample more than this.

    Returns
    -------
    array or tuple of array
        The derivative along each axis, in the shape and dtype of `f`. Bools and integers give
        float64. With exactly one axis, the array is not wrapped in a tuple.

    Raises
    ------
    TypeError
        If the number of spacings does not match the axes, or a spacing is complex while `f` is
        real.
    ValueError
        If `edge_order` is not 1 or 2, an axis is too short or repeated, or coordinates do not match
        their axis.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.diff : Takes plain differences of neighbours.
    xops.grad : Differentiates a Python function, by automatic differentiation.

    Examples
    --------
    >>> xops.gradient([1, 4, 16, 25], [1, 2, 4, 5], edge_order=2)
    array([ 2.,  4.,  8., 10.])
    """
    spacings = required(call, **{f"spacing {i + 1}": given for i, given in enumerate(varargs)})
    place = locate(call, {"f": f, **spacings})
    backend = place.backend
    f = convert(call, "f", f, place)
    axes = as_axes(call, axis, f.ndim)
    check_known_sizes(call, *[f.shape[axis] for axis in axes])
    edge_order = as_integer(call, "edge_order", edge_order)
    if edge_order not in (1, 2):
        raise call.value_error(f"edge_order must be 1 or 2, got {edge_order}")
    for axis in axes:
        if (length := extent(f, axis)) is not None and length <= edge_order:
            raise call.value_error(
                f"f must have more than edge_order={edge_order} samples along axis {axis}, "
                f"got shape {tuple(f.shape)}"
            )
    dtype = floating_dtype(backend, f)
    working = working_dtype(backend, dtype)
    f = f if loses_digits(backend, f, working) else backend.cast(f, working)
    derivatives = [
        backend.cast(_derivative(backend, f, steps, axis, edge_order), dtype)
        for axis, steps in zip(axes, _steps(call, place, f, spacings, axes), strict=True)
    ]
    return derivatives[0] if len(axes) == 1 else tuple(derivatives)


def _steps(
    call: Call, place: Place, f: Array, spacings: dict[str, ArrayLike], axes: tuple[int, ...]
) -> list[Array]:
    """The spacing of each axis: a 0-d array, or every gap, shaped to broadcast with `f`."""
    backend, dtype = place.backend, floating_dtype(place.backend, f)
    is_complex = backend.traits[dtype].kind == "c"
    given = {}
    for name, spacing in (spacings or {"spacing": 1.0}).items():
        x = convert(call, name, float(spacing) if type(spacing) is int else spacing, place)
        check_ndim(call, name, x, 0, 1)
        check_known_sizes(call, *x.shape)
        if backend.traits[x.dtype].kind == "c" and not is_complex:
            raise call.type_error(
                f"{name} must be real when f is real, got {backend.traits[x.dtype].name}"
            )
        given[name] = x
    named = list(given.items())
    if len(named) == 1 and named[0][1].ndim == 0:
        named = named * len(axes)
    if len(named) != len(axes):
        raise call.type_error(
            f"the spacing must be one scalar, or one argument for each of {len(axes)} axes; "
            f"got {len(named)}"
        )
    steps = []
    for (name, x), axis in zip(named, axes, strict=True):
        if x.ndim:
            if extent(f, axis) not in (None, x.shape[0]):
                raise call.value_error(
                    f"{name} must have a coordinate for each of the {f.shape[axis]} samples along "
                    f"axis {axis}, got {x.shape[0]}"
                )
            x = backend.xp.reshape(
                gaps(backend, x, 0, dtype), (*(1,) * axis, -1, *(1,) * (f.ndim - axis - 1))
            )
        steps.append(backend.cast(x, dtype))
    return steps


def _derivative(backend: Backend, f: Array, steps: Array, axis: int, edge_order: int) -> Array:
    xp = backend.xp

    def cut(x: Array, start: int | None, stop: int | None) -> Array:
        return x[along(axis, slice(start, stop))] if x.ndim else x

    def slopes(samples: Array, distances: Array) -> Array:
        return gaps(backend, samples, axis, steps.dtype) / distances

    def at_end(outer: Array, inner: Array, near: Array, far: Array) -> Array:
        """Extrapolate to an end from the two nearest slopes, which span `near` and `far`."""
        return outer + (outer - inner) * (near / (near + far))

    first_step, last_step = cut(steps, 0, 1), cut(steps, -1, None)
    first, last = slopes(cut(f, 0, 2), first_step), slopes(cut(f, -2, None), last_step)
    if edge_order == 2:
        second_step, last_but_one = cut(steps, 1, 2), cut(steps, -2, -1)
        first = at_end(first, slopes(cut(f, 1, 3), second_step), first_step, second_step)
        last = at_end(last, slopes(cut(f, -3, -1), last_but_one), last_step, last_but_one)

    rises = difference(backend, cut(f, 2, None), cut(f, 0, -2), steps.dtype)
    if steps.ndim == 0 or (backend.is_readable(steps) and _is_even(backend, steps, first_step)):
        middle = rises / (2 * first_step)
    else:
        behind, ahead = cut(steps, 0, -1), cut(steps, 1, None)
        spans, each = behind + ahead, slopes(f, steps)
        with backend.quiet():
            middle = cut(each, 0, -1) * (ahead / spans) + cut(each, 1, None) * (behind / spans)
            # On an even grid, a NaN or infinite sample must not spoil its own derivative. The
            # central difference does not read that sample, so it serves as the fallback.
            central = rises / spans
        middle = xp.where(xp.all(steps == first_step) & ~xp.isfinite(middle), central, middle)
    return xp.concat([first, middle, last], axis=axis)


def _is_even(backend: Backend, steps: Array, first: Array) -> bool:
    """Whether the formula for an even grid, which reads only the first step, may be used.

    It may not if the steps are tracked, since every coordinate needs its own gradient.
    """
    return not backend.is_tracked(steps) and bool(backend.xp.all(steps == first))
