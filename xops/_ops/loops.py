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
    """Accumulate an associative function along an axis, as a parallel prefix scan.

    The work is linear in the length, and the depth is logarithmic.

    Parameters
    ----------
    f : callable
        The function ``f(earlier, later)``. It takes two equally long runs of slices, nested as `xs`
        is, and combines them position by position along `axis`. It must keep their nesting, shapes
        and dtypes.
    xs : array, or a nest of arrays
        The elements to accumulate. The arrays must be equally long along `axis`.
    axis : int, default 0
        The axis to accumulate along.
    reverse : bool, default False
        Whether to start from the end, whose elements are then the `earlier` ones.

    Returns
    -------
    array, or a nest of arrays
        The running results, with the nesting, shapes and dtypes of `xs`. Each includes the element
        at its own position.

    Raises
    ------
    TypeError
        If `f` is not callable, or changes the nesting, a shape or the kind of a dtype.
    ValueError
        If `xs` holds no array, or its arrays differ in length.
    numpy.exceptions.AxisError
        If `axis` is out of range.

    See Also
    --------
    xops.scan : Takes one step at a time, so its function need not be associative.
    xops.linear_recurrence : Is the ready-made scan for ``y = a * y + b``.
    xops.numpy.cumulative_sum : Is the ready-made scan for addition.

    Notes
    -----
    A nest is a tuple, list, dict, named tuple or dataclass that holds arrays or other nests.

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
        A function of the state that returns one bool: whether to take another step.
    body : callable
        A function from the state to the next one. It must keep the nesting, shapes and dtypes, and
        have no side effects.
    state : array, or a nest of arrays
        The initial state. Python scalars, and lists of them, become arrays.
    max_steps : int, optional
        The most steps to take. It is needed on Dask, under PyTorch's `vmap`, and for gradients
        under tracing. In those cases, time and memory grow with it.

    Returns
    -------
    array, or a nest of arrays
        The final state, with the nesting, shapes and dtypes of `state`.

    Raises
    ------
    TypeError
        If `cond` or `body` is not callable, `cond` does not return one bool, `body` changes the
        nesting, a shape or the kind of a dtype, or `max_steps` is needed and missing.
    ValueError
        If `state` holds no array, or `max_steps` is negative.

    See Also
    --------
    xops.scan : Takes a fixed number of steps, and collects an output from each.
    xops.cond : Branches once.

    Notes
    -----
    A nest is a tuple, list, dict, named tuple or dataclass that holds arrays or other nests.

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

    # Copy, so that a body that updates its state in place does not change the caller's arrays.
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
    """Loop over the slices of `xs`, carrying a state, and stack the output of each step.

    On JAX this is one compiled loop, so its time to compile does not grow with the length.

    Parameters
    ----------
    f : callable
        The step, called as ``carry, y = f(carry, x)``. It must keep the nesting, shapes and dtypes
        of the carry, must not read array values into Python, and must have no side effects. `y` may
        be None.
    init : array, or a nest of arrays
        The first carry. Python scalars, and lists of them, become arrays.
    xs : array, or a nest of arrays, optional
        The inputs, of which each step gets one slice along the first axis. The arrays must be
        equally long. Without them, `x` is None.
    length : int, optional
        The number of steps, which is needed if `xs` holds no array.
    reverse : bool, default False
        Whether to start from the last slice. The outputs stay in the order of `xs`.

    Returns
    -------
    carry : array, or a nest of arrays
        The last carry, with the nesting, shapes and dtypes of `init`.
    ys : array, or a nest of arrays
        The `y` of every step, stacked along a new first axis.

    Raises
    ------
    TypeError
        If `f` is not callable, does not return a pair, or changes the nesting, a shape or the kind
        of a dtype of the carry or of `y`.
    ValueError
        If an array in `xs` is 0-d, or the number of steps is missing, negative or inconsistent.

    See Also
    --------
    xops.while_loop : Loops until a condition fails.
    xops.associative_scan : Runs in parallel, if the function is associative.
    xops.linear_recurrence : Runs ``y = a * y + b`` in parallel.

    Notes
    -----
    A nest is a tuple, list, dict, named tuple or dataclass that holds arrays or other nests.

    Examples
    --------
    >>> xops.scan(lambda total, x: (total + x, total * x), 1, [1, 2, 3])
    (array(7), array([ 1,  4, 12]))
    """
    check_callable(call, f=f)
    carry, items = Nest(call, "the carry", init), Nest(call, "xs", xs)
    place = place_of(call, carry, items)
    backend, slices = place.backend, items.arrays(place)
    count, reverse = _count_of_steps(call, slices, length), as_flag(call, "reverse", reverse)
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
    if count == 0:  # run one step on dummy slices, only to learn the shapes of the outputs
        with backend.quiet():
            ys = step(start, [backend.xp.sum(x, axis=0, dtype=x.dtype) for x in slices])[1]
        return carry.filled(start), first[0].filled([y[None, ...][:0, ...] for y in ys])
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
    """Call one of two functions, as `test` says, even if its value is traced or lazy.

    This is an if-else that can be compiled. The gradient is that of the branch taken, and a NaN in
    the other branch does not reach it.

    Parameters
    ----------
    test : array_like
        One bool, which selects `if_true` or `if_false`.
    if_true, if_false : callable
        The branches, each called with the operands. They must have no side effects, and their
        results must have the same nesting, shapes and dtypes. Under `vmap` and on Dask, both run.
    *operands : array, or a nest of arrays
        The arguments to pass to the branch.

    Returns
    -------
    array, or a nest of arrays
        The result of the selected branch.

    Raises
    ------
    TypeError
        If `test` is not one bool, a branch is not callable, or both branches run and their results
        do not match.

    See Also
    --------
    xops.apply_where : Chooses a function for each element.
    xops.numpy.where : Chooses between values that are already computed.

    Notes
    -----
    A nest is a tuple, list, dict, named tuple or dataclass that holds arrays or other nests.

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
            return first[0].conforming("the other branch", result, first[1], place)  # type: ignore[no-any-return]
        first.append(nest := Nest(call, "one branch's result", result))
        # If there are no operands, the result may be the only array that shows the backend.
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
        raise call.value_error(f"the lengths of xs, and length if given, must agree, got {lengths}")
    return lengths[0]  # type: ignore[no-any-return]
