"""Building an array from several, element by element."""

import math
from typing import Any, Literal

from ..._args import Place, as_choice, broadcast_shape, check_kind, each_named, locate, required
from ..._args.arrays import convert, promote_at
from ..._args.literals import SEQUENCES
from ..._backends import Backend
from ..._call import Call, op
from ..._types import Array, ArrayLike, Shape
from .._indices import MODES, checked_indices
from .coordinates import bools_as_indices


@op
def choose(
    call: Call,
    a: ArrayLike,
    choices: ArrayLike,
    *,
    mode: Literal["raise", "wrap", "clip"] = "raise",
) -> Array:
    """Take each element from the array in `choices` whose index `a` holds at that position.

    Parameters
    ----------
    a : array_like
        Integers or bools, from 0 to ``len(choices) - 1``.
    choices : sequence of array_like, or array
        The arrays to choose from, which broadcast with `a`. An array holds them along its first
        axis. Unlike in NumPy, there may be any number.
    mode : {"raise", "wrap", "clip"}, default "raise"
        What to do with an index that is negative or too large. "raise" waits for a GPU, and clips
        under tracing.

    Returns
    -------
    array
        The broadcast shape, in the dtype that the choices promote to.

    Raises
    ------
    TypeError
        If `a` holds neither integers nor bools.
    ValueError
        If `choices` is empty, the shapes do not broadcast, or `mode` is unknown.
    IndexError
        If an index is out of range in mode "raise". The error is also a `ValueError`.

    See Also
    --------
    xops.select : Chooses by conditions instead of indices.
    xops.numpy.take_along_axis : Gathers along any axis of one array.

    Examples
    --------
    >>> xops.choose([1, 0, 1], [[1, 2, 3], -1])
    array([-1,  2, -1])
    """
    as_choice(call, "mode", mode, MODES)
    place = locate(call, {"a": a, "choices": choices})
    backend, xp = place.backend, place.backend.xp
    a = bools_as_indices(backend, convert(call, "a", a, place))

    if isinstance(choices, SEQUENCES):
        named = each_named(call, "choices", choices)
        choices = promote_at(call, place, named, floating=False)
        shape = broadcast_shape(call, a=a, **dict(zip(named, choices, strict=True)))
        count = len(choices)
    else:
        choices = convert(call, "choices", choices, place)
        if choices.ndim == 0 or choices.shape[0] == 0:
            raise call.value_error(
                f"choices must hold at least one array, got shape {tuple(choices.shape)}"
            )
        shape, count = broadcast_shape(call, a=a, choices=choices[0, ...]), choices.shape[0]
    a = checked_indices(call, "a", backend, a, count, mode, negative=False)
    table = xp.stack(xp.broadcast_arrays(*choices)) if isinstance(choices, list) else choices
    return _looked_up(backend, table, a, shape)


def _looked_up(backend: Backend, table: Array, rows: Array, shape: Shape) -> Array:
    """The array whose element `i` is `table[rows[i]][i]`, with broadcasting."""
    xp, device = backend.xp, backend.device(table)
    width = math.prod(table.shape[1:])
    if width != 1:
        rows = rows * width + xp.reshape(xp.arange(width, device=device), table.shape[1:])
    return xp.reshape(xp.take(xp.reshape(table, (-1,)), xp.reshape(rows, (-1,))), shape)


@op
def select(call: Call, condlist: ArrayLike, choicelist: ArrayLike, default: ArrayLike = 0) -> Array:
    """Take each element from the first choice whose condition is true there, or else `default`.

    This is an elementwise if/elif/else, like SQL's CASE WHEN.

    Parameters
    ----------
    condlist : sequence of array_like
        The conditions, as bools, in order of priority.
    choicelist : sequence of array_like
        The values to take, one array for each condition.
    default : array_like, default 0
        The value where no condition is true.

    Returns
    -------
    array
        The shape that all the arguments broadcast to, in the dtype that the choices and `default`
        promote to.

    Raises
    ------
    TypeError
        If a condition is not bool.
    ValueError
        If the sequences are empty or differ in length, the shapes do not broadcast, or a Python int
        does not fit the dtype, where NumPy would wrap it.

    See Also
    --------
    xops.numpy.where : Takes a single condition.
    xops.choose : Chooses by indices instead of conditions.

    Examples
    --------
    >>> x = np.arange(5)
    >>> xops.select([x < 2, x < 4], [x, 10 * x], default=-1)
    array([ 0,  1, 20, 30, -1])
    """
    conditions = each_named(call, "condlist", condlist)
    choices = each_named(call, "choicelist", choicelist)
    if len(conditions) != len(choices):
        counts = f"{len(conditions)} and {len(choices)}"
        raise call.value_error(f"condlist and choicelist must be equally long, got {counts}")
    choices |= required(call, default=default)
    place = locate(call, conditions | choices)
    masks = [_as_mask(call, name, condition, place) for name, condition in conditions.items()]
    arrays = promote_at(call, place, choices, floating=False)
    broadcast_shape(call, **dict(zip([*conditions, *choices], [*masks, *arrays], strict=True)))

    *options, result = arrays
    for mask, option in zip(reversed(masks), reversed(options), strict=True):
        result = place.backend.xp.where(mask, option, result)
    return result


def _as_mask(call: Call, name: str, condition: Any, place: Place) -> Array:
    mask = convert(call, name, condition, place)
    check_kind(call, name, place.backend, mask, "b")
    return mask
