"""Loops over a caller's functions, in forms that can be traced."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .._args import Place, as_axis, as_count, as_flag, check_known_sizes, locate
from .._args.arrays import convert
from .._args.scalars import describe
from .._args.trees import Nest, check_callable, place_of
from .._call import Call, op
from .._primitives import associative, loops
from .._shapes import extent
from .._types import Array, ArrayLike

__all__ = ["associative_scan", "cond", "scan", "while_loop"]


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
    xs : array, or a nest of arrays
        They are equally long along `axis`.
    axis : int
    reverse : bool
        Start from the end, whose elements are then the earlier ones.

    Examples
    --------
    >>> xops.associative_scan(np.gcd, [24, 36, 8, 5])
    array([24, 12,  4,  1])
    """
    check_callable(call, f=f)
    nest, place, arrays = _taken_apart(call, "xs", xs)
    xp = place.backend.xp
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
        result = f(nest.filled(earlier), nest.filled(later))
        return leading(nest.conforming("f", result, later, place))

    parts = turned(leading(arrays))
    if (lengths[0] or 0) < 2:
        parts = [xp.asarray(x, copy=True) for x in parts]
    else:
        parts = associative.scan(xp, combine, parts, 0)
    return nest.filled(in_place(turned(parts)))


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
    state : array, or a nest of arrays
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
    check_callable(call, cond=cond, body=body)
    max_steps = None if max_steps is None else as_count(call, "max_steps", max_steps)
    nest, place, arrays = _taken_apart(call, "state", state)

    def goes_on(parts: Sequence[Array]) -> Array:
        answer, name = cond(nest.filled(parts)), "the result of cond"
        own = locate(call, {"its argument": parts[0], name: answer})
        return _as_bool(call, "cond must return", convert(call, name, answer, own), place)

    def step(parts: Sequence[Array]) -> Sequence[Array]:
        return nest.conforming("body", body(nest.filled(parts)), parts, place)

    # The body may well update its state in place.
    arrays = [place.backend.xp.asarray(x, copy=True) for x in arrays]
    return nest.filled(loops.while_loop(place.backend, goes_on, step, arrays, max_steps))


@op
def scan(
    call: Call,
    f: Callable[[Any, Any], tuple[Any, Any]],
    init: Any,
    xs: Any = None,
    *,
    length: int | None = None,
    reverse: bool = False,
) -> tuple[Any, Any]:
    """Take a step for each slice of `xs`, carrying a state, and stack what the steps give.

    On JAX this is one compiled loop, so its time to compile does not grow with the length.

    Parameters
    ----------
    f : callable
        ``carry, y = f(carry, x)``. It keeps the nesting, shapes and dtypes of the carry, reads no
        value and has no side effects. `y` may be None.
    init : array, or a nest of arrays
        The first carry. Python scalars, and lists of them, become arrays.
    xs : array, a nest of arrays, or None
        They are equally long along their first axis.
    length : int, optional
        The number of steps, which is needed if `xs` holds no array.
    reverse : bool
        Start from the last slice. The results stay in the order of `xs`.

    Returns
    -------
    carry
        The last one.
    ys
        Each `y`, stacked along a new first axis.

    See Also
    --------
    while_loop, associative_scan, linear_recurrence

    Examples
    --------
    >>> xops.scan(lambda total, x: (total + x, total * x), 1, [1, 2, 3])
    (array(7), array([ 1,  4, 12]))
    """
    check_callable(call, f=f)
    carry, items = Nest(call, "the carry", init), Nest(call, "xs", xs)
    place = place_of(call, carry, items)
    backend, slices = place.backend, items.arrays(place)
    count = _count_of_steps(call, slices, length)
    first: list[Any] = []  # the nest of the first `y`, and its arrays

    def step(state: Sequence[Array], x: Sequence[Array]) -> tuple[list[Array], list[Array]]:
        result = f(carry.filled(state), items.filled(x))
        if not isinstance(result, (tuple, list)) or len(result) != 2:
            raise call.type_error(f"f must return a pair, (carry, y), got {describe(result)}")
        if not first:
            first.append(Nest(call, "y", result[1]))
            first.append(first[0].arrays(place))
        ys = first[0].conforming("f", result[1], first[1], place)
        return carry.conforming("f", result[0], state, place), ys

    start = [backend.xp.asarray(x, copy=True) for x in carry.arrays(place)]
    if count == 0:  # one step on stand-ins tells the shapes of the results
        with backend.quiet():
            ys = step(start, [backend.xp.sum(x, axis=0, dtype=x.dtype) for x in slices])[1]
        return carry.filled(start), first[0].filled([y[None, ...][:0, ...] for y in ys])
    reverse = as_flag(call, "reverse", reverse)
    final, stacked = loops.steps(backend, step, start, slices, count, reverse)
    return carry.filled(final), first[0].filled(stacked)


