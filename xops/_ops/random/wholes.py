"""Draws of integers."""

import numbers
from typing import Any

from ... import _primitives as prims
from ..._args import Place, as_dtype, as_flag, check_kind
from ..._args.arrays import convert
from ..._args.scalars import describe
from ..._call import Call, op
from ..._types import Array, ArrayLike, DType, DTypeLike
from .keys import as_key, shape_of_draw, tuple_is_shape


@op
@tuple_is_shape
def integers(
    call: Call,
    key: ArrayLike,
    /,
    low: ArrayLike,
    high: ArrayLike | None = None,
    shape: Any = None,
    *,
    dtype: DTypeLike = None,
    endpoint: bool = False,
) -> Array:
    """Draw random integers uniformly from `low` up to `high`, or from 0 up to `low`.

    Parameters
    ----------
    key : array_like
        A key from `random.key` or `random.split`. It decides the numbers, and their backend and
        device.
    low : array_like of int
        The least value that can be drawn. Without `high`, it is the upper end instead, and the
        least value is 0.
    high : array_like of int, optional
        The upper end, which is excluded unless `endpoint` is set. It broadcasts with `low`.
    shape : int or tuple of int, optional
        The shape of the result, to which the parameters must broadcast; by default, their own. A
        tuple as the last positional argument is always taken as `shape`, so give parameters as
        lists or arrays.
    dtype : dtype, optional
        An integer dtype; by default int64, or the device's widest. The numbers do not depend on it.
    endpoint : bool, default False
        Whether the upper end can be drawn too.

    Returns
    -------
    array
        The samples, with the given `shape` and `dtype`.

    Raises
    ------
    TypeError
        If `key` is not a key, a bound is a tuple or does not hold integers, or `dtype` is not an
        integer dtype.
    ValueError
        If the range is empty or does not fit `dtype`, or the bounds do not broadcast to `shape`.

    See Also
    --------
    xops.random.choice : Draws with given probabilities, or without replacement.
    xops.random.uniform : Draws floats.

    Examples
    --------
    >>> xops.random.integers(xops.random.key(0), 1, 7, (5,))
    array([3, 6, 1, 5, 6])
    """
    place, words = as_key(call, key, low=low, high=high)
    backend, found = place.backend, as_dtype(call, *place, int if dtype is None else dtype)
    if not backend.traits[found].is_integer:
        raise call.type_error(f"dtype must be an integer dtype, got {describe(dtype)}")
    low, high = (0, low) if high is None else (low, high)
    excess = 0 if as_flag(call, "endpoint", endpoint) else 1
    problem = "low must be below high" if excess else "low must not be above high"
    if isinstance(low, int) and isinstance(high, int) and low > high - excess:
        raise call.value_error(f"{problem}, got {low} and {high}")
    first = _as_bound(call, "low", low, place, found, 0)
    last = _as_bound(call, "high", high, place, found, excess)
    shape = shape_of_draw(call, shape, low=first, high=last)
    last = backend.require(
        last, backend.xp.less_equal(first, last), lambda: call.value_error(problem)
    )
    return backend.cast(prims.draws_between(backend, words, first, last, shape), found)


def _as_bound(call: Call, name: str, value: Any, place: Place, dtype: DType, excess: int) -> Array:
    """The inclusive bound `value - excess`, checked to fit `dtype`. `excess` is 1 or 0."""
    backend, xp, traits = place.backend, place.backend.xp, place.backend.traits[dtype]
    least, greatest = [bound + excess for bound in traits.bounds]
    problem = f"{name} is out of bounds for {traits.name}"
    if isinstance(value, numbers.Integral):
        if not least <= int(value) <= greatest:
            raise call.value_error(f"{problem}, got {value}")
        return backend.scalar(int(value) - excess, dtype, place.device)
    x = convert(call, name, value, place)
    own = check_kind(call, name, backend, x, "iu").bounds
    fits = xp.greater_equal(x, max(least, own[0])) & xp.less_equal(x, min(greatest, own[1]))
    x = backend.require(x, fits, lambda: call.value_error(problem))
    # A bound just past the dtype's range wraps in the cast, and back in the subtraction.
    with backend.quiet():
        return xp.subtract(backend.cast(x, dtype), excess)
