"""`vmap`: turning a function of one item into a function of a batch."""

from collections.abc import Callable, Sequence
from typing import Any

from .._args import Place, as_axis, check_known_sizes
from .._args.scalars import describe
from .._args.trees import Nest, check_callable
from .._call import Call, op
from .._primitives.transformations import Flat
from .._trees import children, is_branch, map_leaves, with_children, with_leaves
from .._types import Array
from .calls import has_backend, in_place_of, place_of_call

_SLICE = object()


@op
def vmap(
    call: Call, f: Callable[..., Any], in_axes: Any = 0, out_axes: Any = 0
) -> Callable[..., Any]:
    """Vectorise a function, so that it maps over a batch axis of its arguments.

    The result is that of calling `f` on each slice and stacking the outputs. PyTorch, JAX and MLX
    do so in one batched call, and the other backends loop.

    Parameters
    ----------
    f : callable
        A function of one item. It must have no side effects, and must not read array values in
        Python, as ``if x > 0`` or ``float(x)`` does.
    in_axes : int, None, or tuple of these, default 0
        The axis to map over, or None for an argument that all the calls share. A tuple has an item
        for each positional argument, and may be nested as that argument is. Keyword arguments are
        mapped over their first axis. Numbers and other non-arrays are always shared.
    out_axes : int or tuple of int, default 0
        Where the mapped axis goes in each result. It may be nested as the results are.

    Returns
    -------
    callable
        It takes batched arguments, and returns the results of `f` with one more axis in each array.

    Raises
    ------
    TypeError
        If `f` is not callable. The new function raises it if `out_axes` holds None.
    ValueError
        From the new function, if no array is mapped, the mapped axes differ in length, or `in_axes`
        or `out_axes` is not nested as the arrays are.
    numpy.exceptions.AxisError
        From the new function, if an axis is out of range.

    See Also
    --------
    xops.apply_along_axis : Loops over 1-d slices, with a function that may read values.
    xops.scan : For steps that depend on the step before.

    Examples
    --------
    >>> xops.vmap(np.convolve, (0, None))(np.eye(2), np.array([1.0, 2.0]))
    array([[1., 2., 0.],
           [0., 1., 2.]])
    """
    check_callable(call, f=f)

    @in_place_of(f)
    def mapped(*args: Any, **options: Any) -> Any:
        place = place_of_call(call, args, options)
        xs: list[Array] = []
        found: list[Nest] = []

        def set_aside(part: Any, axis: Any) -> Any:
            if axis is None:
                return part
            nest = Nest(call, "an argument", part)
            pairs = zip(nest.arrays(place), nest.parts, strict=True)
            for x in [x for x, given in pairs if _is_mapped(given)]:
                xs.append(_moved(place, x, as_axis(call, axis, x.ndim, "in_axes"), 0))
            return nest.filled([_SLICE if _is_mapped(given) else given for given in nest.parts])

        def flat(items: Sequence[Array]) -> Sequence[Array]:
            own, keywords = with_leaves(outline, items, lambda x: x is _SLICE)
            found.append(results := Nest(call, "the result of f", f(*own, **keywords)))
            return results.arrays(place)

        def placed(part: Any, axis: Any) -> Any:
            if axis is None:
                raise call.type_error(f"out_axes must hold ints, got {describe(out_axes)}")
            return map_leaves(
                lambda y: _moved(place, y, 0, as_axis(call, axis, y.ndim, "out_axes")),
                part,
                has_backend,
            )

        outline = (
            _by_axis(call, "in_axes", set_aside, args, in_axes),
            set_aside(options, 0) if options else options,
        )
        stacked = _over_first_axis(call, place, flat, xs)
        return _by_axis(call, "out_axes", placed, found[0].filled(list(stacked)), out_axes)

    return mapped


def _is_mapped(part: Any) -> bool:
    return has_backend(part) or isinstance(part, list)


def _moved(place: Place, x: Array, source: int, destination: int) -> Array:
    return x if source == destination else place.backend.xp.moveaxis(x, source, destination)


def _by_axis(call: Call, name: str, change: Callable[[Any, Any], Any], tree: Any, axes: Any) -> Any:
    """Walk `tree` and `axes` together, and replace each part with `change(part, its_axis)`."""
    if not is_branch(axes):
        return change(tree, axes)
    parts, own = children(tree) if is_branch(tree) else None, children(axes)
    if parts is None or parts.keys() != own.keys():
        raise call.value_error(f"{name} must follow the nesting of the arrays that it describes")
    changed = {key: _by_axis(call, name, change, part, own[key]) for key, part in parts.items()}
    return with_children(tree, changed)


def _over_first_axis(call: Call, place: Place, f: Flat, xs: Sequence[Array]) -> Sequence[Array]:
    backend, xp, lengths = place.backend, place.backend.xp, [x.shape[0] for x in xs]
    check_known_sizes(call, *lengths)
    if not lengths:
        raise call.value_error("in_axes must name an axis of at least one array, got none")
    if any(length != lengths[0] for length in lengths):
        raise call.value_error(f"the mapped axes must be equally long, got lengths {lengths}")
    if lengths[0] == 0:  # there is no slice, so call `f` on zeros to learn the results' shapes
        with backend.quiet():
            return [
                y[None, ...][:0, ...] for y in f([xp.sum(x, axis=0, dtype=x.dtype) for x in xs])
            ]
    if (found := backend.transforms.mapped(f, list(xs))) is not None:
        return found
    rows = [f([x[k, ...] for x in xs]) for k in range(lengths[0])]
    return [xp.stack(list(column)) for column in zip(*rows, strict=True)]
