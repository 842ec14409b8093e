"""Loops over a caller's functions, in forms that can be traced."""

from collections.abc import Callable, Sequence
from typing import Any

from .._args import (
    as_arrays,
    as_axis,
    as_count,
    as_flag,
    check_known_sizes,
    locate,
    required,
)
from .._args.arrays import convert
from .._args.placement import arrays_in
from .._args.scalars import describe
from .._backends import Backend
from .._call import Call, op
from .._dtypes import KIND_RANK
from .._primitives import loops
from .._primitives.scan import scan
from .._shapes import could_be_equal, extent
from .._trees import leaves, map_leaves, with_leaves
from .._types import Array

__all__ = ["associative_scan", "while_loop"]


def _is_leaf(x: object) -> bool:
    return not isinstance(x, (tuple, list, dict))


@op
def associative_scan(
    call: Call, f: Callable[[Any, Any], Any], xs: Any, /, *, axis: int = 0, reverse: bool = False
) -> Any:
    """Accumulate an associative function along an axis, in linear work and logarithmic depth.

    Parameters
    ----------
    f : callable
        ``f(earlier, later)`` takes slices of `xs`, and combines them position by position along
        `axis`, keeping their shapes and dtypes.
    xs : array, or tuples, lists and dicts of arrays
        They are equally long along `axis`.
    axis : int
    reverse : bool
        Start from the end, whose elements are then the earlier ones.

    Examples
    --------
    >>> xops.associative_scan(np.gcd, [24, 36, 8, 5])
    array([24, 12,  4,  1])
    """

    _check_callable(call, f=f)
    backend, arrays, outline = _taken_apart(call, "xs", xs)
    xp = backend.xp
    axes = [as_axis(call, axis, x.ndim) for x in arrays]
    check_known_sizes(call, *[x.shape[own] for x, own in zip(arrays, axes, strict=True)])
    lengths = [extent(x, own) for x, own in zip(arrays, axes, strict=True)]
    if any(length != lengths[0] for length in lengths):
        raise call.value_error(f"xs must be equally long along axis {axis}, got lengths {lengths}")

    def turned(parts: Sequence[Array]) -> Sequence[Array]:
        return [xp.flip(x, axis=0) for x in parts] if as_flag(call, "reverse", reverse) else parts

    def leading(parts: Sequence[Array]) -> list[Array]:
        return [xp.moveaxis(x, own, 0) for x, own in zip(parts, axes, strict=True)]

    def in_place(parts: Sequence[Array]) -> list[Array]:
        return [xp.moveaxis(x, 0, own) for x, own in zip(parts, axes, strict=True)]

    def combine(*pair: Sequence[Array]) -> Sequence[Array]:
        if pair[0][0].shape[0] == 0:
            return pair[0]
        earlier, later = [in_place(parts) for parts in pair]
        result = f(with_leaves(outline, earlier, _is_leaf), with_leaves(outline, later, _is_leaf))
        return leading(_conforming(call, "f", backend, result, outline, later))

    parts = turned(leading(arrays))
    if (lengths[0] or 0) < 2:
        parts = [xp.asarray(x, copy=True) for x in parts]
    else:
        parts = scan(xp, combine, parts, 0)
    return with_leaves(outline, in_place(turned(parts)), _is_leaf)