@op
def cond(
    call: Call,
    test: ArrayLike,
    if_true: Callable[..., Any],
    if_false: Callable[..., Any],
    *operands: Any,
) -> Any:
    """Call one of two functions, as `test` says, also where its value is traced or lazy.

    The gradient is that of the branch taken, and a NaN in the other does not reach it.

    Parameters
    ----------
    test : array_like
        One bool.
    if_true, if_false : callable
        Each is given the operands, and has no side effects. Their results have the same nesting,
        shapes and dtypes. Under `vmap` and on Dask, both run.
    *operands
        Arrays, or nests of them.

    See Also
    --------
    apply_where : The same for each element.

    Examples
    --------
    >>> xops.cond(np.True_, np.sqrt, np.negative, [4.0, 9.0])
    array([2., 3.])
    """
    check_callable(call, if_true=if_true, if_false=if_false)
    given = Nest(call, "operands", operands)
    place = locate(call, {"test": test, **given.named()})
    backend = place.backend
    first: list[Any] = []  # the nest of the first result, and its arrays
    flag = _as_bool(call, "test must be", convert(call, "test", test, place), place)

    def branch(function: Callable[..., Any], *arrays: Array) -> list[Array]:
        result = function(*given.filled(arrays))
        if first:
            return first[0].conforming("the other", result, first[1], place)  # type: ignore[no-any-return]
        first.append(nest := Nest(call, "one branch's result", result))
        # With no operand, only the result may tell the backend.
        first.append(nest.arrays(place if backend.is_lazy(flag) else place_of(call, given, nest)))
        return first[1]  # type: ignore[no-any-return]

    branches = partial(branch, if_true), partial(branch, if_false)
    results = loops.either(backend, flag, *branches, given.arrays(place))
    return first[0].filled(results)


def _taken_apart(call: Call, name: str, tree: Any) -> tuple[Nest, Place, list[Array]]:
    nest = Nest(call, name, tree)
    if not nest.parts:
        raise call.value_error(f"{name} must hold at least one array, got none")
    place = place_of(call, nest)
    return nest, place, nest.arrays(place)


def _as_bool(call: Call, demand: str, flag: Array, place: Place) -> Array:
    xp = place.backend.xp
    check_known_sizes(call, *flag.shape)
    if flag.dtype != xp.bool or any(length != 1 for length in flag.shape):
        raise call.type_error(f"{demand} one bool, got {describe(flag)}")
    return xp.reshape(flag, ())


def _count_of_steps(call: Call, slices: Sequence[Array], length: int | None) -> int:
    if any(x.ndim == 0 for x in slices):
        raise call.value_error("xs must have an axis to scan along, got a 0-d array")
    lengths = [x.shape[0] for x in slices]
    check_known_sizes(call, *lengths)
    lengths += [] if length is None else [as_count(call, "length", length)]
    if not lengths:
        raise call.value_error("length must be given if xs holds no array")
    if any(each != lengths[0] for each in lengths):
        raise call.value_error(f"xs and length must agree in length, got {lengths}")
    return lengths[0]  # type: ignore[no-any-return]
