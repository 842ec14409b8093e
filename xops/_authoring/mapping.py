"""A function of one item as a function of a batch."""

from collections.abc import Callable, Sequence
from typing import Any

from .._args import Place, as_axis, check_known_sizes
from .._args.scalars import describe
from .._args.trees import Nest, check_callable
from .._call import Call, op
from .._primitives.transformations import Flat
from .._trees import children, is_branch, leaves, matched, with_children, with_leaves
from .._types import Array
from .calls import has_backend, in_place_of, place_of_call


@op
def vmap(
    call: Call, f: Callable[..., Any], in_axes: Any = 0, out_axes: Any = 0
) -> Callable[..., Any]:
    """Make a function that applies `f` to each slice of its arguments, and stacks the results.

    PyTorch, JAX and MLX vectorise it. On the other backends it is a loop.

    Parameters
    ----------
    f : callable
        It reads no value and has no side effects.
    in_axes : int, None or a nest of them
        The axis to map over, or None for an argument that all the calls share. A tuple has an item
        for each positional argument. Keyword arguments are mapped over their first axis. Numbers
        and other things that are no arrays are always shared.
    out_axes : int or a nest of ints
        Where the mapped axis goes in each result.

    Examples
    --------
    >>> xops.vmap(np.convolve, (0, None))(np.eye(2), np.array([1.0, 2.0]))
    array([[1., 2., 0.],
           [0., 1., 2.]])
    """
    check_callable(call, f=f)
    axes = (in_axes, 0)

    @in_place_of(f)
    def mapped(*args: Any, **options: Any) -> Any:
        place = place_of_call(call, args, options)
        found: list[Nest] = []
        xp, pairs = place.backend.xp, _paired(call, "in_axes", axes, (args, options))
        nests = [
            (None if axis is None else Nest(call, "an argument", x), axis) for x, axis in pairs
        ]
        xs = [
            _moved(xp, x, as_axis(call, axis, x.ndim, "in_axes"), 0)
            for nest, axis in nests
            if nest is not None
            for x, part in zip(nest.arrays(place), nest.parts, strict=True)
            if _is_mapped(part)
        ]

        def flat(items: Sequence[Array]) -> Sequence[Array]:
            remaining = iter(items)
            parts = [
                x
                if nest is None
                else nest.filled([next(remaining) if _is_mapped(p) else p for p in nest.parts])
                for (x, _), (nest, _) in zip(pairs, nests, strict=True)
            ]
            own, keywords = _replaced(axes, (args, options), parts)
            found.append(results := Nest(call, "the result of f", f(*own, **keywords)))
            return results.arrays(place)

        stacked = _over_first_axis(call, place, flat, xs)
        return _with_axes_at(call, place, out_axes, found[0].filled(list(stacked)))

    return mapped


def _is_mapped(part: Any) -> bool:
    return has_backend(part) or isinstance(part, list)


def _is_axis(x: object) -> bool:
    return not is_branch(x)


def _moved(xp: Any, x: Array, source: int, destination: int) -> Array:
    return x if source == destination else xp.moveaxis(x, source, destination)


def _paired(call: Call, name: str, axes: Any, tree: Any) -> list[tuple[Any, Any]]:
    """Each axis with the part of the tree that it stands for."""
    if (parts := matched(tree, axes, _is_axis)) is None:
        raise call.value_error(f"{name} must follow the nesting of the arrays that it describes")
    return list(zip(parts, leaves(axes, _is_axis), strict=True))


def _replaced(axes: Any, tree: Any, parts: Sequence[Any]) -> Any:
    """The tree with these parts in the places of the axes. Its own containers are kept."""
    remaining = iter(parts)

    def rebuilt(axes: Any, tree: Any) -> Any:
        if _is_axis(axes):
            return next(remaining)
        own = {key: rebuilt(axis, children(tree)[key]) for key, axis in children(axes).items()}
        return with_children(tree, own)

    return rebuilt(axes, tree)


def _over_first_axis(call: Call, place: Place, f: Flat, xs: Sequence[Array]) -> Sequence[Array]:
    backend, xp, lengths = place.backend, place.backend.xp, [x.shape[0] for x in xs]
    check_known_sizes(call, *lengths)
    if not lengths:
        raise call.value_error("in_axes must name an axis of at least one array, got none")
    if any(length != lengths[0] for length in lengths):
        raise call.value_error(f"the mapped axes must be equally long, got lengths {lengths}")
    if lengths[0] == 0:  # one call on stand-ins tells the shapes of the results
        with backend.quiet():
            return [
                y[None, ...][:0, ...] for y in f([xp.sum(x, axis=0, dtype=x.dtype) for x in xs])
            ]
    if (found := backend.transforms.mapped(f, list(xs))) is not None:
        return found
    rows = [f([x[k, ...] for x in xs]) for k in range(lengths[0])]
    return [xp.stack(list(column)) for column in zip(*rows, strict=True)]


def _with_axes_at(call: Call, place: Place, out_axes: Any, results: Any) -> Any:
    def moved(part: Any, axis: Any) -> Any:
        if axis is None:
            raise call.type_error(f"out_axes must hold ints, got {describe(out_axes)}")
        arrays = leaves(part, has_backend)
        placed = [
            _moved(place.backend.xp, y, 0, as_axis(call, axis, y.ndim, "out_axes")) for y in arrays
        ]
        return with_leaves(part, placed, has_backend)

    parts = [moved(*pair) for pair in _paired(call, "out_axes", out_axes, results)]
    return _replaced(out_axes, results, parts)