@op
def while_loop(
    call: Call,
    cond: Callable[[Any], Any],
    body: Callable[[Any], Any],
    state: Any,
    /,
    *,
    max_steps: int | None = None,
) -> Any:
    """Replace `state` with ``body(state)`` as long as ``cond(state)`` holds, also under tracing.

    Parameters
    ----------
    cond : callable
        It returns one bool.
    body : callable
        It keeps the nesting, shapes and dtypes of the state, and has no side effects.
    state : array, or tuples, lists and dicts of arrays
        Python scalars, and lists of them, become arrays.
    max_steps : int, optional
        Stop after so many steps at the latest. It is needed on Dask, under PyTorch's `vmap`, and
        for gradients under tracing. There, the time and memory grow with it.

    Examples
    --------
    >>> steps, x = xops.while_loop(lambda s: s[1] > 1, lambda s: (s[0] + 1, s[1] / 2), (0, 12.0))
    >>> int(steps), float(x)
    (4, 0.75)
    """
    _check_callable(call, cond=cond, body=body)
    max_steps = None if max_steps is None else as_count(call, "max_steps", max_steps)
    backend, arrays, outline = _taken_apart(call, "state", state)
    xp = backend.xp

    def goes_on(parts: Sequence[Array]) -> Array:
        answer = cond(with_leaves(outline, parts, _is_leaf))
        flag = _converted(call, "the result of cond", answer, parts[0])
        if flag.dtype != xp.bool or any(length != 1 for length in flag.shape):
            raise call.type_error(f"cond must return one bool, got {describe(answer)}")
        return xp.reshape(flag, ())

    def step(parts: Sequence[Array]) -> Sequence[Array]:
        result = body(with_leaves(outline, parts, _is_leaf))
        return _conforming(call, "body", backend, result, outline, parts)

    # The body may well update its state in place.
    arrays = [xp.asarray(x, copy=True) for x in arrays]
    final = loops.while_loop(backend, goes_on, step, arrays, max_steps)
    return with_leaves(outline, final, _is_leaf)


def _check_callable(call: Call, **functions: object) -> None:
    for name, function in functions.items():
        if not callable(function):
            raise call.type_error(f"{name} must be a function, got {describe(function)}")


def _taken_apart(call: Call, name: str, tree: Any) -> tuple[Backend, list[Array], Any]:
    """The arrays, and the nesting without them. A list of numbers is one array."""

    def is_data(x: object) -> bool:
        if not isinstance(x, list):
            return _is_leaf(x)
        return not any(arrays_in(call, name, x)) and not any(
            isinstance(item, (tuple, dict)) for item in x
        )

    if not (parts := leaves(tree, is_data)):
        raise call.value_error(f"{name} must hold at least one array, got none")
    named = {f"part {n + 1} of {name}" if n else name: x for n, x in enumerate(parts)}
    return *as_arrays(call, **required(call, **named)), map_leaves(lambda _: 0, tree, is_data)


def _converted(call: Call, name: str, value: Any, like: Array) -> Array:
    return convert(call, name, value, locate(call, {"its argument": like, name: value}))


def _conforming(
    call: Call, name: str, backend: Backend, result: Any, outline: Any, given: Sequence[Array]
) -> list[Array]:
    """The leaves of a function's result, held to the shapes and dtypes of its argument's."""
    found = _matched(result, outline)
    if found is None:
        raise call.type_error(f"{name} must return the nesting it is given, got {describe(result)}")
    parts = []
    for new, old in zip(found, given, strict=True):
        new = _converted(call, f"the result of {name}", new, old)
        rank, most = [KIND_RANK[backend.traits[x.dtype].kind] for x in (new, old)]
        if rank > most or not could_be_equal(new.shape, old.shape):
            raise call.type_error(
                f"{name} must keep shapes and dtypes, but made {describe(new)} of {describe(old)}"
            )
        parts.append(backend.cast(new, old.dtype))
    return parts


def _matched(tree: Any, outline: Any) -> list[Any] | None:
    """The leaves in the order of the outline's, or None if the nesting is another."""
    if _is_leaf(outline):
        return None if isinstance(tree, (tuple, dict)) else [tree]
    if isinstance(outline, dict):
        if not isinstance(tree, dict) or tree.keys() != outline.keys():
            return None
        tree, outline = [tree[key] for key in outline], list(outline.values())
    if not isinstance(tree, (tuple, list)) or len(tree) != len(outline):
        return None
    branches = [_matched(*pair) for pair in zip(tree, outline, strict=True)]
    if any(branch is None for branch in branches):
        return None
    return [leaf for branch in branches for leaf in branch or ()]
